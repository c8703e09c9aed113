//! A match's clocks and deadlines.

use std::time::Duration;

use jiff::Timestamp;

use super::{
    act::{Act, MOST_LAG},
    state::{Match, MatchPhase},
    terms::Pace,
    time::MatchTime,
    verdict::{Cause, Verdict},
};
use crate::cabinet::Seat;

/// A live clock does not run for a side's first move, which has this long instead.
const FIRST_MOVE: Duration = Duration::from_secs(60);
/// For a match that was called off, and one against the bot in which the player never moved.
const KEPT_FOR: Duration = Duration::from_hours(24);

impl Match {
    /// What is left for the move, or for somebody to accept.
    pub fn time_to_act(&self, now: Timestamp) -> Option<Duration> {
        match self.phase {
            MatchPhase::Waiting => Some(self.origin.patience().saturating_sub(self.elapsed(now))),
            MatchPhase::Playing => self.time_left(self.turn, now),
            MatchPhase::Over(_) => None,
        }
    }

    pub(super) fn elapsed(&self, now: Timestamp) -> Duration {
        // Another node's clock may be a little ahead.
        now.duration_since(self.since).try_into().unwrap_or_default()
    }

    /// Whether the seat is using its time up. The bot never is.
    pub fn is_on_the_clock(&self, seat: Seat) -> bool {
        let is_timed = match self.pace {
            Pace::Untimed => false,
            Pace::Live(_) => self.has_moved(seat),
            Pace::Correspondence => true,
        };
        is_timed && self.awaits(seat) && self.side(seat).bot().is_none()
    }

    /// `None` if the seat has no clock to show.
    pub fn time_left(&self, seat: Seat, now: Timestamp) -> Option<Duration> {
        let is_running = self.is_on_the_clock(seat);
        let allowed = match self.pace {
            Pace::Live(_) if self.side(seat).bot().is_none() => self.side(seat).time_left,
            Pace::Correspondence if is_running => Pace::A_MOVE,
            _ => return None,
        };
        Some(if is_running { allowed.saturating_sub(self.elapsed(now)) } else { allowed })
    }

    /// When time alone ends the match, or one that was called off is forgotten.
    pub fn deadline(&self) -> Option<Timestamp> {
        // Allows for a move that is still on its way when the clock runs out.
        self.deadline_with(MOST_LAG)
    }

    /// As the clock shows it. Scripts are given this one, and the store's index has it.
    pub fn shown_deadline(&self) -> Option<Timestamp> {
        self.deadline_with(Duration::ZERO)
    }

    fn deadline_with(&self, lag: Duration) -> Option<Timestamp> {
        let is_untouched = |seat| self.side(seat).bot().is_some() || !self.has_moved(seat);
        let allowed = match self.phase {
            MatchPhase::Over(verdict) => verdict.is_called_off().then_some(KEPT_FOR)?,
            MatchPhase::Waiting => self.origin.patience(),
            MatchPhase::Playing if self.is_on_live_clock(self.turn) => {
                self.side(self.turn).time_left + lag
            }
            MatchPhase::Playing if self.is_on_the_clock(self.turn) => Pace::A_MOVE,
            MatchPhase::Playing if self.bot().is_none() => FIRST_MOVE,
            MatchPhase::Playing => Seat::BOTH.into_iter().all(is_untouched).then_some(KEPT_FOR)?,
        };
        self.since.checked_add(allowed).ok()
    }

    fn is_on_live_clock(&self, seat: Seat) -> bool {
        self.pace.clock().is_some() && self.is_on_the_clock(seat)
    }

    /// Whether its deadline has passed.
    pub fn is_overdue(&self, now: Timestamp) -> bool {
        self.deadline().is_some_and(|deadline| deadline <= now)
    }

    /// Ends the match if its time is up.
    pub fn expire(&mut self, time: MatchTime) {
        if self.is_overdue(time.now) {
            self.run_out(time);
        }
    }

    /// Like `expire`, just before an act. A move is allowed only its own link's lag.
    pub fn expire_before(&mut self, seat: Seat, act: &Act, time: MatchTime) {
        let lag = if seat == self.turn { act.credit() } else { MOST_LAG };
        if self.deadline_with(lag).is_some_and(|deadline| deadline <= time.now) {
            self.run_out(time);
        }
    }

    fn run_out(&mut self, time: MatchTime) {
        if self.is_over() {
            return;
        }
        let is_excused = self.deadline().is_some_and(|deadline| time.excuses(deadline));
        let verdict = if self.phase == MatchPhase::Waiting {
            Verdict::called_off(Cause::Expiry)
        } else if !self.is_on_the_clock(self.turn) {
            Verdict::called_off(Cause::NoFirstMove)
        } else if is_excused && self.pace != Pace::Correspondence {
            Verdict::called_off(Cause::Outage)
        } else {
            self.forfeit(Cause::Time)
        };
        self.end(verdict, time.now);
    }

    /// The verdict if the seat to move forfeits.
    pub(super) fn forfeit(&self, cause: Cause) -> Verdict {
        match self.game() {
            Ok(game) => Verdict::forfeit_of(self.turn, cause, &*game),
            Err(_) => Verdict::loss_of(self.turn, cause),
        }
    }

    pub(super) fn charge_clock(&mut self, seat: Seat, spent: Duration, increment: Duration) {
        if self.is_on_live_clock(seat) {
            let left = self.side(seat).time_left.saturating_sub(spent);
            self.side_mut(seat).time_left = left + increment;
        }
    }
}
