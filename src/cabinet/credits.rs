//! What a file for other programs says of a finished game, besides its moves.

use jiff::Timestamp;

use super::{outcome::Outcome, time_control::TimeControl};

#[derive(Clone, Debug)]
pub struct Credits {
    pub id: String,
    /// What the arcade is called.
    pub site: String,
    /// By seat. A game for one has one.
    pub players: Vec<CreditedPlayer>,
    /// `None` unless it was a live match.
    pub clock: Option<TimeControl>,
    pub ended_at: Timestamp,
    /// The first seat's.
    pub outcome: Outcome,
    /// Given if a clock or an absence ended it.
    pub forfeit: Option<Forfeit>,
}

#[derive(Clone, Debug)]
pub struct CreditedPlayer {
    pub name: String,
    /// Before a rated match.
    pub rating: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeit {
    Time,
    Absence,
}
