//! Who makes a move, and who looks on.

use serde::{Deserialize, Serialize};

/// A side of a game. Everybody on a shared board plays the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Seat {
    #[default]
    #[value(alias = "white")]
    First,
    #[value(alias = "black")]
    Second,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
        }
    }
}

/// The author of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Actor {
    Seat(Seat),
    /// Makes the random moves, such as a deal or a new tile.
    Chance,
    /// Advances a real-time game.
    Timer,
    /// Delivers the attacks of the other players in a battle.
    Rival,
}

impl Actor {
    /// The player of a game for one.
    pub const PLAYER: Self = Self::Seat(Seat::First);
}

/// Whom a picture or a text is for, and so which secrets it may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Seat(Seat),
    /// Cannot play, and is shown only what every seat knows.
    Watcher,
}

impl Default for Viewer {
    fn default() -> Self {
        Self::Seat(Seat::First)
    }
}
