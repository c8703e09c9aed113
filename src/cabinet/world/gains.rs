//! The points and counts that moves in a world have earned.

use std::{collections::BTreeMap, ops::AddAssign, time::Duration};

use serde::{Deserialize, Serialize};

use crate::cabinet::outcome::{Outcome, Summary};

/// Each cleared cell counts once: as opened, as flagged, or as a mistake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gains {
    pub points: i64,
    pub opened: u64,
    pub flagged: u64,
    pub mistakes: u64,
}

impl Gains {
    /// The names of a summary's figures.
    pub const OPENED: &str = "opened";
    pub const FLAGGED: &str = "flagged";
    pub const MISTAKES: &str = "mistakes";

    pub fn cleared(self) -> u64 {
        self.opened.saturating_add(self.flagged).saturating_add(self.mistakes)
    }

    /// As a game's result, which is what leaderboards and badges go by.
    pub fn summary(self) -> Summary {
        let counts = [
            (Self::OPENED, self.opened),
            (Self::FLAGGED, self.flagged),
            (Self::MISTAKES, self.mistakes),
        ];
        Summary {
            outcome: Outcome::Submitted,
            time: Duration::ZERO,
            moves: 0,
            points: None,
            score: Some(self.points.clamp(0, u32::MAX.into()) as u32),
            figures: BTreeMap::from(counts.map(|(name, count)| (name.into(), count as f64))),
        }
    }
}

impl AddAssign for Gains {
    fn add_assign(&mut self, more: Self) {
        self.points = self.points.saturating_add(more.points);
        self.opened = self.opened.saturating_add(more.opened);
        self.flagged = self.flagged.saturating_add(more.flagged);
        self.mistakes = self.mistakes.saturating_add(more.mistakes);
    }
}
