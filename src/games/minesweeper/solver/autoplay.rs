//! The solver as a player.

use super::{
    count::Counter,
    deal::is_cleared,
    guess::best_guess,
    knowledge::{Knowledge, State},
};
use crate::games::minesweeper::rules::{Cell, Layout};

pub struct Autoplayer {
    counter: Counter,
}

impl Default for Autoplayer {
    fn default() -> Self {
        Self { counter: Counter::new(Counter::THRIFTY) }
    }
}

impl Autoplayer {
    /// The layout is consulted only for the number under a cell that the solver opens.
    pub fn wins(&mut self, layout: &Layout, first: Cell) -> bool {
        let mut knowledge = Knowledge::new(layout.shape());
        let mut next = Some(knowledge.spot(first));
        while let Some(spot) = next {
            let Some(number) = layout.number(knowledge.cell(spot)) else { return false };
            knowledge.open(spot, number);
            loop {
                knowledge.advance(layout);
                if is_cleared(&knowledge) {
                    return true;
                }
                if !self.counter.count(&knowledge).is_ok_and(|odds| odds.conclude(&mut knowledge)) {
                    break;
                }
            }
            next = match best_guess(&knowledge, &mut self.counter) {
                Ok(guess) => guess.map(|(spot, _)| spot),
                Err(_) => knowledge.spots(State::Unknown).next(),
            };
        }
        false
    }
}
