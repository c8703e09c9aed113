//! A position: the numbers that a player sees, and the cells that are still covered.

use super::{
    file::FileError,
    signs::{MINES, SignGrid},
};
use crate::games::minesweeper::{rules::Shape, solver::Position};

const HIDDEN: &str = ".?";
const FLAGS: &str = "#f!";
const NUMBERS: &str = "012345678";

pub fn read(text: &str, mines: Option<u16>) -> Result<Position, FileError> {
    let signs = SignGrid::find(text)?;
    let grid = signs.grid;
    for cell in grid.cells() {
        let sign = signs.sign(cell);
        if "-_o".contains(sign) {
            return Err(signs.error(cell, "could be hidden or open; write . or 0"));
        }
        if ![HIDDEN, FLAGS, MINES, NUMBERS].iter().any(|known| known.contains(sign)) {
            return Err(signs.error(cell, "is not one of 0 to 8, . (hidden) or # (a flag)"));
        }
    }
    signs.check_one_sign(HIDDEN, "a hidden cell")?;
    signs.check_gaps("0", "write 0 for an open cell and . for a hidden one")?;
    let mines = mines.ok_or(FileError::NoMineCount)?;
    let numbers = signs.numbers();
    let hidden = numbers.iter().filter(|number| number.is_none()).count();
    if usize::from(mines) > hidden {
        return Err(FileError::Whole(format!("{mines} mines do not fit in {hidden} hidden cells")));
    }
    let position = Position { shape: Shape { grid, mines }, numbers };
    if signs.has(MINES) && signs.has(HIDDEN) {
        check_marked_mines(&signs, &position)?;
    }
    Ok(position)
}

/// A mine's sign may mean a known mine or only a flag. The two agree only where the numbers prove
/// the mine.
fn check_marked_mines(signs: &SignGrid, position: &Position) -> Result<(), FileError> {
    // A position without odds is reported by whoever asks for them.
    let Ok(odds) = position.odds() else { return Ok(()) };
    match signs.cells_with(MINES).find(|cell| odds[cell.index()] != Some(1.0)) {
        Some(cell) => Err(signs.error(
            cell,
            "could be a known mine or a flag, and the numbers do not prove it; write # for a flag",
        )),
        None => Ok(()),
    }
}
