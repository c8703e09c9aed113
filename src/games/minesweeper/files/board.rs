//! A text board: where the mines are, with or without the numbers around them.

use super::{
    file::FileError,
    signs::{MINES, SignGrid},
};
use crate::games::minesweeper::rules::Layout;

/// `0` is safe too, and goes with any of these.
const SAFE: &str = ".o-_";
const NUMBERS: &str = "12345678";

pub fn read(signs: &SignGrid) -> Result<Layout, FileError> {
    for cell in signs.grid.cells() {
        let sign = signs.sign(cell);
        if "#f?".contains(sign) {
            let cause =
                "could be a mine or a covered cell; write * for a mine and . for a safe cell";
            return Err(signs.error(cell, cause));
        }
        if ![MINES, SAFE, NUMBERS, "0"].iter().any(|known| known.contains(sign)) {
            return Err(signs.error(cell, "is not one of * or x (a mine), . (safe) or 0 to 8"));
        }
    }
    signs.check_one_sign(MINES, "a mine")?;
    signs.check_one_sign(SAFE, "a safe cell")?;
    // With both `0` and `-` as safe cells, a table's rule would be read as a row.
    signs.check_one_sign("0-", "a safe cell")?;
    signs.check_gaps("0.o-_", "write . for a safe cell")?;

    // With nothing but 0 and 1, there is no mine that a 1 could count.
    if signs.cells_with("01").count() == signs.grid.area() {
        return Ok(Layout::new(signs.grid, signs.cells_with("1")));
    }
    let layout = Layout::new(signs.grid, signs.cells_with(MINES));
    if signs.has(NUMBERS) {
        check_numbers(signs, &layout)?;
    }
    Ok(layout)
}

fn check_numbers(signs: &SignGrid, layout: &Layout) -> Result<(), FileError> {
    for cell in signs.grid.cells() {
        let Some(shown) = signs.sign(cell).to_digit(10) else { continue };
        let around = layout.number(cell).unwrap_or_default();
        if shown != u32::from(around) {
            let mut cause = format!("does not match the mines around it, which are {around}");
            if !signs.has(MINES) {
                cause.push_str("; a position with hidden mines is for odds");
            }
            return Err(signs.error(cell, &cause));
        }
    }
    Ok(())
}
