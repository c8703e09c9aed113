//! A finished game, at any point of its log.

use std::time::Duration;

use crate::{
    games::{Entry, Game, Level, Refusal},
    sound::Cue,
};

pub struct Replay {
    pub level: Level,
    pub game: Box<dyn Game>,
    log: Vec<Entry>,
    applied: usize,
}

impl Replay {
    /// Checks the whole log first, so that seeking cannot fail.
    pub fn new(level: Level, log: Vec<Entry>) -> Result<Self, Refusal> {
        let mut trial = (level.start)();
        log.iter().try_for_each(|entry| trial.apply(&entry.what).map(drop))?;
        Ok(Self { game: (level.start)(), level, log, applied: 0 })
    }

    pub fn length(&self) -> Duration {
        self.log.last().map_or(Duration::ZERO, |entry| entry.at)
    }

    /// When the latest move shown was made.
    pub fn latest(&self) -> Duration {
        self.log[..self.applied].last().map_or(Duration::ZERO, |entry| entry.at)
    }

    pub fn next(&self) -> Option<Duration> {
        self.log.get(self.applied).map(|entry| entry.at)
    }

    /// Shows the game as it was at that time.
    pub fn seek(&mut self, time: Duration) -> Option<Cue> {
        self.show(self.log.partition_point(|entry| entry.at <= time))
    }

    pub fn step(&mut self, moves: isize) -> Option<Cue> {
        self.show(self.applied.saturating_add_signed(moves).min(self.log.len()))
    }

    fn show(&mut self, count: usize) -> Option<Cue> {
        if count < self.applied {
            (self.game, self.applied) = ((self.level.start)(), 0);
        }
        let entries = &self.log[std::mem::replace(&mut self.applied, count)..count];
        entries.iter().filter_map(|entry| self.game.apply(&entry.what).ok()?).max()
    }
}
