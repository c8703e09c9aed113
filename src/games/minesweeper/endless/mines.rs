//! Where a world's mines are. Stored worlds depend on this, so it never changes.

use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};
use rustc_hash::FxHashMap;

use crate::cabinet::world::{ChunkId, Point, Region};

/// A cell is a mine if its byte is below this: 46 of 256 are 18%.
const MINE_BELOW: u8 = 46;

/// Each chunk has its own stream of the cipher, so one chunk's mines say nothing about another's.
pub struct Mines<'a> {
    seed: &'a [u8; 32],
    drawn: FxHashMap<ChunkId, Vec<u8>>,
}

impl<'a> Mines<'a> {
    pub fn new(seed: &'a [u8; 32]) -> Self {
        Self { seed, drawn: FxHashMap::default() }
    }

    /// None is at or beside the origin, so that a world begins with an opening.
    pub fn is_mine(&mut self, point: Point) -> bool {
        let chunk = point.chunk();
        let bytes = self.drawn.entry(chunk).or_insert_with(|| draw(self.seed, chunk));
        bytes[point.index()] < MINE_BELOW && !Region::around(Point::ORIGIN, 1).contains(point)
    }

    pub fn number(&mut self, point: Point) -> u8 {
        point.neighbours().filter(|&near| self.is_mine(near)).count() as u8
    }
}

fn draw(seed: &[u8; 32], chunk: ChunkId) -> Vec<u8> {
    let mut rng = ChaCha8Rng::from_seed(*seed);
    rng.set_stream(u64::from(chunk.x as u32) << 32 | u64::from(chunk.y as u32));
    let mut bytes = vec![0; ChunkId::CELLS];
    rng.fill_bytes(&mut bytes);
    bytes
}
