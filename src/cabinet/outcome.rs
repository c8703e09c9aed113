//! How a game stands, and how it ended.

use std::{cmp::Ordering, collections::BTreeMap, time::Duration};

use serde::{Deserialize, Serialize};

use super::actor::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// No player has moved yet.
    Ready,
    Playing,
    /// With the first seat's outcome.
    Over(Outcome),
}

impl Status {
    pub fn is_over(self) -> bool {
        matches!(self, Self::Over(_))
    }

    pub fn for_seat(self, seat: Seat) -> Self {
        match self {
            Self::Over(outcome) => Self::Over(outcome.for_seat(seat)),
            _ => self,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ready => "ready",
            Self::Playing => "playing",
            Self::Over(outcome) => outcome.name(),
        }
    }

    /// A game that is not over counts as abandoned.
    pub fn outcome(self) -> Outcome {
        match self {
            Self::Over(outcome) => outcome,
            _ => Outcome::Abandoned,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Won,
    Lost,
    Drawn,
    /// Ended by the player, for the points so far.
    Submitted,
    Abandoned,
}

impl Outcome {
    pub fn named(word: &str) -> Result<Self, &'static str> {
        let all = [Self::Won, Self::Lost, Self::Drawn, Self::Submitted, Self::Abandoned];
        let found = all.into_iter().find(|outcome| outcome.name().eq_ignore_ascii_case(word));
        found.ok_or("the outcomes are won, lost, drawn, submitted, abandoned")
    }

    /// `Greater` for a win over an opponent.
    pub fn verdict(self) -> Ordering {
        match self {
            Self::Won => Ordering::Greater,
            Self::Lost => Ordering::Less,
            Self::Drawn | Self::Submitted | Self::Abandoned => Ordering::Equal,
        }
    }

    /// The first seat's outcome as that seat or its opponent has it.
    pub fn for_seat(self, seat: Seat) -> Self {
        match (self, seat) {
            (Self::Won, Seat::Second) => Self::Lost,
            (Self::Lost, Seat::Second) => Self::Won,
            _ => self,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Drawn => "drawn",
            Self::Submitted => "submitted",
            Self::Abandoned => "abandoned",
        }
    }
}

/// One seat's result, as history and leaderboards keep it.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub outcome: Outcome,
    pub time: Duration,
    pub moves: u32,
    pub points: Option<u32>,
    /// At a level that is ranked by score, a game without one is not ranked.
    pub score: Option<u32>,
    /// The game's own measures, by their names in JSON.
    pub figures: BTreeMap<String, f64>,
}

impl Summary {
    pub fn new(status: Status, time: Duration, moves: u32) -> Self {
        let outcome = status.outcome();
        Self { outcome, time, moves, points: None, score: None, figures: BTreeMap::new() }
    }

    pub fn figure(&self, name: &str) -> f64 {
        self.figures.get(name).copied().unwrap_or_default()
    }
}
