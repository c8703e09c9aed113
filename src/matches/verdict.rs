//! How a match ended.

use crate::cabinet::{Outcome, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The first seat's. `Abandoned` if the match was called off, which leaves no result.
    pub outcome: Outcome,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// By the game's own rules.
    Play,
    Resignation,
    Time,
    Agreement,
    /// Withdrawn or declined before it began.
    Withdrawal,
    /// Nobody accepted it in time.
    Expiry,
    NoFirstMove,
    /// A live clock ran out while the arcade was down.
    Outage,
}

impl Verdict {
    pub fn loss_of(seat: Seat, cause: Cause) -> Self {
        Self { outcome: Outcome::Lost.for_seat(seat), cause }
    }

    pub fn called_off(cause: Cause) -> Self {
        Self { outcome: Outcome::Abandoned, cause }
    }

    pub fn is_called_off(self) -> bool {
        self.outcome == Outcome::Abandoned
    }

    pub fn winner(self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.outcome.for_seat(seat) == Outcome::Won)
    }
}
