//! The board with pixel pieces.

use std::sync::LazyLock;

use cozy_chess::{Color as Side, Piece};
use ratatui::{layout::Size, style::Color};

use super::{
    diagram::{BLACK, Diagram, MARKER, SquareLook, Tint, WHITE},
    layout::BoardLayout,
};
use crate::ui::{Canvas, Patch, Pixels, Sprite};

/// Each has the six pieces side by side, from the pawn to the king.
const STRIPS: [Sprite; 3] = [
    Sprite::new(include_str!("../art/small.txt")),
    Sprite::new(include_str!("../art/medium.txt")),
    Sprite::new(include_str!("../art/large.txt")),
];
/// The letter of a piece's shaded edge.
const SHADE: u8 = b'S';

struct PiecePixel {
    x: i32,
    y: i32,
    is_shaded: bool,
}

struct PieceSet {
    size: Size,
    shapes: [Vec<PiecePixel>; Piece::NUM],
}

static SETS: LazyLock<[PieceSet; 3]> = LazyLock::new(|| STRIPS.map(PieceSet::cut));

impl PieceSet {
    fn cut(strip: Sprite) -> Self {
        let size = Size::new(strip.size.width / Piece::NUM as u16, strip.size.height);
        let width = i32::from(size.width);
        let mut shapes: [Vec<PiecePixel>; Piece::NUM] = Default::default();
        for (x, y, paint) in strip.pixels() {
            let pixel = PiecePixel { x: x % width, y, is_shaded: paint.letter == SHADE };
            shapes[(x / width) as usize].push(pixel);
        }
        Self { size, shapes }
    }

    /// The largest that leaves a row between a piece and the one behind it.
    fn for_square(square: Size) -> &'static Self {
        let fits = |set: &&Self| set.size.width <= square.width && set.size.height < square.height;
        SETS.iter().rfind(fits).unwrap_or(&SETS[0])
    }

    fn draw(&self, pixels: &mut Pixels, patch: Patch, side: Side, piece: Piece) {
        let (body, shade) = match side {
            Side::White => (WHITE, Color::Indexed(251)),
            Side::Black => (BLACK, Color::Indexed(237)),
        };
        let (left, top) = patch.centre(self.size);
        let top = top + (patch.height - i32::from(self.size.height)) % 2;
        for pixel in &self.shapes[piece as usize] {
            pixels.set(left + pixel.x, top + pixel.y, if pixel.is_shaded { shade } else { body });
        }
    }
}

pub fn draw(canvas: &mut Canvas, layout: &BoardLayout, diagram: &Diagram) {
    let set = PieceSet::for_square(layout.square);
    let mut pixels = Pixels::new(canvas, layout.board);
    for look in diagram.squares() {
        let patch = layout.patch(look.square);
        pixels.fill(patch, look.ground());
        draw_marks(&mut pixels, patch, look);
        if let Some((side, piece)) = look.piece {
            set.draw(&mut pixels, patch, side, piece);
        }
    }
}

/// Under the piece, which they must not hide.
fn draw_marks(pixels: &mut Pixels, patch: Patch, look: &SquareLook) {
    let (x, y) = patch.centre(Size::new(1, 1));
    let arm = patch.height / 4;
    if look.has_cursor {
        for x in [patch.x, patch.x + patch.width - 1] {
            pixels.fill(Patch { x, width: 1, ..patch }, MARKER);
        }
    }
    match (look.tint, look.piece) {
        (_, Some(_)) if look.is_target => corners(pixels, patch, arm + 1, MARKER),
        (_, None) if look.is_target => {
            pixels.fill_rounded(Patch::new(x, y, 1, 1).inset(-arm.min(2)), MARKER);
        }
        (Some(Tint::LastMove), None) => pixels.set(x, y, BLACK),
        (Some(Tint::Bad), None) => {
            for offset in -arm..=arm {
                pixels.set(x + offset, y + offset, WHITE);
                pixels.set(x + offset, y - offset, WHITE);
            }
        }
        (Some(Tint::LastMove | Tint::Offer) | None, _) => {}
        (Some(Tint::Good), _) => corners(pixels, patch, arm + 1, Color::Indexed(157)),
        (Some(_), _) => corners(pixels, patch, arm, Color::Indexed(224)),
    }
}

fn corners(pixels: &mut Pixels, patch: Patch, length: i32, colour: Color) {
    for (x, across) in [(patch.x, 1), (patch.x + patch.width - 1, -1)] {
        for (y, down) in [(patch.y, 1), (patch.y + patch.height - 1, -1)] {
            for step in 0..length {
                pixels.set(x + step * across, y, colour);
                pixels.set(x, y + step * down, colour);
            }
        }
    }
}
