//! Named pictures, drawn for this arcade.
//!
//! In `pictures.txt` each is a name, and then a square sprite whose painted pixels are the filled
//! cells. A level's id has a picture's place in that file, so add new ones at its end only.

use std::sync::LazyLock;

use super::{
    board::{Board, Square},
    rules::Easel,
};
use crate::term::Paint;

pub static PICTURES: LazyLock<Vec<Exhibit>> = LazyLock::new(|| {
    include_str!("pictures.txt").split("\n\n").filter_map(Exhibit::read).collect()
});

pub struct Exhibit {
    pub name: &'static str,
    rows: Vec<&'static str>,
}

impl Exhibit {
    fn read(text: &'static str) -> Option<Self> {
        let (name, rows) = text.split_once('\n')?;
        Some(Self { name, rows: rows.lines().collect() })
    }

    pub fn side(&self) -> usize {
        self.rows.len()
    }

    pub fn paint(&self, square: Square) -> Option<Paint> {
        Paint::of(
            *self.rows.get(usize::from(square.row))?.as_bytes().get(usize::from(square.column))?,
        )
    }

    pub fn solution(&self) -> Board {
        Board::filled_where(self.side(), |square| self.paint(square).is_some())
    }
}

pub fn picture_of(easel: &Easel) -> Option<&'static Exhibit> {
    PICTURES.get(usize::from(easel.picture?))
}
