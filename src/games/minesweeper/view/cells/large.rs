//! Cells of six pixels and more, whose digits, flags and mines are pixels too.

use ratatui::{
    layout::{Rect, Size},
    style::{Color, Style},
};

use super::{
    super::look::{Look, Sign, Tint},
    glyphs::text,
};
use crate::{
    cabinet::Seat,
    games::minesweeper::view::palette::{Coat, Palette, cloth},
    term::Theme,
    ui::{Canvas, Font, Lettering, Patch, Pixels, Sprite},
};

/// A picture at four, five and seven pixels.
macro_rules! sizes {
    ($name:literal) => {
        [
            Sprite::new(include_str!(concat!("../../art/cells/", $name, "-4.txt"))),
            Sprite::new(include_str!(concat!("../../art/cells/", $name, "-5.txt"))),
            Sprite::new(include_str!(concat!("../../art/cells/", $name, "-7.txt"))),
        ]
    };
}

const FLAG: [Sprite; 3] = sizes!("flag");
const MINE: [Sprite; 3] = sizes!("mine");
const BLAST: [Sprite; 3] = sizes!("blast");
const CROSS: [Sprite; 3] = sizes!("cross");

const LEFT_5: Sprite = Sprite::new(include_str!("../../art/cells/flag-left-5.txt"));
const LEFT_7: Sprite = Sprite::new(include_str!("../../art/cells/flag-left-7.txt"));
/// Each seat's flag flies its own way. With no tile round it, the smallest cell takes five pixels.
const FOUND: [[Sprite; 3]; 2] = [[FLAG[1], FLAG[1], FLAG[2]], [LEFT_5, LEFT_5, LEFT_7]];

/// From this size on a tile has room for a highlight, and an open cell for a ring.
const ROOMY: i32 = 7;

/// The patch is the cell's, in the pixels of `board`.
pub fn draw(canvas: &mut Canvas, board: Rect, patch: Patch, look: Look) {
    let theme = canvas.theme;
    let floor = if look.is_odd { theme.floor_shade } else { theme.floor };
    let mut coat = look.coat(theme, floor);
    let is_roomy = patch.width >= ROOMY;
    let is_pointed_at = matches!(look.tint, Some(Tint::Cursor | Tint::Player(_) | Tint::Proof));
    let mut pixels = Pixels::new(canvas, board);
    if !look.is_raised() {
        pixels.fill(patch, coat.bevel.face);
        if is_pointed_at && is_roomy {
            // Inside a ring, a number keeps its own colour.
            coat = Look { tint: None, ..look }.coat(theme, floor);
            pixels.fill(patch.inset(1), coat.bevel.face);
        }
    } else if is_roomy || Palette::of(theme).is_bevelled {
        pixels.raise(patch, coat.bevel);
    } else {
        pixels.fill(patch, coat.bevel.shade);
        let face = Patch { width: patch.width - 1, height: patch.height - 1, ..patch };
        pixels.fill(face, coat.bevel.face);
    }

    match look.sign {
        Sign::Covered if is_pointed_at => draw_sight(&mut pixels, patch, coat.ink),
        Sign::Covered | Sign::Empty => {}
        Sign::Start => draw_plus(&mut pixels, patch, coat.ink),
        Sign::Flag if matches!(look.tint, Some(Tint::Finder(_))) => {
            // Its red would be lost on some players' colours.
            let (at, sprite, zoom) = placed(patch, FLAG, 4);
            pixels.sprite_in(at, sprite, zoom, |_| coat.ink);
        }
        Sign::Flag => draw_sprite(&mut pixels, patch, FLAG, 4),
        Sign::Found(seat) => draw_found(&mut pixels, theme, patch, look, seat),
        Sign::Mine => draw_sprite(&mut pixels, patch, MINE, 2),
        Sign::Blown => draw_sprite(&mut pixels, patch, BLAST, 2),
        Sign::WrongFlag => draw_sprite(&mut pixels, patch, CROSS, 4),
        Sign::Number(_) | Sign::Question | Sign::Ping => {
            let lettering = lettering(patch.width);
            let text = text(look);
            pixels.write(patch.centre(lettering.size(&text)), &text, lettering, &[coat.ink]);
        }

        // The coach's words stay text, so that odds are never taken for a cell's number.
        _ => draw_text(canvas, board, patch, look, coat),
    }
}

fn lettering(side: i32) -> Lettering {
    match side {
        ..=7 => Font::Small.zoomed(1),
        8..=10 => Font::Medium.zoomed(1),
        11..=13 => Font::Large.zoomed(1),
        14..=17 => Font::Medium.zoomed(2),
        _ => Font::Large.zoomed(2),
    }
}

fn draw_sprite(pixels: &mut Pixels, patch: Patch, sizes: [Sprite; 3], spare: i32) {
    let (at, sprite, zoom) = placed(patch, sizes, spare);
    pixels.sprite(at, sprite, zoom);
}

/// A tile that is singled out has the flag's silhouette.
fn draw_found(pixels: &mut Pixels, theme: &Theme, patch: Patch, look: Look, seat: Seat) {
    let (at, sprite, zoom) = placed(patch, FOUND[seat.index()], 2);
    if matches!(look.tint, Some(Tint::Cursor | Tint::Latest)) {
        let coat = look.coat(theme, theme.floor);
        pixels.fill(patch, coat.bevel.face);
        return pixels.sprite_in(at, sprite, zoom, |_| coat.ink);
    }
    pixels.fill(patch, if look.is_odd { theme.floor_shade } else { theme.floor });
    pixels.sprite_in(at, sprite, zoom, |paint| match paint.letter {
        b'R' => cloth(theme, seat),
        _ => theme.text,
    });
}

/// The largest that leaves so many pixels spare, or else one that just fits; with its corner and
/// its zoom.
fn placed(patch: Patch, sizes: [Sprite; 3], spare: i32) -> ((i32, i32), Sprite, i32) {
    let [small, medium, large] = sizes;
    let (sprite, zoom) = match patch.width - spare {
        14.. => (large, 2),
        10.. => (medium, 2),
        7.. => (large, 1),
        _ if patch.width >= ROOMY => (medium, 1),
        _ => (small, 1),
    };
    let size = Size::new(sprite.size.width * zoom, sprite.size.height * zoom);
    (patch.centre(size), sprite, zoom.into())
}

fn middle(patch: Patch) -> Patch {
    let side = if patch.width >= 14 { 2 } else { 1 };
    let (x, y) = patch.centre(Size::new(side, side));
    Patch::new(x, y, side.into(), side.into())
}

fn draw_plus(pixels: &mut Pixels, patch: Patch, ink: Color) {
    let middle = middle(patch);
    let arm = (patch.width / 4).max(1);
    let whole = middle.inset(-arm);
    pixels.fill(Patch { x: whole.x, width: whole.width, ..middle }, ink);
    pixels.fill(Patch { y: whole.y, height: whole.height, ..middle }, ink);
}

/// The mark of a cursor on a covered cell.
fn draw_sight(pixels: &mut Pixels, patch: Patch, ink: Color) {
    let middle = middle(patch);
    if patch.width < ROOMY {
        return pixels.fill(middle, ink);
    }
    let arm = patch.width / 4;
    for x in [middle.x - arm, middle.x + middle.width] {
        pixels.fill(Patch { x, width: arm, ..middle }, ink);
    }
    for y in [middle.y - arm, middle.y + middle.height] {
        pixels.fill(Patch { y, height: arm, ..middle }, ink);
    }
}

/// In the row of characters that is nearest to the middle of the tile's face.
fn draw_text(canvas: &mut Canvas, board: Rect, patch: Patch, look: Look, coat: Coat) {
    let x = board.x + patch.x as u16;
    let y = board.y + (patch.y + (patch.height - 1) / 2) as u16 / 2;
    let text = match look.sign {
        Sign::Odds(percent) => format!("{percent}%").into(),
        _ => text(look),
    };
    let ink = Style::new().fg(coat.ink).bg(coat.bevel.face).bold();
    canvas.centre(Rect::new(x, y, patch.width as u16, 1), &text, ink);
}
