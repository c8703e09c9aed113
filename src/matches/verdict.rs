//! How a match ended.

use crate::cabinet::{Forfeit, Game, Outcome, Seat};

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
    /// A player left, and the other claimed the match.
    Absence,
}

impl Cause {
    pub fn forfeit(self) -> Option<Forfeit> {
        match self {
            Self::Time => Some(Forfeit::Time),
            Self::Absence => Some(Forfeit::Absence),
            _ => None,
        }
    }
}

impl Verdict {
    pub fn loss_of(seat: Seat, cause: Cause) -> Self {
        Self { outcome: Outcome::Lost.for_seat(seat), cause }
    }

    /// A loss, unless the other seat could never have won.
    pub fn forfeit_of(seat: Seat, cause: Cause, game: &dyn Game) -> Self {
        if game.can_win(seat.other()) {
            Self::loss_of(seat, cause)
        } else {
            Self { outcome: Outcome::Drawn, cause }
        }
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
