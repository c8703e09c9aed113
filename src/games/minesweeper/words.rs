//! Cells, rows and columns in words, for any game on a grid of mines.

use super::rules::{Cell, Grid};
use crate::cabinet::{Refusal, Seat, read_place};

/// What stands for a seat's flags in words and in plain pictures.
pub fn letter(seat: Seat) -> &'static str {
    match seat {
        Seat::First => "A",
        Seat::Second => "B",
    }
}

pub fn read_cell(grid: Grid, row: &str, column: &str) -> Result<Cell, Refusal> {
    let y = read_place(row, "row", grid.height.into())?;
    let x = read_place(column, "column", grid.width.into())?;
    Ok(grid.nearest(x as i32, y as i32))
}

/// The reverse of `read_cell`.
pub fn place(grid: Grid, cell: Cell) -> String {
    let (x, y) = grid.xy(cell);
    format!("{} {}", y + 1, x + 1)
}

/// With a space after each sign, so that a screen reader does not take them for one number.
pub fn row_line(index: usize, signs: &str) -> String {
    let spaced: Vec<String> = signs.chars().map(String::from).collect();
    format!("Row {:2}: {}", index + 1, spaced.join(" "))
}

/// Says what is where on a board.
pub struct Describer<F> {
    pub grid: Grid,
    /// For what a cell shows.
    pub word: F,
}

impl<F: Fn(Cell) -> String> Describer<F> {
    pub fn cells(&self, cells: impl IntoIterator<Item = Cell>) -> String {
        let told = |cell: Cell| format!("{}: {}.", place(self.grid, cell), (self.word)(cell));
        cells.into_iter().map(told).collect::<Vec<_>>().join(" ")
    }

    /// A row or a column, with runs of the same word taken together.
    fn line(&self, cells: impl Iterator<Item = Cell>) -> String {
        let words: Vec<(usize, String)> = (1..).zip(cells.map(&self.word)).collect();
        let told = |run: &[(usize, String)]| match run {
            [(first, word), .., (last, _)] => format!("{first} to {last}: {word}."),
            _ => run.iter().map(|(only, word)| format!("{only}: {word}.")).collect(),
        };
        words.chunk_by(|a, b| a.1 == b.1).map(told).collect::<Vec<_>>().join(" ")
    }

    /// `None` unless the words ask about a row, a column, a cell or what is around one.
    pub fn answer(&self, words: &[&str]) -> Result<Option<String>, Refusal> {
        let grid = self.grid;
        let width = usize::from(grid.width);
        Ok(Some(match *words {
            ["row", row] => {
                let y = read_place(row, "row", grid.height.into())?;
                format!(
                    "Row {}, by column. {}",
                    y + 1,
                    self.line(grid.cells().skip(y * width).take(width))
                )
            }
            ["column" | "col", column] => {
                let x = read_place(column, "column", width)?;
                format!(
                    "Column {}, by row. {}",
                    x + 1,
                    self.line(grid.cells().skip(x).step_by(width))
                )
            }
            ["cell", row, column] => self.cells([read_cell(grid, row, column)?]),
            ["around", row, column] => {
                let cell = read_cell(grid, row, column)?;
                format!("{} Around it, {}", self.cells([cell]), self.cells(grid.neighbours(cell)))
            }
            _ => return Ok(None),
        }))
    }
}
