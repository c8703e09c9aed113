//! How much is going on in a game.

use serde::{Deserialize, Serialize};

use crate::cabinet::{Game, Status};

/// What leaving a game would cost, and what there is to watch. The least comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stake {
    Over,
    /// It has not begun, or is paused.
    Waiting,
    #[default]
    Running,
}

impl Stake {
    /// A room that has not started has no game.
    pub fn of(game: Option<&dyn Game>) -> Self {
        match game.map(|game| game.status()) {
            Some(Status::Over(_)) => Self::Over,
            Some(Status::Playing) => Self::Running,
            _ => Self::Waiting,
        }
    }
}
