//! Cells of four characters by two: a tile of three pixels by three with a character in its
//! middle, and a gap above it and at its right.

use ratatui::{
    layout::Rect,
    style::{Color, Style},
};

use super::{
    super::look::{Look, Sign, Tint},
    glyphs::{POINTER, text_and_pointer},
};
use crate::{
    cabinet::Seat,
    games::minesweeper::view::palette::{Coat, Palette, cloth},
    ui::{Canvas, Patch, Pixels, Sprite, row},
};

const FLAG: Sprite = Sprite::new(include_str!("../../art/cells/flag-3.txt"));
/// Each seat's flag flies its own way.
const FOUND: [Sprite; 2] = [FLAG, Sprite::new(include_str!("../../art/cells/flag-left-3.txt"))];
const TILE: Patch = Patch::new(0, 1, 3, 3);

pub fn draw(canvas: &mut Canvas, place: Rect, look: Look) {
    let theme = canvas.theme;
    let coat = look.coat(theme, theme.floor);
    let line = Rect { width: 3, ..row(place, 1) };
    let is_bevelled = Palette::of(theme).is_bevelled;
    if is_bevelled {
        draw_gaps(canvas, place, look, coat);
    }
    if look.sign == Sign::Flag && matches!(look.tint, None | Some(Tint::Won)) {
        return draw_flag(
            canvas,
            place,
            look,
            if is_bevelled { coat.bevel.face } else { theme.floor },
        );
    }
    Pixels::new(canvas, place).fill(TILE, coat.bevel.face);
    if let Sign::Found(seat) = look.sign
        && !matches!(look.tint, Some(Tint::Cursor | Tint::Latest))
    {
        return draw_found(canvas, place, seat);
    }
    if look.is_raised() {
        canvas.text(line, "▂▂▂", coat.bevel.shade);
    }
    if look.is_raised() && is_bevelled {
        canvas.text(place, "▅▅▅", coat.bevel.face);
    }
    match (look.sign, look.tint) {
        (Sign::Empty, None) => _ = canvas.centre(line, "·", theme.border),
        (Sign::Covered, Some(Tint::Player(_))) => _ = canvas.centre(line, POINTER, coat.ink),
        (Sign::Covered, _) => {}
        _ => draw_text(canvas, line, look, coat),
    }
}

/// The gaps become the tile's highlight and its shadow.
fn draw_gaps(canvas: &mut Canvas, place: Rect, look: Look, coat: Coat) {
    if !look.is_raised() {
        return canvas.fill(place, Style::new().bg(canvas.theme.floor));
    }
    canvas.fill(place, Style::new().bg(coat.bevel.light));
    for line in place.rows() {
        canvas.right(line, "▌", coat.bevel.shade);
    }
}

fn draw_flag(canvas: &mut Canvas, place: Rect, look: Look, ground: Color) {
    let theme = canvas.theme;
    let won = look.tint.map(|_| Palette::of(theme).won_frame.face);
    let mut pixels = Pixels::new(canvas, place);
    pixels.fill(TILE, ground);
    pixels.sprite_in((TILE.x, TILE.y), FLAG, 1, |paint| match paint.letter {
        b'r' => won.unwrap_or(theme.paint(paint)),
        _ => theme.text,
    });
}

fn draw_found(canvas: &mut Canvas, place: Rect, seat: Seat) {
    let theme = canvas.theme;
    canvas.fill(place, Style::new().bg(theme.floor));
    let mut pixels = Pixels::new(canvas, place);
    pixels.sprite_in((TILE.x, TILE.y), FOUND[seat.index()], 1, |paint| match paint.letter {
        b'r' => cloth(theme, seat),
        _ => theme.text,
    });
}

fn draw_text(canvas: &mut Canvas, line: Rect, look: Look, coat: Coat) {
    let mut ink = Style::new().fg(coat.ink).bold();
    if look.tint == Some(Tint::Proof) {
        ink = ink.underlined();
    }
    let from_middle = Rect { x: line.x + 1, width: 2, ..line };
    match look.sign {
        Sign::Odds(percent) => canvas.text(line, &format!("{percent:2}%"), ink),
        Sign::Verdict(_) => canvas.text(line, &format!("{} ", text_and_pointer(look)), ink),
        _ => canvas.text(from_middle, &text_and_pointer(look), ink),
    };
}
