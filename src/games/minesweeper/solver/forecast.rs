//! The odds of a position in which some mines are in plain sight, and of those that can follow it.

use super::{
    count::Counter,
    frontier::Unsolved,
    knowledge::{Knowledge, State},
    position::Position,
    wide::Wide,
};
use crate::games::minesweeper::rules::Cell;

pub struct Forecast {
    knowledge: Knowledge,
    counter: Counter,
    /// How many arrangements fit the position.
    total: Wide,
    /// Each cell's chance of being a mine, in reading order.
    pub odds: Vec<f64>,
}

/// One thing that a cell can turn out to be.
pub struct Sequel {
    pub chance: f64,
    /// As in [`Forecast::odds`], once that is known.
    pub odds: Vec<f64>,
}

impl Forecast {
    pub fn new(position: &Position, mines: impl Iterator<Item = Cell>) -> Result<Self, Unsolved> {
        let mut knowledge = position.knowledge_given(&mines.collect::<Vec<_>>(), &[]);
        let (total, odds) = count(&mut knowledge, &mut Counter::new(Counter::GENEROUS))?;
        // Each sequel starts from a copy.
        knowledge.trail.clear();
        Ok(Self { knowledge, counter: Counter::new(Counter::THRIFTY), total, odds })
    }

    /// If a hidden cell shows this number, or with `None` is a mine. A contradiction if it cannot.
    pub fn sequel(&mut self, cell: Cell, number: Option<u8>) -> Result<Sequel, Unsolved> {
        let mut knowledge = self.knowledge.clone();
        let spot = knowledge.spot(cell);
        match (number, knowledge.state(spot)) {
            (Some(number), State::Unknown | State::Safe) => knowledge.open(spot, number),
            (None, State::Unknown | State::Mine) => {
                knowledge.conclude(spot, State::Mine);
            }
            _ => return Err(Unsolved::Contradiction(Some(cell))),
        }
        let (total, odds) = count(&mut knowledge, &mut self.counter)?;
        Ok(Sequel { chance: total.over(self.total), odds })
    }
}

/// How many arrangements there are, and each cell's odds.
fn count(knowledge: &mut Knowledge, counter: &mut Counter) -> Result<(Wide, Vec<f64>), Unsolved> {
    knowledge.deduce();
    let odds = counter.count(knowledge)?;
    let cells = knowledge.grid.cells();
    Ok((odds.total, cells.map(|cell| odds.at(knowledge, knowledge.spot(cell))).collect()))
}
