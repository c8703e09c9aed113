//! MBF and ABF: width, height, a big-endian mine count, then an x and a y for each mine.

use super::file::FileError;
use crate::games::minesweeper::rules::{Grid, Layout};

/// Text has no control bytes where the mine count is, and its length does not match that count.
pub fn recognises(bytes: &[u8]) -> bool {
    let &[width, height, high, low, ref mines @ ..] = bytes else { return false };
    let count = usize::from(u16::from_be_bytes([high, low]));
    let fits = mines.len() == 2 * count && count <= Grid { width, height }.area();
    let is_binary = |byte: &u8| *byte < b'\t';
    let is_utf16 = matches!([width, height], [0xff, 0xfe] | [0xfe, 0xff]);
    !is_utf16 && is_binary(&high) || fits && mines.iter().any(is_binary)
}

pub fn read(bytes: &[u8]) -> Result<Layout, FileError> {
    let error = |cause: String| FileError::Whole(format!("as an MBF board, {cause}"));
    let &[width @ 1..=255, height @ 1..=255, high, low, ref mines @ ..] = bytes else {
        return Err(error("it has no width or no height".into()));
    };
    let grid = Grid { width, height };
    let count = usize::from(u16::from_be_bytes([high, low]));
    if mines.len() != 2 * count {
        let wanted = 4 + 2 * count;
        let found = bytes.len();
        return Err(error(format!("{count} mines take {wanted} bytes, but there are {found}")));
    }
    let mut layout = Layout::new(grid, []);
    for (number, &[x, y]) in (1..).zip(mines.as_chunks().0) {
        let fault = |fault: &str| error(format!("mine {number} at x={x}, y={y} is {fault}"));
        let cell = grid.at(x.into(), y.into()).ok_or_else(|| fault("off the board"))?;
        if layout.is_mine(cell) {
            return Err(fault("there twice"));
        }
        layout.set(cell, true);
    }
    Ok(layout)
}
