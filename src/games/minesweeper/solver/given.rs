//! What a position holds for somebody who already knows some of its mines.

use super::{
    count::Counter,
    frontier::Unsolved,
    guess::best_guess,
    knowledge::{Knowledge, Reason, State},
    position::Position,
};
use crate::games::minesweeper::rules::Cell;

/// What is known of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    Safe,
    Mine,
    Guess,
}

impl Position {
    fn knowledge_given(&self, mines: &[Cell], safe: &[Cell]) -> Knowledge {
        let mut knowledge = self.knowledge();
        for (cells, state) in [(mines, State::Mine), (safe, State::Safe)] {
            for &cell in cells {
                knowledge.conclude(knowledge.spot(cell), state, Reason::Counting);
            }
        }
        knowledge.deduce();
        knowledge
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
