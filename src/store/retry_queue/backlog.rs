//! The writes that the store has not confirmed yet.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use tokio_util::sync::CancellationToken;

use super::write::{NodeWrite, Slot, Write};
use crate::referee::GameId;

/// The writes that the store has not confirmed, at most one for each slot.
#[derive(Default)]
pub struct Backlog {
    waiting: HashMap<Slot, WaitingWrite>,
    /// Goes up with each change.
    pub revision: u64,
}

struct WaitingWrite {
    write: NodeWrite,
    id: WriteId,
    /// Since when this slot has been waiting.
    since: Instant,
}

/// Tells one write from a later one in the same slot.
#[derive(Clone)]
pub struct WriteId {
    number: u64,
    pub replaced: CancellationToken,
}

impl Backlog {
    pub fn add(&mut self, write: NodeWrite) -> WriteId {
        self.revision += 1;
        let id = WriteId { number: self.revision, replaced: CancellationToken::new() };
        let slot = write.write.slot();
        let mut older = self.take(&slot);
        if let Write::Result(player, game, _) = &*write.write {
            older = self.drop_save(&Slot::Save(player.id, game.level.clone()), game.id).or(older);
        }
        let since = older.unwrap_or_else(Instant::now);
        self.waiting.insert(slot, WaitingWrite { write, id: id.clone(), since });
        id
    }

    /// For a game that is over. Returns since when its save had been waiting.
    pub fn drop_save(&mut self, slot: &Slot, game: GameId) -> Option<Instant> {
        if self.get(slot)?.game() == Some(game) { self.take(slot) } else { None }
    }

    /// Forgets a write that is stored, unless a later one has taken its slot.
    pub fn confirm(&mut self, slot: &Slot, id: &WriteId) {
        if self.waiting.get(slot).is_some_and(|waiting| waiting.id.number == id.number) {
            self.take(slot);
        }
    }

    fn take(&mut self, slot: &Slot) -> Option<Instant> {
        let waiting = self.waiting.remove(slot)?;
        waiting.id.replaced.cancel();
        self.revision += 1;
        Some(waiting.since)
    }

    pub fn get(&self, slot: &Slot) -> Option<&Write> {
        self.waiting.get(slot).map(|waiting| &*waiting.write.write)
    }

    pub fn writes(&self) -> impl ExactSizeIterator<Item = &Write> {
        self.waiting.values().map(|waiting| &*waiting.write.write)
    }

    pub fn longest_wait(&self) -> Option<Duration> {
        self.waiting.values().map(|waiting| waiting.since.elapsed()).max()
    }

    pub fn in_order(&self) -> Vec<NodeWrite> {
        let mut all: Vec<&WaitingWrite> = self.waiting.values().collect();
        all.sort_by_key(|waiting| waiting.id.number);
        all.into_iter().map(|waiting| waiting.write.clone()).collect()
    }
}
