//! What a seat can do in a match.

use std::time::Duration;

use super::side::PlayedBy;
use crate::cabinet::Move;

/// The most of its link's delay that a move is not charged for. A client can pretend to be slow, and
/// so gain this much a move.
pub const MOST_LAG: Duration = Duration::from_millis(400);

/// Each is harmless when it is repeated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Act {
    Move {
        /// The length of the log that its player saw.
        after: usize,
        what: Move,
        played_by: PlayedBy,
        /// The round trip to its player, as last measured.
        lag: Duration,
    },
    /// Also withdraws or declines a match that has not begun.
    Resign,
    /// Offers a draw, or accepts the one on offer.
    Draw,
    Rematch,
    /// Goes back to the lobby. That calls off a search, an invitation, or a game against the bot in
    /// which the player has not moved.
    Leave,
    /// The connection has ended.
    Drop,
    /// Ends a match whose other player has been away for longer than its grace.
    Claim,
}

impl Act {
    /// A person's or the bot's, with no lag.
    pub fn moving(after: usize, what: Move) -> Self {
        Self::Move { after, what, played_by: PlayedBy::Person, lag: Duration::ZERO }
    }

    /// The time that it is not charged for.
    pub fn credit(&self) -> Duration {
        match self {
            // The store keeps whole milliseconds.
            Self::Move { lag, .. } => Duration::from_millis(MOST_LAG.min(*lag).as_millis() as u64),
            _ => Duration::ZERO,
        }
    }

    pub fn is_departure(&self) -> bool {
        matches!(self, Self::Leave | Self::Drop)
    }
}
