//! Pixel art, kept as text: a line for each row, and a letter for each pixel.
//!
//! `.` lets what is behind show. The letters are the paints of `term/palette.rs`.

use ratatui::layout::Size;

use crate::term::Paint;

#[derive(Clone, Copy, Debug)]
pub struct Sprite {
    rows: &'static str,
    /// In pixels.
    pub size: Size,
}

impl Sprite {
    /// For a `const`, so that a ragged row or an unknown letter stops the build.
    pub const fn new(rows: &'static str) -> Self {
        let bytes = rows.as_bytes();
        let mut width = 0;
        while bytes[width] != b'\n' {
            width += 1;
        }
        let mut at = 0;
        while at < bytes.len() {
            let is_row_end = at % (width + 1) == width;
            assert!(is_row_end == (bytes[at] == b'\n'), "a sprite's rows must be equally long");
            assert!(
                is_row_end || bytes[at] == b'.' || Paint::of(bytes[at]).is_some(),
                "a sprite has an unknown paint"
            );
            at += 1;
        }
        Self { rows, size: Size::new(width as u16, (bytes.len() / (width + 1)) as u16) }
    }

    /// Each row's pixels.
    pub fn rows(self) -> impl Iterator<Item = impl Iterator<Item = Option<Paint>> + Clone> {
        let rows = self.rows.as_bytes().chunks(usize::from(self.size.width) + 1);
        rows.map(|row| row.iter().map(|&letter| Paint::of(letter)))
    }

    /// The column, row and paint of each pixel that has one.
    pub fn pixels(self) -> impl Iterator<Item = (i32, i32, Paint)> {
        (0..).zip(self.rows()).flat_map(|(y, paints)| {
            (0..).zip(paints).filter_map(move |(x, paint)| Some((x, y, paint?)))
        })
    }
}
