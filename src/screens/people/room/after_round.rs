//! Which page a member is shown between the end of one round and the next.

use std::time::{Duration, Instant};

use crate::ui::Canvas;

/// The last racer gets to see their own finish.
const BOARD_BEFORE_PODIUM: Duration = Duration::from_secs(2);

/// What is on show when a round is over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AfterRound {
    /// No round has been seen to end.
    Unsettled,
    Board,
    /// From this moment on, and the board until then.
    Podium(Instant),
    /// The podium's side, in a window that has no room for both.
    Tally,
}

impl AfterRound {
    /// For how long the podium has been on show, if it is.
    pub fn podium_age(self, now: Instant) -> Option<Duration> {
        match self {
            Self::Podium(from) => now.checked_duration_since(from),
            _ => None,
        }
    }

    /// Where the key that turns the pages leads.
    pub fn next(self, now: Instant) -> Self {
        match self {
            Self::Tally => Self::Board,
            _ if self.podium_age(now).is_some() => Self::Tally,
            _ => Self::Podium(now),
        }
    }

    /// Without pixels the board stays until the podium is asked for, since scripts read it there.
    pub fn schedule_podium(&mut self, canvas: &mut Canvas, has_board: bool, now: Instant) {
        *self = match *self {
            Self::Unsettled | Self::Board if !has_board => Self::Podium(now),
            Self::Unsettled if canvas.has_pixels => Self::Podium(now + BOARD_BEFORE_PODIUM),
            Self::Unsettled => Self::Board,
            settled => settled,
        };
        if let Self::Podium(from) = *self
            && now < from
        {
            canvas.stale_in(from - now);
        }
    }
}
