//! A member's points.

use serde::{Deserialize, Serialize};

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
