//! Random numbers that stay the same for a seed in every version. `rand` promises that for its
//! named generators, but not for its ranges and shuffles.

use rand::{Rng, RngExt, SeedableRng, rngs::ChaCha8Rng};

use crate::cabinet::Seed;

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: Seed) -> Self {
        Self(ChaCha8Rng::from_seed(seed))
    }

    /// For a tool's `--seed`. Without one, the seed is random.
    pub fn numbered(seed: Option<u64>) -> Self {
        Self(seed.map_or_else(rand::make_rng, ChaCha8Rng::seed_from_u64))
    }

    pub fn drawn_from(rng: &mut dyn Rng) -> Self {
        Self::new(rng.random())
    }

    /// Dice with the same seed, independent of those on any other stream.
    pub fn on_stream(&self, stream: u64) -> Self {
        let mut rng = ChaCha8Rng::from_seed(self.0.get_seed());
        rng.set_stream(stream);
        Self(rng)
    }

    /// A number under `limit`. No number is likelier than another by more than `limit` in 2^64.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.0.next_u64()) * limit as u128) >> u64::BITS) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
