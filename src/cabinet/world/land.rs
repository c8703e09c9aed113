//! What everybody can see of a world. It holds no secret, so any part of it may go to any viewer.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::geometry::{ChunkId, Point, Region};

/// What a cell shows, as a number that means something to its game only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plot(pub u8);

impl Plot {
    pub const UNTOUCHED: Self = Self(0);

    pub fn is_cleared(self) -> bool {
        self != Self::UNTOUCHED
    }
}

/// Its copies share their cells until one of them is changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk(Arc<[Plot; ChunkId::CELLS]>);

impl Chunk {
    pub fn untouched() -> Self {
        static UNTOUCHED: LazyLock<Chunk> =
            LazyLock::new(|| Chunk(Arc::new([Plot::UNTOUCHED; ChunkId::CELLS])));
        UNTOUCHED.clone()
    }

    /// In reading order.
    pub fn plots(&self) -> &[Plot; ChunkId::CELLS] {
        &self.0
    }

    pub fn plots_mut(&mut self) -> &mut [Plot; ChunkId::CELLS] {
        Arc::make_mut(&mut self.0)
    }
}

/// Some chunks of a world.
#[derive(Clone, Debug, Default)]
pub struct Land(FxHashMap<ChunkId, Chunk>);

impl Land {
    pub fn chunk(&self, id: ChunkId) -> Option<&Chunk> {
        self.0.get(&id)
    }

    pub fn chunks(&self) -> impl Iterator<Item = (ChunkId, &Chunk)> {
        self.0.iter().map(|(&id, chunk)| (id, chunk))
    }

    /// Untouched, if its chunk is not here.
    pub fn plot(&self, point: Point) -> Plot {
        self.chunk(point.chunk()).map_or(Plot::UNTOUCHED, |chunk| chunk.plots()[point.index()])
    }

    pub fn set(&mut self, point: Point, plot: Plot) {
        let chunk = self.0.entry(point.chunk()).or_insert_with(Chunk::untouched);
        chunk.plots_mut()[point.index()] = plot;
    }

    pub fn insert(&mut self, id: ChunkId, chunk: Chunk) {
        self.0.insert(id, chunk);
    }

    pub fn remove(&mut self, id: ChunkId) {
        self.0.remove(&id);
    }

    /// The chunks that a region touches, as they are now.
    pub fn part(&self, region: Region) -> Self {
        Self(region.chunks().filter_map(|id| Some((id, self.chunk(id)?.clone()))).collect())
    }
}
