//! Grids written as lines of text.

use std::borrow::Cow;

use super::file::{FileError, LARGEST_FILE};
use crate::{
    games::minesweeper::{
        rules::{Grid, Layout, Shape},
        solver::Position,
    },
    term::printable,
};

/// A line and its number.
pub type TextRow<'a> = (usize, &'a str);

pub fn is_utf16(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff")
}

/// Lossy, since players' names come in every character set and are not needed.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, FileError> {
    if bytes.len() > LARGEST_FILE {
        return Err(FileError::Whole(format!("the file is over {} MiB", LARGEST_FILE >> 20)));
    }
    let text = if is_utf16(bytes) {
        let unit = if bytes[0] == 0xff { u16::from_le_bytes } else { u16::from_be_bytes };
        let units: Vec<u16> = bytes.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16_lossy(&units).into()
    } else {
        String::from_utf8_lossy(bytes)
    };
    Ok(if text.contains('\n') { text } else { text.replace('\r', "\n").into() })
}

/// The lines that are not blank, trimmed.
pub fn lines(text: &str) -> impl Iterator<Item = TextRow<'_>> {
    let trimmed = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
    (1..).zip(trimmed).filter(|(_, line)| !line.is_empty())
}

fn grid<'a, T>(
    rows: impl Iterator<Item = TextRow<'a>>,
    signs: &str,
    read: impl Fn(char) -> Option<T>,
) -> Result<(Grid, Vec<T>), FileError> {
    let mut grid = Grid { width: 0, height: 0 };
    let mut cells = Vec::new();
    for (number, row) in rows {
        let error = |cause: String| FileError::Line(number, cause);
        let too_large = || error("a board has at most 255 rows and 255 columns".into());
        for (column, sign) in (1..).zip(row.chars().take(256)) {
            cells.push(read(sign).ok_or_else(|| {
                let sign = printable(&sign.to_string());
                error(format!("'{sign}' in column {column} is not one of {signs}"))
            })?);
        }
        let width = u8::try_from(row.len()).map_err(|_| too_large())?;
        if grid.height > 0 && width != grid.width {
            let first = grid.width;
            return Err(error(format!("this row has {width} cells, but the first has {first}")));
        }
        grid = Grid { width, height: grid.height.checked_add(1).ok_or_else(too_large)? };
    }
    if cells.is_empty() {
        return Err(FileError::Whole("there is no board in the file".into()));
    }
    Ok((grid, cells))
}

pub fn board<'a>(rows: impl Iterator<Item = TextRow<'a>>) -> Result<Layout, FileError> {
    let is_mine = |sign| "*.0".contains(sign).then_some(sign == '*');
    let (grid, mines) = grid(rows, "* (a mine), . or 0 (safe)", is_mine)?;
    Ok(Layout::new(grid, grid.cells().filter(|cell| mines[cell.index()])))
}

pub fn position(bytes: &[u8], mines: u16) -> Result<Position, FileError> {
    let number = |sign: char| match sign {
        '.' | '#' => Some(None),
        _ => sign.to_digit(9).map(|number| Some(number as u8)),
    };
    let (grid, numbers) = grid(lines(&decode(bytes)?), "0 to 8, . (hidden) or # (a flag)", number)?;
    let hidden = numbers.iter().filter(|number| number.is_none()).count();
    if usize::from(mines) > hidden {
        return Err(FileError::Whole(format!("{mines} mines do not fit in {hidden} hidden cells")));
    }
    Ok(Position { shape: Shape { grid, mines }, numbers })
}
