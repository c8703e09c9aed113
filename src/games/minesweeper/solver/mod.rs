//! An exact solver that sees only what a player sees.
//!
//! `knowledge` makes the simple deductions. `frontier` and `count` then count every arrangement of
//! mines that is left, which gives exact odds. The rest is built on those two steps.

mod autoplay;
mod coach;
mod count;
mod deal;
mod endgame;
mod frontier;
mod guess;
mod knowledge;
#[cfg(test)]
mod tests;
mod wide;

pub use autoplay::Autoplayer;
pub use coach::{Advice, Verdict, advise, post_mortem};
pub use count::Unsolved;
pub use deal::deal;

use self::{count::Counter, knowledge::Knowledge};
use super::rules::{Cell, Field, Shape};

/// What a player can rely on. Flags are opinions, and are not part of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub shape: Shape,
    /// In reading order; `None` for a hidden cell.
    pub numbers: Vec<Option<u8>>,
}

impl Position {
    pub fn of(field: &Field) -> Self {
        let numbers = field.grid().cells().map(|cell| field.number(cell)).collect();
        Self { shape: field.shape, numbers }
    }

    pub fn number(&self, cell: Cell) -> Option<u8> {
        self.numbers[cell.index()]
    }

    /// Each hidden cell's chance of being a mine. It is exactly 0 or 1 only where that is certain.
    pub fn odds(&self) -> Result<Vec<Option<f64>>, Unsolved> {
        let mut knowledge = Knowledge::of(self);
        knowledge.deduce();
        let mut counter = Counter::new(Counter::GENEROUS);
        let odds = counter.count(&knowledge)?;
        let of =
            |cell| self.number(cell).is_none().then(|| odds.at(&knowledge, knowledge.spot(cell)));
        Ok(self.shape.grid.cells().map(of).collect())
    }
}
