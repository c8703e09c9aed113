//! Mines that are listed by their places.

use crate::games::minesweeper::rules::{Grid, Layout};

pub fn check_sides(grid: Grid) -> Result<(), String> {
    if grid.area() == 0 {
        return Err("it has no width or no height".into());
    }
    Ok(())
}

/// Each place is an x and a y, counted from zero.
pub fn lay(grid: Grid, places: impl IntoIterator<Item = [i32; 2]>) -> Result<Layout, String> {
    check_sides(grid)?;
    let mut layout = Layout::new(grid, []);
    for (number, [x, y]) in (1..).zip(places) {
        let fault = |fault: &str| format!("mine {number} at x={x}, y={y} is {fault}");
        let cell = grid.at(x, y).ok_or_else(|| fault("off the board"))?;
        if layout.is_mine(cell) {
            return Err(fault("there twice"));
        }
        layout.set(cell, true);
    }
    Ok(layout)
}
