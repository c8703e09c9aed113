//! A picture as rectangles and letters, in the units of `shapes::CELL`.

use super::{
    runs::changes,
    shapes::{self, CELL},
};
use crate::{term::Picture, ui::Patch};

/// The size of the font, and its baseline, within a cell.
pub const FONT_SIZE: f32 = 13.3;
pub const BASELINE: i32 = 12;
pub const UNDERLINE: Patch = Patch::new(0, 14, CELL.width, 1);

/// The lists are in the order in which they are painted.
#[derive(Default)]
pub struct Artboard {
    /// The width and the height.
    pub whole: (i32, i32),
    pub grounds: Vec<(Patch, u8)>,
    pub shapes: Vec<(Patch, u8)>,
    pub letters: Vec<PlacedLetter>,
}

pub struct PlacedLetter {
    pub cell: Patch,
    pub glyph: char,
    pub ink: u8,
    pub is_bold: bool,
}

impl Artboard {
    pub fn of(picture: &Picture) -> Self {
        let cell_at = |x: u16, y: u16| Patch {
            x: i32::from(x) * CELL.width,
            y: i32::from(y) * CELL.height,
            ..CELL
        };
        let corner = cell_at(picture.area().width, picture.area().height);
        let mut board = Self { whole: (corner.x, corner.y), ..Self::default() };
        for run in changes(&Picture::default(), picture) {
            let pen = run.pen;
            let width = run.text.chars().count() as i32 * CELL.width;
            board.grounds.push((Patch { width, ..cell_at(run.x, run.y) }, pen.ground));
            for (x, glyph) in (run.x..).zip(run.text.chars()) {
                let cell = cell_at(x, run.y);
                let mut patches = shapes::of(glyph).unwrap_or_default();
                if patches.is_empty() && glyph != ' ' {
                    board.letters.push(PlacedLetter {
                        cell,
                        glyph,
                        ink: pen.ink,
                        is_bold: pen.is_bold,
                    });
                }
                patches.extend(pen.is_underlined.then_some(UNDERLINE));
                let placed =
                    |patch: Patch| Patch { x: cell.x + patch.x, y: cell.y + patch.y, ..patch };
                board.shapes.extend(patches.into_iter().map(|patch| (placed(patch), pen.ink)));
            }
        }
        board
    }
}
