//! What each cell of a field shows, whatever its size.

use ratatui::style::Color;

use crate::{
    games::blocks::rules::{Piece, Shape, Tile, TileRow, VISIBLE_ROWS, WIDTH},
    term::Theme,
};

/// With the rows above the field in which a new piece may be seen.
pub const SHOWN_ROWS: usize = VISIBLE_ROWS + 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Above the field, or round a preview.
    Air,
    Floor,
    Garbage,
    Block(Shape),
    Ghost(Shape),
    Flash(Color),
}

/// From the bottom row up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Looks(pub [[Look; WIDTH]; SHOWN_ROWS]);

impl Looks {
    pub const AIR: Self = Self([[Look::Air; WIDTH]; SHOWN_ROWS]);

    pub fn of_stack(rows: &[TileRow]) -> Self {
        let mut looks = Self::AIR;
        looks.0[..VISIBLE_ROWS].fill([Look::Floor; WIDTH]);
        for (shown, tiles) in looks.0.iter_mut().zip(rows) {
            for (look, tile) in shown.iter_mut().zip(tiles) {
                match *tile {
                    Tile::Empty => {}
                    Tile::Garbage => *look = Look::Garbage,
                    Tile::Of(shape) => *look = Look::Block(shape),
                }
            }
        }
        looks
    }

    pub fn at(&self, x: usize, y: usize) -> Look {
        self.0.get(y).and_then(|row| row.get(x)).copied().unwrap_or(Look::Air)
    }

    pub fn put(&mut self, piece: Piece, look: Look) {
        for (x, y) in piece.cells() {
            if let Some(cell) = self.0.get_mut(y as usize).and_then(|row| row.get_mut(x as usize)) {
                *cell = look;
            }
        }
    }
}

impl Look {
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Garbage | Self::Block(_) | Self::Flash(_))
    }
}

pub fn colour_of(shape: Shape, theme: &Theme) -> Color {
    theme.fills[match shape {
        Shape::I => 5,
        Shape::O => 8,
        Shape::T => 10,
        Shape::S => 6,
        Shape::Z => 7,
        Shape::J => 3,
        Shape::L => 9,
    }]
}
