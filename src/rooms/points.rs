//! What the rounds of a party are worth.

use serde::{Deserialize, Serialize};

use crate::cabinet::Outcome;

/// A member's running tally.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Points {
    pub total: u32,
    /// What the last few rounds gave, the latest first; `None` for one that they sat out.
    pub recent: Vec<Option<u32>>,
}

impl Points {
    pub const ROUNDS_KEPT: usize = 5;

    pub fn add(&mut self, gain: Option<u32>) {
        self.total = self.total.saturating_add(gain.unwrap_or(0));
        self.recent.insert(0, gain);
        self.recent.truncate(Self::ROUNDS_KEPT);
    }

    /// What the round so many before the latest gave.
    pub fn gain(&self, rounds_ago: usize) -> Option<u32> {
        *self.recent.get(rounds_ago)?
    }
}

pub fn for_race(place: usize) -> u32 {
    match place {
        1 => 5,
        2 => 3,
        3 => 2,
        _ => 1,
    }
}

pub fn for_match(outcome: Outcome) -> u32 {
    match outcome {
        Outcome::Won => 5,
        Outcome::Drawn => 3,
        Outcome::Lost => 1,
        Outcome::Submitted | Outcome::Abandoned => 0,
    }
}

/// The same for all who helped, so that nobody gains by grabbing cells.
pub fn for_coop(outcome: Outcome) -> u32 {
    if outcome == Outcome::Won { 3 } else { 1 }
}
