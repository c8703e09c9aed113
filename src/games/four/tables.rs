//! What all games' searches share, made on first use: an opening book, and a memo of what has been
//! proved so far.

use std::sync::{
    LazyLock,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use connect_four_ai::OpeningBook;

use super::{bits::RackBits, score::ScoreRange};

/// The book has every position with at most so many discs.
const BOOK_DISCS: usize = 8;

/// The crate gives its book out only inside a solver, whose own table is freed at once.
static BOOK: LazyLock<OpeningBook> =
    LazyLock::new(|| connect_four_ai::Solver::new().opening_book.unwrap_or_default());

/// The one memo of the process.
pub static MEMO: LazyLock<ScoreMemo> = LazyLock::new(ScoreMemo::new);

/// The exact score of an early position.
pub fn book_score(bits: RackBits) -> Option<i8> {
    if bits.played() > BOOK_DISCS {
        return None;
    }
    BOOK.map.get(&bits.key()).copied()
}

/// A key, its range and the effort behind it. It is one word, so threads need no lock, and it holds
/// the whole key, so one position is never taken for another.
#[derive(Clone, Copy)]
struct MemoEntry(u64);

impl MemoEntry {
    /// Makes a score fit six unsigned bits.
    const BIAS: i8 = 32;

    fn new(key: u64, range: ScoreRange, nodes: u64) -> Self {
        let effort = u64::from(nodes.max(1).ilog2() / 2).min(7);
        let least = (range.least + Self::BIAS) as u64;
        let most = (range.most + Self::BIAS) as u64;
        Self((key << 15) | (least << 9) | (most << 3) | effort)
    }

    fn key(self) -> u64 {
        self.0 >> 15
    }

    fn range(self) -> ScoreRange {
        let score = |shift: u32| ((self.0 >> shift) & 0b11_1111) as i8 - Self::BIAS;
        ScoreRange { least: score(9), most: score(3) }
    }

    fn effort(self) -> u64 {
        self.0 & 0b111
    }
}

/// Each key has two slots: one for the costliest proof, and one for the latest. An entry is true of
/// its position in any game, so the memo is never cleared.
pub struct ScoreMemo(Box<[[AtomicU64; 2]]>);

impl ScoreMemo {
    /// Makes 4 MiB.
    const INDEX_BITS: u32 = 18;

    fn new() -> Self {
        Self((0..1 << Self::INDEX_BITS).map(|_| Default::default()).collect())
    }

    fn places(&self, key: u64) -> &[AtomicU64; 2] {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        &self.0[(key.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - Self::INDEX_BITS)) as usize]
    }

    /// Not for the empty board, whose key is that of an unused place.
    pub fn get(&self, key: u64) -> ScoreRange {
        let mut range = ScoreRange::UNKNOWN;
        for place in self.places(key) {
            let entry = MemoEntry(place.load(Relaxed));
            if entry.key() == key {
                range = range.and(entry.range());
            }
        }
        range
    }

    /// `nodes` is what the proof took.
    pub fn put(&self, key: u64, range: ScoreRange, nodes: u64) {
        let [dear, recent] = self.places(key);
        let entry = MemoEntry::new(key, range, nodes);
        let held = MemoEntry(dear.load(Relaxed));
        let place = if entry.effort() >= held.effort() { dear } else { recent };
        place.store(entry.0, Relaxed);
    }
}
