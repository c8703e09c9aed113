//! One of a match's two players.

use std::time::Duration;

use jiff::Timestamp;

use crate::{cabinet::Strength, players::PlayerId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    /// The seat waits for somebody to join.
    Nobody,
    Player(PlayerId),
    Bot(Strength),
}

/// What has made a player's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayedBy {
    Person,
    /// Through JSON text play.
    Program,
    PersonThenProgram,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Side {
    pub occupant: Occupant,
    /// The name and `has_key` are no part of the record: the store looks them up on each reading.
    pub name: String,
    pub has_key: bool,
    pub played_by: PlayedBy,
    /// On a live clock, at the start of this side's turn.
    pub time_left: Duration,
    pub wants_rematch: bool,
    /// Before and after a rated match.
    pub rating: Option<(u32, u32)>,
    /// While its player is away from a live match that has a grace.
    pub left_at: Option<Timestamp>,
}

impl Side {
    pub fn new(occupant: Occupant, time_left: Duration) -> Self {
        let name = match occupant {
            Occupant::Nobody => "nobody yet".into(),
            Occupant::Player(_) => "a former player".into(),
            // No player's name can have a bracket.
            Occupant::Bot(strength) => format!("[bot] {}", strength.title()),
        };
        Self {
            occupant,
            name,
            has_key: false,
            played_by: PlayedBy::Person,
            time_left,
            wants_rematch: false,
            rating: None,
            left_at: None,
        }
    }

    pub fn player(&self) -> Option<PlayerId> {
        match self.occupant {
            Occupant::Player(player) => Some(player),
            _ => None,
        }
    }

    pub fn bot(&self) -> Option<Strength> {
        match self.occupant {
            Occupant::Bot(strength) => Some(strength),
            _ => None,
        }
    }
}
