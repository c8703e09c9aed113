//! When a game for one is next saved, and how much of it the store has.

use std::time::Instant;

use crate::{
    referee::Play,
    screens::screen::Context,
    store::{Lease, Progress},
};

pub struct Autosave {
    pub lease: Lease,
    /// How much of the log the store has; `None` if it has no save of this game.
    saved: Option<usize>,
    due: Option<Instant>,
}

impl Autosave {
    pub fn new(play: &Play, lease: Lease) -> Self {
        Self { lease, saved: None, due: play.first_save_at() }
    }

    pub fn resumed(play: &Play, lease: Lease) -> Self {
        Self { lease, saved: Some(play.log().len()), due: None }
    }

    pub fn has_save(&self) -> bool {
        self.saved.is_some()
    }

    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    pub fn save_soon(&mut self, now: Instant) {
        self.due.get_or_insert(now + Play::SAVE_DELAY);
    }

    pub fn save_at_once(&mut self, now: Instant) {
        self.due = Some(now);
    }

    /// The next save carries the whole log.
    pub fn retry_soon(&mut self, now: Instant) {
        if let Some(saved) = &mut self.saved {
            *saved = 0;
        }
        self.save_soon(now);
    }

    /// The next save carries the whole log, as the first did.
    pub fn forget_save(&mut self) {
        self.saved = None;
    }

    /// What the store lacks of the log's first `length` entries, if the game is worth saving.
    pub fn take_progress(
        &mut self,
        play: &Play,
        length: usize,
        is_open: bool,
        cx: &Context,
    ) -> Option<Progress> {
        self.due = None;
        if !play.is_worth_saving(cx.visitor.is_enrolled) {
            return None;
        }
        // While the store is away an earlier save may be lost, so each carries the whole log.
        let from = if cx.is_unsaved { 0 } else { self.saved.unwrap_or(0).min(length) };
        self.saved = Some(length);
        Some(Progress {
            save: play.save(cx.now),
            from,
            entries: play.log()[from..length].to_vec(),
            is_open,
            lease: self.lease,
        })
    }
}
