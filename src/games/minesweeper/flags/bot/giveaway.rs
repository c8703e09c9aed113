//! What a move is worth in mines, less what it would show the opponent.

use crate::{
    games::minesweeper::{
        flags::rules::{FlagsGame, GRID},
        rules::Cell,
        solver::{Forecast, Unsolved},
    },
    support::interrupt,
};

/// The mines that a zero's opening hands over, for each hidden cell beside that zero.
const ZERO_COST: f64 = 0.5;
/// How many cells are looked into.
const SHORTLIST: usize = 12;

fn hidden_neighbours(game: &FlagsGame, cell: Cell) -> impl Iterator<Item = Cell> {
    GRID.neighbours(cell).filter(|&near| game.is_hidden(near))
}

fn zero_cost(game: &FlagsGame, cell: Cell) -> f64 {
    ZERO_COST * hidden_neighbours(game, cell).count() as f64
}

/// Its odds, less the risk of a zero, as if its neighbours' odds were independent.
pub fn rough_worth(game: &FlagsGame, forecast: &Forecast, cell: Cell) -> f64 {
    let odds = |cell: Cell| forecast.odds[cell.index()];
    let touches_flag = GRID.neighbours(cell).any(|near| odds(near) == 1.0);
    if touches_flag {
        return odds(cell);
    }
    let around: f64 = hidden_neighbours(game, cell).map(|near| 1.0 - odds(near)).product();
    odds(cell) - (1.0 - odds(cell)) * around * zero_cost(game, cell)
}

/// The best of the cells that look best at first sight.
pub fn best_after_replies(
    game: &FlagsGame,
    forecast: &mut Forecast,
    cells: &[Cell],
) -> Option<Cell> {
    let mut shortlist: Vec<(Cell, f64)> =
        cells.iter().map(|&cell| (cell, rough_worth(game, forecast, cell))).collect();
    shortlist.sort_by(|a, b| b.1.total_cmp(&a.1));
    shortlist.truncate(SHORTLIST);
    let (fallback, _) = *shortlist.first()?;
    let weighed = shortlist
        .into_iter()
        .take_while(|_| !interrupt::should_stop())
        .filter_map(|(cell, _)| Some((cell, worth(game, forecast, cell)?)));
    Some(weighed.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(fallback, |(cell, _)| cell))
}

/// Over all that the cell can be. `None` if one of those is too tangled to count.
fn worth(game: &FlagsGame, forecast: &mut Forecast, cell: Cell) -> Option<f64> {
    let mut sum = 0.0;
    for number in [None].into_iter().chain((0..=8).map(Some)) {
        let sequel = match forecast.sequel(cell, number) {
            Ok(sequel) => sequel,
            Err(Unsolved::Contradiction(_)) => continue,
            Err(Unsolved::OverBudget) => return None,
        };
        let sure = sure_mines(game, &sequel.odds, cell);
        let gain = match number {
            None => 1.0 + sure,
            Some(0) => -sure - zero_cost(game, cell),
            Some(_) => -sure,
        };
        sum += sequel.chance * gain;
    }
    Some(sum)
}

/// What whoever moves next can take without a guess, once `opened` is open.
fn sure_mines(game: &FlagsGame, odds: &[f64], opened: Cell) -> f64 {
    let hidden = GRID.cells().filter(|&cell| game.is_hidden(cell) && cell != opened);
    hidden.filter(|cell| odds[cell.index()] == 1.0).count() as f64
}
