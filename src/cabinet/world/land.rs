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

    /// Of a region and a margin round it, in reading order. `None` where the chunk is not here.
    pub fn plots(&self, region: Region, margin: u8) -> Vec<Option<Plot>> {
        const SIDE: i32 = ChunkId::SIDE;
        let margin = i32::from(margin);
        let columns =
            region.corner.x() - margin..region.corner.x() + i32::from(region.width) + margin;
        let rows =
            region.corner.y() - margin..region.corner.y() + i32::from(region.height) + margin;
        let mut plots = Vec::with_capacity(columns.len() * rows.len());
        for y in rows {
            let mut x = columns.start;
            while x < columns.end {
                let length = (SIDE - x.rem_euclid(SIDE)).min(columns.end - x);
                let first = (y.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE)) as usize;
                match self.chunk(ChunkId { x: x.div_euclid(SIDE), y: y.div_euclid(SIDE) }) {
                    Some(chunk) => plots.extend(
                        chunk.plots()[first..][..length as usize].iter().copied().map(Some),
                    ),
                    None => plots.resize(plots.len() + length as usize, None),
                }
                x += length;
            }
        }
        plots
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
