//! When a game for one is next saved, and how much of it the store has.

use std::time::Instant;

use super::{lease::Lease, payloads::Progress};
use crate::referee::Play;

pub struct Autosave {
    pub lease: Lease,
    /// How much of the log the store has; `None` if it has no save of this game.
    saved: Option<usize>,
    due: Option<Instant>,
    /// When the latest save was made or loaded.
    saved_at: Option<Instant>,
}

impl Autosave {
    pub fn new(play: &Play, lease: Lease) -> Self {
        Self { lease, saved: None, due: play.first_save_at(), saved_at: None }
    }

    pub fn resumed(play: &Play, lease: Lease) -> Self {
        Self { lease, saved: Some(play.log().len()), due: None, saved_at: Some(Instant::now()) }
    }

    pub fn has_save(&self) -> bool {
        self.saved.is_some()
    }

    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    /// A move after a quiet spell is saved at once, and later ones together. A new game's first move
    /// waits too, since many games end within a second.
    pub fn save_soon(&mut self, now: Instant) {
        self.due.get_or_insert(self.saved_at.unwrap_or(now) + Play::SAVE_DELAY);
    }

    pub fn save_at_once(&mut self, now: Instant) {
        self.due = Some(now);
    }

    pub fn cancel(&mut self) {
        self.due = None;
    }

    /// With the next save, for when an earlier one may have been lost.
    pub fn resend_whole_log(&mut self) {
        self.saved = self.saved.and(Some(0));
    }

    /// After a save that has failed.
    pub fn retry_soon(&mut self, now: Instant) {
        self.resend_whole_log();
        self.saved_at = None;
        self.save_soon(now);
    }

    /// The store has no save of this game after all.
    pub fn forget_save(&mut self) {
        self.saved = None;
    }

    /// What the store lacks of the log's first `length` entries.
    pub fn take_progress(&mut self, play: &Play, length: usize, now: Instant) -> Progress {
        let from = self.saved.unwrap_or(0).min(length);
        self.due = None;
        self.saved = Some(length);
        self.saved_at = Some(now);
        let entries = play.log()[from..length].to_vec();
        Progress { save: play.save(now), from, entries, is_open: true, lease: self.lease }
    }
}

#[cfg(test)]
mod tests {
    use jiff::Timestamp;

    use super::*;
    use crate::games::catalogue;

    #[test]
    fn no_move_waits_longer_than_the_delay_and_no_two_saves_are_closer() {
        let play = Play::new(catalogue::LEVELS[0].clone());
        let mut autosave = Autosave::new(&play, Lease::Unclaimed(Timestamp::now()));
        let start = Instant::now();
        let at = |delays: f64| start + Play::SAVE_DELAY.mul_f64(delays);
        for (moved, saved) in [(0.0, 1.0), (1.5, 2.0), (5.0, 5.0), (5.25, 6.0)] {
            autosave.save_soon(at(moved));
            assert_eq!(autosave.due().map(|due| due.max(at(moved))), Some(at(saved)));
            autosave.take_progress(&play, 0, at(saved));
        }
        autosave.retry_soon(at(9.0));
        assert_eq!(autosave.due(), Some(at(10.0)));
    }
}
