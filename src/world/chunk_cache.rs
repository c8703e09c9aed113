//! The chunks that are in memory: those in somebody's view, and those that were needed lately.

use std::time::Instant;

use rustc_hash::FxHashMap;

use crate::cabinet::world::{Chunk, ChunkId, Land, Region};

#[derive(Default)]
pub struct ChunkCache {
    pub land: Land,
    used_at: FxHashMap<ChunkId, Instant>,
    /// How often chunks have been let go. What was read from the store before may be out of date.
    pub sweeps: u64,
}

impl ChunkCache {
    /// Counts the region's chunks as used, and gives those that are not here.
    pub fn touch(&mut self, region: Region, now: Instant) -> Vec<ChunkId> {
        let mut missing = Vec::new();
        for id in region.chunks() {
            match self.used_at.get_mut(&id) {
                Some(used_at) => *used_at = now,
                None => missing.push(id),
            }
        }
        missing
    }

    /// One that is here already is ahead of the store's.
    pub fn add(&mut self, id: ChunkId, stored: Chunk, now: Instant) {
        if self.used_at.insert(id, now).is_none() {
            self.land.insert(id, stored);
        }
    }

    /// Lets go of the chunks that are neither in view nor were used since a moment at which all was saved.
    pub fn sweep(&mut self, before: Instant, is_in_view: impl Fn(ChunkId) -> bool) {
        let count = self.used_at.len();
        for (id, _) in self.used_at.extract_if(|&id, used_at| *used_at < before && !is_in_view(id))
        {
            self.land.remove(id);
        }
        self.sweeps += u64::from(self.used_at.len() < count);
    }
}
