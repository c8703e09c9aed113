//! MBF and ABF: width, height, a big-endian mine count, then an x and a y for each mine.

use super::{super::file::File, mine_list};
use crate::games::minesweeper::rules::{Grid, Shape};

/// The board that the first four bytes state, if it could be one, and the bytes after them.
pub fn split(bytes: &[u8]) -> Option<(Shape, &[u8])> {
    let (&[width, height, high, low], rest) = bytes.split_first_chunk()?;
    let grid = Grid { width, height };
    let mines = u16::from_be_bytes([high, low]);
    (usize::from(mines) <= grid.area()).then_some((Shape { grid, mines }, rest))
}

pub fn has_stated_length(bytes: &[u8]) -> bool {
    split(bytes).is_some_and(|(shape, rest)| rest.len() == 2 * usize::from(shape.mines))
}

/// Whether it has mines, and those that are there are on the board, whatever its length.
pub fn has_sound_mines(bytes: &[u8]) -> bool {
    let Some((Shape { grid, mines }, rest)) = split(bytes) else { return false };
    let mut places = rest.as_chunks().0.iter().take(mines.into());
    mines > 0 && places.all(|&[x, y]| x < grid.width && y < grid.height)
}

pub fn is_whole(bytes: &[u8]) -> bool {
    has_stated_length(bytes) && has_sound_mines(bytes)
}

pub fn read(bytes: &[u8]) -> Result<File, String> {
    let (Shape { grid, mines }, rest) = split(bytes).ok_or("its header is damaged")?;
    if !has_stated_length(bytes) {
        let wanted = 4 + 2 * usize::from(mines);
        let found = bytes.len();
        return Err(format!("{mines} mines take {wanted} bytes, but there are {found}"));
    }
    let places = rest.as_chunks().0.iter().map(|place| place.map(i32::from));
    Ok(File { layout: mine_list::lay(grid, places)?, replay: None })
}
