//! The bot. It goes by the exact odds of what both players see.

mod blast;
mod giveaway;

use rand::{Rng, RngExt, seq::SliceRandom};

use super::rules::{FlagsCell, FlagsGame, FlagsMove, GRID, SHAPE};
use crate::{
    cabinet::{Bot, Rules, Strength},
    games::minesweeper::{
        rules::Cell,
        solver::{Forecast, Position},
    },
};

/// How far a strength thinks about what a miss would show the opponent.
#[derive(Clone, Copy)]
enum Care {
    None,
    /// It keeps away from cells that may be zeros.
    Zeros,
    /// It works out the opponent's odds after each number that a cell could show.
    Replies,
}

/// For each strength: the share of the cells that it overlooks at each move, and its care.
const HABITS: [(f64, Care); 6] = [
    (0.8, Care::None),
    (0.65, Care::None),
    (0.45, Care::None),
    (0.0, Care::None),
    (0.0, Care::Zeros),
    (0.0, Care::Replies),
];

pub struct FlagsBot;

/// `None` if the position is too tangled to count.
pub fn forecast(game: &FlagsGame) -> Option<Forecast> {
    let number = |cell| match game.plot(cell) {
        FlagsCell::Number(number) => Some(number),
        _ => None,
    };
    let position = Position { shape: SHAPE, numbers: GRID.cells().map(number).collect() };
    let found = GRID.cells().filter(|&cell| matches!(game.plot(cell), FlagsCell::Found(_)));
    Forecast::new(&position, found).ok()
}

impl Bot<FlagsGame> for FlagsBot {
    fn choose(&self, game: &FlagsGame, strength: Strength, rng: &mut dyn Rng) -> Option<FlagsMove> {
        if game.status().is_over() {
            return None;
        }
        let (overlooked, care) = HABITS[usize::from(strength.number() - 1)];
        let mut cells: Vec<Cell> = GRID.cells().filter(|&cell| game.is_hidden(cell)).collect();
        // So that it chooses by lot among equals.
        cells.shuffle(rng);
        let any = *cells.first()?;
        cells.retain(|&cell| cell == any || !rng.random_bool(overlooked));
        let Some(mut forecast) = forecast(game) else { return Some(FlagsMove::Open(any)) };

        let likeliest = best(&cells, |cell| forecast.odds[cell.index()])?;
        let is_sure = forecast.odds[likeliest.index()] == 1.0;
        if let Some(middle) = blast::worthwhile(game, &forecast.odds, is_sure) {
            return Some(FlagsMove::Blast(middle));
        }
        let cell = match care {
            _ if is_sure => likeliest,
            Care::None => likeliest,
            Care::Zeros => best(&cells, |cell| giveaway::rough_worth(game, &forecast, cell))?,
            Care::Replies => giveaway::best_after_replies(game, &mut forecast, &cells)?,
        };
        Some(FlagsMove::Open(cell))
    }
}

fn best(cells: &[Cell], worth: impl Fn(Cell) -> f64) -> Option<Cell> {
    let valued = cells.iter().map(|&cell| (cell, worth(cell)));
    valued.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(cell, _)| cell)
}
