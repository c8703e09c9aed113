//! Keeps a slow link from costing a real-time game: by its loss, or by what the timer settles while
//! the player can do nothing.

use std::time::{Duration, Instant};

use super::{
    link::LinkWatch,
    play::{Checkpoint, Play},
};
use crate::cabinet::{Move, Outcome, Status};

const PING_WITH_BEATS_EVERY: Duration = Duration::from_millis(250);
/// A key shows that the link works, so this only keeps the point to go back to recent. A quick
/// player may never let a beat come.
const PING_WITH_KEYS_EVERY: Duration = Duration::from_secs(1);
/// A timeout waits for the link's round trip, so that a player has all the time that the rules give.
/// A client could answer late on purpose, so it waits no longer than this.
const LONGEST_GRACE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct StallGuard {
    link: LinkWatch,
    wants_ping: bool,
    /// Of the timeout that is due.
    grace_ends_at: Option<Instant>,
    /// A beat that loses the game, held back until the client shows that its link was not stalled.
    fatal_beat: Option<Move>,
    /// The game as it was when an ESC came that is still in doubt.
    before_escape: Option<Checkpoint>,
}

/// What the game is to do next.
pub enum NextBeat {
    Wait,
    /// The timer makes this move.
    Play(Move),
    /// The game has to go back and pause.
    Stalled,
}

impl StallGuard {
    /// True once for each ping that has to be sent.
    pub fn take_ping(&mut self) -> bool {
        std::mem::take(&mut self.wants_ping)
    }

    /// While it does, the game takes no moves.
    pub fn holds_a_loss(&self) -> bool {
        self.fatal_beat.is_some()
    }

    /// How much of the log may be saved, if not all.
    pub fn safe_length(&self) -> Option<usize> {
        self.link.safe_point().map(Checkpoint::length)
    }

    pub fn wake_at(&self, play: &Play) -> Option<Instant> {
        let beat = play.next_beat().filter(|_| !self.holds_a_loss());
        beat.into_iter().chain(self.silent_at(play)).min()
    }

    fn silent_at(&self, play: &Play) -> Option<Instant> {
        self.link.silent_at().filter(|_| play.is_running())
    }

    fn has_stall_done_harm(&self, play: &Play, now: Instant) -> bool {
        let has_timed_out =
            |safe: &Checkpoint| safe.conduct().timeouts < play.game.conduct().timeouts;
        let is_costly = self.holds_a_loss() || self.link.safe_point().is_some_and(has_timed_out);
        play.is_running() && is_costly && self.link.has_stalled(now)
    }

    /// When `wake_at` has come.
    pub fn wake(&mut self, play: &mut Play, now: Instant) -> NextBeat {
        if self.silent_at(play).is_some_and(|silent| silent <= now) {
            return NextBeat::Stalled;
        }
        if self.holds_a_loss() {
            return NextBeat::Wait;
        }
        let Some(what) = play.beat(now) else { return NextBeat::Wait };
        let after = play.after_beat(&what, now);
        if after.conduct().timeouts > play.game.conduct().timeouts {
            let end =
                *self.grace_ends_at.get_or_insert(now + self.link.round_trip().min(LONGEST_GRACE));
            if now < end {
                play.postpone_beat(end);
                return NextBeat::Wait;
            }
        }
        self.grace_ends_at = None;
        let is_fatal = !self.link.is_mute() && after.status() == Status::Over(Outcome::Lost);
        if is_fatal || self.link.is_due(PING_WITH_BEATS_EVERY, now) {
            self.wants_ping |= self.link.ask(play, now);
        }
        if is_fatal {
            self.fatal_beat = Some(what);
            return NextBeat::Wait;
        }
        NextBeat::Play(what)
    }

    /// After a move of the player's.
    pub fn note_key(&mut self, play: &Play, now: Instant) {
        if play.next_beat() > Some(now) {
            self.grace_ends_at = None;
        }
        if play.is_running() && self.link.is_due(PING_WITH_KEYS_EVERY, now) {
            self.wants_ping |= self.link.ask(play, now);
        }
    }

    pub fn note_answer(&mut self, play: &Play, took: Duration, now: Instant) -> NextBeat {
        self.link.note_answer(took, now);
        if self.has_stall_done_harm(play, now) {
            return NextBeat::Stalled;
        }
        let released = self.fatal_beat.take_if(|_| self.before_escape.is_none());
        released.map_or(NextBeat::Wait, NextBeat::Play)
    }

    /// The game cannot wait for the verdict on an ESC, or that would be slow motion. It goes on,
    /// short of being lost, and `leave` takes it back if the key was Esc.
    pub fn follow_escape(&mut self, play: &Play, is_in_doubt: bool, now: Instant) {
        let is_at_stake = is_in_doubt && play.is_running();
        self.before_escape = is_at_stake.then(|| play.checkpoint(now));
        self.wants_ping |= !is_at_stake && self.holds_a_loss();
    }

    pub fn leave(&mut self, play: &mut Play, now: Instant) {
        let before = self.before_escape.take();
        if let Some(before) = before.filter(|_| play.is_running() && !self.link.has_stalled(now)) {
            self.pause(play, now);
            play.rewind(before, now);
        }
    }

    /// After a stall, at the last point that the player saw.
    pub fn pause(&mut self, play: &mut Play, now: Instant) {
        self.grace_ends_at = None;
        let has_stalled = self.link.has_stalled(now);
        let was_dying = self.fatal_beat.take().is_some();
        match self.link.stop(now) {
            Some(seen) if (has_stalled || was_dying) && play.is_running() => play.rewind(seen, now),
            _ => play.pause(now),
        }
    }
}
