//! The grid of signs in a text, before it is known what they stand for.

use serde::Deserialize;

use super::{
    file::FileError,
    labels,
    row::{self, SignRow},
    text::{self, TextRow},
};
use crate::{
    games::minesweeper::rules::{Cell, Grid},
    term::printable,
};

/// The signs of a mine, in a board and in a position.
pub const MINES: &str = "*xmb";
const TOO_LARGE: &str = "a board has at most 255 rows and 255 columns";
const SECOND_BOARD: &str = "a second board begins here; give one at a time";
/// Room for the largest board, with a rule under each row and some titles.
const MOST_LINES: usize = 1000;

pub struct SignGrid {
    pub grid: Grid,
    rows: Vec<SignRow>,
}

/// What `generate --json` prints for a board.
#[derive(Deserialize)]
struct Generated {
    width: Option<u8>,
    height: Option<u8>,
    rows: Vec<String>,
}

impl SignGrid {
    /// The one grid in a file, which may have a title above it and a caption below.
    pub fn find(text: &str) -> Result<Self, FileError> {
        let lines = text::lines(text).filter(|(_, line)| !row::is_decoration(line));
        let lines: Vec<TextRow> = lines.take(MOST_LINES + 1).collect();
        if let Some(&(number, _)) = lines.get(MOST_LINES) {
            return Err(FileError::Line(number, TOO_LARGE.into()));
        }
        if let Some(&(number, _)) = lines.first().filter(|(_, line)| line.starts_with('{')) {
            return Self::from_json(number, text);
        }
        let lines = labels::remove(lines);
        let rows = without_titles(&lines)?;
        let found = Self::from_rows(rows.iter().copied())?;
        found.check_rules(text)?;
        // Blank lines mean nothing, unless they part the rows as `generate --count` does.
        let blocks: Vec<&[TextRow]> =
            rows.chunk_by(|above, below| above.0 + 1 == below.0).collect();
        if let [first, second, ..] = blocks[..]
            && first.len() > 1
            && blocks.iter().all(|block| block.len() == first.len())
        {
            let cause = format!("{SECOND_BOARD}, or take out the gap if it is all one");
            return Err(FileError::Line(second[0].0, cause));
        }
        Ok(found)
    }

    /// Every line is a row.
    pub fn from_rows<'a>(lines: impl Iterator<Item = TextRow<'a>>) -> Result<Self, FileError> {
        let mut grid = Grid { width: 0, height: 0 };
        let mut rows = Vec::new();
        for (number, line) in lines {
            let error = |cause: String| FileError::Line(number, cause);
            let row = SignRow::split(number, line).map_err(error)?;
            let width = u8::try_from(row.signs.len()).map_err(|_| error(TOO_LARGE.into()))?;
            if grid.height > 0 && width != grid.width {
                let first = grid.width;
                let has_gap = rows.iter().chain([&row]).any(|row: &SignRow| row.has_gap);
                let hint = if has_gap { "; leave no cell blank" } else { "" };
                return Err(error(format!(
                    "this row has {width} cells, but the first has {first}{hint}"
                )));
            }
            grid.width = width;
            grid.height = grid.height.checked_add(1).ok_or_else(|| error(TOO_LARGE.into()))?;
            rows.push(row);
        }
        if grid.area() == 0 {
            return Err(FileError::Whole("there is no board in the file".into()));
        }
        Ok(Self { grid, rows })
    }

    fn from_json(line: usize, text: &str) -> Result<Self, FileError> {
        let mut boards = serde_json::Deserializer::from_str(text).into_iter::<Generated>();
        let board = boards.next().transpose().map_err(|why| {
            let said = why.to_string();
            let cause = printable(said.split(" at line ").next().unwrap_or_default());
            FileError::Line(
                why.line(),
                format!("this is not a board from generate --json: {cause}"),
            )
        })?;
        let board = board.ok_or(FileError::Whole("there is no board in the file".into()))?;
        let rest = text[boards.byte_offset()..].trim_start();
        if !rest.is_empty() {
            let number = 1 + text[..text.len() - rest.len()].matches('\n').count();
            let cause = if rest.starts_with('{') { SECOND_BOARD } else { "text follows the JSON" };
            return Err(FileError::Line(number, cause.into()));
        }
        let found = Self::from_rows(board.rows.iter().map(|row| (line, row.as_str())))?;
        let Grid { width, height } = found.grid;
        if board.width.unwrap_or(width) != width || board.height.unwrap_or(height) != height {
            let cause = format!("the rows are {width}x{height}, which is not the width and height");
            return Err(FileError::Line(line, cause));
        }
        Ok(found)
    }

    /// Where `-` is a cell, a line that was passed over as a table's rule may have been a row.
    fn check_rules(&self, text: &str) -> Result<(), FileError> {
        if !self.has("-") {
            return Ok(());
        }
        let width = self.grid.width.into();
        match text::lines(text).find(|(_, line)| row::is_rule_or_row(line, width)) {
            Some((number, _)) => Err(FileError::Line(
                number,
                "this could be a rule or a row of safe cells; write . for a safe cell".into(),
            )),
            None => Ok(()),
        }
    }

    /// Letters are in lower case.
    pub fn sign(&self, cell: Cell) -> char {
        self.as_written(cell).to_ascii_lowercase()
    }

    fn as_written(&self, cell: Cell) -> char {
        let (x, y) = self.grid.xy(cell);
        self.rows[y as usize].signs[x as usize]
    }

    /// Each cell's number, if it shows one.
    pub fn numbers(&self) -> Vec<Option<u8>> {
        let number = |cell| self.sign(cell).to_digit(9).map(|number| number as u8);
        self.grid.cells().map(number).collect()
    }

    /// The cells that have one of these signs.
    pub fn cells_with<'a>(&'a self, signs: &'a str) -> impl Iterator<Item = Cell> + 'a {
        self.grid.cells().filter(|&cell| signs.contains(self.sign(cell)))
    }

    pub fn has(&self, signs: &str) -> bool {
        self.cells_with(signs).next().is_some()
    }

    /// An error that names the cell. The cause goes on from "'x' in column 3".
    pub fn error(&self, cell: Cell, cause: &str) -> FileError {
        let (x, y) = self.grid.xy(cell);
        let sign = printable(&self.as_written(cell).to_string());
        FileError::Line(self.rows[y as usize].line, format!("'{sign}' in column {} {cause}", x + 1))
    }

    /// Two of these signs in one file may well stand for two things.
    pub fn check_one_sign(&self, signs: &str, meaning: &str) -> Result<(), FileError> {
        let mut cells = self.cells_with(signs);
        let Some(first) = cells.next().map(|cell| self.sign(cell)) else { return Ok(()) };
        let Some(other) = cells.find(|&cell| self.sign(cell) != first) else { return Ok(()) };
        Err(self
            .error(other, &format!("and '{first}' could each be {meaning}; use one sign for it")))
    }

    /// A gap is only spacing if the file has one of these signs for an empty cell.
    pub fn check_gaps(&self, signs: &str, advice: &str) -> Result<(), FileError> {
        match self.rows.iter().find(|row| row.has_gap) {
            Some(row) if !self.has(signs) => Err(FileError::Line(
                row.line,
                format!("a blank could be a cell or spacing; {advice}"),
            )),
            _ => Ok(()),
        }
    }
}

fn without_titles<'a, 'b>(lines: &'a [TextRow<'b>]) -> Result<&'a [TextRow<'b>], FileError> {
    let Some(last) = lines.iter().rfind(|(_, line)| !row::has_word(line)) else {
        let cause = "there is no board in the file; write a row a line, such as ..*.";
        return Err(FileError::Whole(cause.into()));
    };
    let width = row::width(*last);
    let is_row = |(_, line): &TextRow| !row::has_word(line) || row::resembles_row(line, width);
    let start = lines.iter().position(is_row).unwrap_or_default();
    let end = lines.iter().rposition(is_row).unwrap_or_default();
    let mut titles = lines[..start].iter().chain(&lines[end + 1..]);
    if let Some(&(number, _)) = titles.find(|(_, line)| row::is_row_with_note(line, width)) {
        return Err(FileError::Line(number, "words stand beside this row; take them out".into()));
    }
    let mut rows = &lines[start..=end];
    // Dashes under a title are no row if the safe cells have another sign.
    if let [(_, underline), rest @ ..] = rows
        && start > 0
        && rest.iter().any(|(_, line)| line.contains(['.', '0']))
        && underline.chars().all(|c| c == '-')
        && rest.iter().all(|(_, line)| !line.contains('-'))
    {
        rows = rest;
    }
    if let [first, rest @ ..] = rows {
        // Such a line can be a row too: "2 2" of two cells, or "3x3" where x is a mine.
        let has_x = |(_, line): &TextRow| line.contains(['x', 'X']);
        let could_be_row = row::width(*first) == width && (!has_x(first) || rest.iter().any(has_x));
        let height = rest.iter().filter(|line| is_row(line)).count();
        if !could_be_row && row::states_size(first.1, width, height) {
            rows = &rest[rest.iter().position(is_row).unwrap_or_default()..];
        }
    }
    match rows.iter().find(|line| !is_row(line)) {
        Some(&(number, _)) => Err(FileError::Line(
            number,
            "words stand between the rows; give one board at a time".into(),
        )),
        None => Ok(rows),
    }
}
