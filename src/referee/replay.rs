//! A finished game, at any point of its log.

use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use super::reel::Reel;
use crate::{
    cabinet::{Actor, Entry, Game, Level, Refusal, Review, Status},
    sound::Cue,
    support::interrupt,
};

/// The moves from one checkpoint to the next, and so the most that any input has to apply.
pub const MOVES_AT_ONCE: usize = 2048;

/// A finished game's log, which all its viewers share.
pub struct ReplayLog {
    pub level: Level,
    pub entries: Vec<Entry>,
    pub reel: Reel,
    /// Made for the first viewer who wants it.
    review: OnceLock<Option<Review>>,
    /// The game before each `MOVES_AT_ONCE` moves.
    checkpoints: Vec<Box<dyn Game>>,
    /// Where in the log each turn begins: a move, with what chance did in answer.
    turns: Vec<u32>,
}

impl ReplayLog {
    /// Checks the whole log, so that seeking cannot fail. This is work for the pool.
    pub fn new(level: Level, entries: Vec<Entry>) -> Result<Self, Refusal> {
        let mut game = (level.start)();
        let mut checkpoints = Vec::new();
        for moves in entries.chunks(MOVES_AT_ONCE) {
            if interrupt::should_stop() {
                return Err(Refusal::new("Nobody is waiting for this replay."));
            }
            checkpoints.push(game.copy());
            for entry in moves {
                game.redo(entry)?;
            }
        }
        let is_turn = |entry: &Entry| game.author(entry) != Actor::Chance;
        let turns = (0..)
            .zip(&entries)
            .filter(|(_, entry)| is_turn(entry))
            .map(|(index, _)| index)
            .collect();
        let (opening, moves) = entries.split_at(opening_length(&level, &entries));
        let reel = Reel::of(&level, opening, moves);
        Ok(Self { level, entries, reel, review: OnceLock::new(), checkpoints, turns })
    }

    /// `None` if the game has none. This is work for the pool too.
    pub fn review(&self) -> Option<Review> {
        if let Some(known) = self.review.get() {
            return known.clone();
        }
        let review = self.level.review.as_ref().map(|review| review(&self.entries));
        if !interrupt::should_stop() {
            self.review.set(review.clone()).ok();
        }
        review
    }
}

/// How many moves set the game up. A deal that is made round a first click is that click, and is not
/// among them.
fn opening_length(level: &Level, entries: &[Entry]) -> usize {
    let mut game = (level.start)();
    let sets_up = |entry: &&Entry| {
        let is_dealt = game.author(entry) == Actor::Chance && game.redo(entry).is_ok();
        is_dealt && (level.is_puzzle() || game.status() == Status::Ready)
    };
    entries.iter().take_while(sets_up).count()
}

pub struct Replay {
    pub log: Arc<ReplayLog>,
    pub game: Box<dyn Game>,
    applied: usize,
}

impl Replay {
    pub fn new(log: Arc<ReplayLog>) -> Self {
        Self { game: (log.level.start)(), log, applied: 0 }
    }

    pub fn length(&self) -> Duration {
        self.log.entries.last().map_or(Duration::ZERO, |entry| entry.at)
    }

    /// When the latest move shown was made.
    pub fn latest(&self) -> Duration {
        self.log.entries[..self.applied].last().map_or(Duration::ZERO, |entry| entry.at)
    }

    pub fn next(&self) -> Option<Duration> {
        self.log.entries.get(self.applied).map(|entry| entry.at)
    }

    /// Shows the game as it was at that time.
    pub fn seek(&mut self, time: Duration) -> Option<Cue> {
        self.show(self.log.entries.partition_point(|entry| entry.at <= time))
    }

    pub fn step(&mut self, moves: isize) -> Option<Cue> {
        self.show(self.applied.saturating_add_signed(moves))
    }

    /// How many moves of the log are shown.
    pub fn shown(&self) -> usize {
        self.applied
    }

    /// How many turns are shown.
    pub fn turn(&self) -> usize {
        self.log.turns.partition_point(|&start| (start as usize) < self.applied)
    }

    /// Shows the game after so many turns.
    pub fn seek_turn(&mut self, turn: usize) {
        self.show(self.log.turns.get(turn).map_or(self.log.entries.len(), |&start| start as usize));
    }

    /// Shows the game after so many moves of the log.
    pub fn show(&mut self, count: usize) -> Option<Cue> {
        let count = count.min(self.log.entries.len());
        if count < self.applied || count - self.applied > MOVES_AT_ONCE {
            let checkpoint = count.saturating_sub(1) / MOVES_AT_ONCE;
            self.game = self.log.checkpoints.get(checkpoint)?.copy();
            self.applied = checkpoint * MOVES_AT_ONCE;
        }
        let entries = &self.log.entries[self.applied..count];
        self.applied = count;
        entries.iter().filter_map(|entry| self.game.redo(entry).ok()?).max()
    }
}
