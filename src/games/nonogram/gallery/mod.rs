//! Named pictures, drawn for this arcade.
//!
//! In `pictures.txt` each is a name, and then a square sprite whose painted pixels are the filled
//! cells. A level's id has a picture's place in that file, so add new ones at its end only.

use std::sync::LazyLock;

use super::{
    board::{Board, Square},
    rules::Sheet,
};
use crate::term::Paint;

pub static PICTURES: LazyLock<Vec<GalleryPicture>> = LazyLock::new(|| {
    include_str!("pictures.txt").split("\n\n").filter_map(GalleryPicture::read).collect()
});

pub struct GalleryPicture {
    pub name: &'static str,
    rows: Vec<&'static str>,
}

impl GalleryPicture {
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

pub fn picture_of(sheet: &Sheet) -> Option<&'static GalleryPicture> {
    PICTURES.get(usize::from(sheet.picture?))
}
