//! The head-to-head record of two players.

use std::{cmp::Ordering, fmt};

/// Matches, races and dares between two players, as one of them has them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rivalry {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

impl Rivalry {
    /// One game, which the player won if `verdict` is `Greater`.
    pub fn of_one_game(verdict: Ordering) -> Self {
        Self {
            wins: verdict.is_gt().into(),
            losses: verdict.is_lt().into(),
            draws: verdict.is_eq().into(),
        }
    }

    /// As the other player has it.
    pub fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, draws: self.draws }
    }

    pub fn plus(self, more: Self) -> Self {
        Self {
            wins: self.wins.saturating_add(more.wins),
            losses: self.losses.saturating_add(more.losses),
            draws: self.draws.saturating_add(more.draws),
        }
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}

impl fmt::Display for Rivalry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} won, {} lost", self.wins, self.losses)?;
        if self.draws > 0 {
            write!(f, ", {} drawn", self.draws)?;
        }
        Ok(())
    }
}
