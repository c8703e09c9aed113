//! A board as a player sees it.

use super::{
    count::Counter,
    frontier::Unsolved,
    guess::best_guess,
    knowledge::{Knowledge, State},
};
use crate::games::minesweeper::rules::{Cell, Field, Shape};

/// What is known of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    Safe,
    Mine,
    Guess,
}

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
    fn knowledge(&self) -> Knowledge {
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
        self.odds_given(&[])
    }

    /// With the simple deductions drawn, from its numbers and from these cells.
    pub(super) fn knowledge_given(&self, mines: &[Cell], safe: &[Cell]) -> Knowledge {
        let mut knowledge = self.knowledge();
        for (cells, state) in [(mines, State::Mine), (safe, State::Safe)] {
            for &cell in cells {
                knowledge.conclude(knowledge.spot(cell), state);
            }
        }
        knowledge.deduce();
        knowledge
    }

    /// A cell that one number or two decide, besides those that are given.
    pub fn first_deduction(&self, mines: &[Cell], safe: &[Cell]) -> Option<Cell> {
        let knowledge = self.knowledge_given(mines, safe);
        let mut settled = knowledge.trail.iter().map(|&spot| knowledge.cell(spot as usize));
        let given = mines.len() + safe.iter().filter(|&&cell| self.number(cell).is_none()).count();
        settled.nth(given)
    }

    /// Like `odds`, where these cells are known to be mines.
    pub fn odds_given(&self, mines: &[Cell]) -> Result<Vec<Option<f64>>, Unsolved> {
        let knowledge = self.knowledge_given(mines, &[]);
        let mut counter = Counter::new(Counter::GENEROUS);
        let odds = counter.count(&knowledge)?;
        let of =
            |cell| self.number(cell).is_none().then(|| odds.at(&knowledge, knowledge.spot(cell)));
        Ok(self.shape.grid.cells().map(of).collect())
    }

    /// What the numbers prove of each cell without the count of mines.
    pub fn judge_locally(&self, mines: &[Cell], safe: &[Cell]) -> Result<Vec<Judgement>, Unsolved> {
        let mut knowledge = self.knowledge_given(mines, safe);
        Counter::new(Counter::GENEROUS).count_locally(&knowledge)?.conclude(&mut knowledge);
        let judge = |cell| match knowledge.state(knowledge.spot(cell)) {
            State::Unknown => Judgement::Guess,
            State::Mine => Judgement::Mine,
            _ => Judgement::Safe,
        };
        Ok(self.shape.grid.cells().map(judge).collect())
    }

    /// The cell to open where none is certain, with its risk.
    pub fn best_guess(&self) -> Result<(Cell, f64), Unsolved> {
        let mut knowledge = self.knowledge_given(&[], &[]);
        let mut counter = Counter::new(Counter::GENEROUS);
        counter.count(&knowledge)?.conclude(&mut knowledge);
        let guess = best_guess(&knowledge, &mut Counter::new(Counter::THRIFTY))?;
        let (spot, risk) = guess.ok_or(Unsolved::Contradiction(None))?;
        Ok((knowledge.cell(spot), risk))
    }
}
