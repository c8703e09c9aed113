//! The field, with what each of its cells is made of.

use serde::{Deserialize, Serialize};

use super::{
    field::{FULL_ROW, Field, HEIGHT, RowSet, WIDTH, remove_rows},
    piece::Piece,
    shape::Shape,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tile {
    Empty,
    Garbage,
    Of(Shape),
}

pub type TileRow = [Tile; WIDTH];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Well {
    pub field: Field,
    pub tiles: [TileRow; HEIGHT],
}

impl Well {
    pub const EMPTY: Self = Self { field: Field::EMPTY, tiles: [[Tile::Empty; WIDTH]; HEIGHT] };

    /// Gives the rows that it has cleared.
    pub fn lock(&mut self, piece: Piece) -> RowSet {
        for (x, y) in piece.cells() {
            self.tiles[y as usize][x as usize] = Tile::Of(piece.shape);
        }
        let cleared = self.field.place(piece.cells());
        remove_rows(&mut self.tiles, cleared, [Tile::Empty; WIDTH]);
        cleared
    }

    /// Pushes a row of garbage in from below. What that pushes out at the top is gone.
    pub fn raise(&mut self, hole: u8) {
        self.field.rows.rotate_right(1);
        self.field.rows[0] = FULL_ROW & !(1 << hole);
        self.tiles.rotate_right(1);
        self.tiles[0] = [Tile::Garbage; WIDTH];
        self.tiles[0][usize::from(hole)] = Tile::Empty;
    }

    pub fn garbage_rows(&self) -> u32 {
        self.tiles.iter().take_while(|row| row.contains(&Tile::Garbage)).count() as u32
    }
}
