//! A board as a player sees it.

use super::{count::Counter, frontier::Unsolved, knowledge::Knowledge};
use crate::games::minesweeper::rules::{Cell, Field, Shape};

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

    /// Its numbers, with nothing deduced from them yet.
    pub(super) fn knowledge(&self) -> Knowledge {
        let mut knowledge = Knowledge::new(self.shape);
        for cell in self.shape.grid.cells() {
            if let Some(number) = self.number(cell) {
                knowledge.open(knowledge.spot(cell), number);
            }
        }
        knowledge
    }

    /// Each hidden cell's chance of being a mine. It is exactly 0 or 1 only where that is certain.
    pub fn odds(&self) -> Result<Vec<Option<f64>>, Unsolved> {
        let mut knowledge = self.knowledge();
        knowledge.deduce();
        let mut counter = Counter::new(Counter::GENEROUS);
        let odds = counter.count(&knowledge)?;
        let of =
            |cell| self.number(cell).is_none().then(|| odds.at(&knowledge, knowledge.spot(cell)));
        Ok(self.shape.grid.cells().map(of).collect())
    }
}
