//! A player who leaves a live match has a grace to come back in, and then the other may claim it.

use std::time::Duration;

use jiff::Timestamp;

use super::{state::Match, verdict::Cause};
use crate::{
    cabinet::{Refusal, Seat},
    ui::format,
};

impl Match {
    /// `None` unless it is a live match between people that is going on, at a level that has one.
    pub fn grace(&self) -> Option<Duration> {
        if !self.is_running_live() || self.bot().is_some() {
            return None;
        }
        self.known_level().ok()?.matches?.grace
    }

    /// What is left of the other player's grace, while they are away and their clock runs.
    pub fn time_to_claim(&self, seat: Seat, now: Timestamp) -> Option<Duration> {
        let absent = seat.other();
        let left_at = self.side(absent).left_at.filter(|_| self.is_on_the_clock(absent))?;
        let waited = now.duration_since(left_at.max(self.since)).try_into().unwrap_or_default();
        Some(self.grace()?.saturating_sub(waited))
    }

    pub fn can_claim(&self, seat: Seat, now: Timestamp) -> bool {
        self.time_to_claim(seat, now) == Some(Duration::ZERO)
    }

    /// Notes that the seat's player is here again.
    pub fn attend(&mut self, seat: Seat, now: Timestamp) {
        let was_away = self.side_mut(seat).left_at.take().is_some();
        // A restart drops both players. When one returns, the other's grace starts afresh.
        if was_away && let Some(left_at) = &mut self.side_mut(seat.other()).left_at {
            *left_at = now;
        }
    }

    pub(super) fn note_absence(&mut self, seat: Seat, now: Timestamp) {
        if self.grace().is_some() {
            self.side_mut(seat).left_at.get_or_insert(now);
        }
    }

    pub(super) fn claim(&mut self, seat: Seat, now: Timestamp) -> Result<(), Refusal> {
        match self.time_to_claim(seat, now).filter(|_| self.side(seat).left_at.is_none()) {
            Some(Duration::ZERO) => self.end(self.forfeit(Cause::Absence), now),
            Some(left) => {
                let left = format::time_left(left);
                return Err(Refusal::new(format!("Your opponent has {left} more to come back.")));
            }
            None => return Err(Refusal::new("There is nothing to claim.")),
        }
        Ok(())
    }
}
