//! JSMinesweeper's `.mine` position: a line `WxHxM`, then a row a line.

use super::{
    file::FileError,
    row::{self, SignRow},
    signs::SignGrid,
    text::{self, TextRow},
};
use crate::games::minesweeper::{rules::Shape, solver::Position};

/// `H` is hidden and `F` a flag. Other programs add `M` and `?`, which it reads as those two.
const COVERED: &str = "hfm?";
const NUMBERS: &str = "012345678";
/// How far down the size line may be, under a title.
const MOST_TITLE_LINES: usize = 10;

/// What the size line says.
struct Size {
    line: usize,
    width: usize,
    height: usize,
    mines: usize,
}

impl Size {
    fn read((line, text): TextRow) -> Option<Self> {
        // A spreadsheet pads the line to the width of the rows.
        let text = text.trim_matches(|c| row::is_separator(c) || c == '"');
        let mut numbers = text.split(['x', 'X']).map(|number| number.trim().parse().ok());
        let width = numbers.next()??;
        let height = numbers.next()??;
        let mines = numbers.next()??;
        numbers.next().is_none().then_some(Self { line, width, height, mines })
    }
}

/// The size line, if only titles come before it, and the lines after it.
fn split(text: &str) -> Option<(Size, impl Iterator<Item = TextRow<'_>>)> {
    let mut lines = text::lines(text).filter(|(_, line)| !row::is_decoration(line));
    let is_title = |line: TextRow| row::has_word(line.1) && signs_of_row(line).is_none();
    let first = lines.by_ref().take(MOST_TITLE_LINES + 1).find(|&line| !is_title(line))?;
    Some((Size::read(first)?, lines))
}

/// In lower case, if the line has only this format's signs.
fn signs_of_row((number, line): TextRow) -> Option<Vec<char>> {
    let signs = SignRow::split(number, line).ok()?.signs;
    let signs: Vec<char> = signs.iter().map(char::to_ascii_lowercase).collect();
    signs.iter().all(|&sign| COVERED.contains(sign) || NUMBERS.contains(sign)).then_some(signs)
}

/// A plain position can have such a size line too, or a first row such as `1x2x1`.
pub fn recognises(text: &str) -> bool {
    let Some((size, lines)) = split(text) else { return false };
    let rows: Vec<_> = lines.take(size.height.min(row::MOST_CELLS)).map(signs_of_row).collect();
    let has_hidden = rows.iter().flatten().any(|signs| signs.contains(&'h'));
    let fits = |row: &Option<Vec<char>>| row.as_ref().is_some_and(|own| own.len() == size.width);
    has_hidden || !rows.is_empty() && rows.iter().all(fits)
}

/// `mines` is what the caller says, which has to agree with the file.
pub fn read(text: &str, mines: Option<u16>) -> Result<Position, FileError> {
    let (size, mut lines) = split(text).ok_or(FileError::Whole("there is no WxHxM line".into()))?;
    let error = |cause: String| FileError::Line(size.line, cause);
    let signs = SignGrid::from_rows(lines.by_ref().take(size.height))?;
    let grid = signs.grid;
    if (usize::from(grid.width), usize::from(grid.height)) != (size.width, size.height) {
        return Err(error(format!(
            "this says {}x{}, but the rows are {}x{}",
            size.width, size.height, grid.width, grid.height
        )));
    }
    check_caption(lines)?;
    if let Some(mines) = mines.filter(|&mines| usize::from(mines) != size.mines) {
        return Err(error(format!("this says {} mines, but --mines says {mines}", size.mines)));
    }
    let is_known = |sign| COVERED.contains(sign) || NUMBERS.contains(sign);
    if let Some(cell) = grid.cells().find(|&cell| !is_known(signs.sign(cell))) {
        return Err(signs.error(cell, "is not one of 0 to 8, H (hidden) or F (a flag)"));
    }
    let hidden = signs.cells_with(COVERED).count();
    let mines = u16::try_from(size.mines).ok().filter(|&mines| usize::from(mines) <= hidden);
    let too_many = || error(format!("{} mines do not fit in {hidden} hidden cells", size.mines));
    let shape = Shape { grid, mines: mines.ok_or_else(too_many)? };
    Ok(Position { shape, numbers: signs.numbers() })
}

/// Some programs sign the file under its rows.
fn check_caption<'a>(lines: impl Iterator<Item = TextRow<'a>>) -> Result<(), FileError> {
    for line in lines.take(row::MOST_CELLS) {
        if Size::read(line).is_some() {
            return Err(FileError::Line(line.0, "a second position begins here; give one".into()));
        }
        if signs_of_row(line).is_some() {
            return Err(FileError::Line(line.0, "this row is beyond the stated height".into()));
        }
    }
    Ok(())
}
