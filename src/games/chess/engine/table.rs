//! What the search has found of positions that it may meet again.

use cozy_chess::Move;

use super::score::{Score, is_mate};

/// Two megabytes.
const MOST_SLOTS: u64 = 1 << 17;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy)]
pub struct Finding {
    pub best: Option<Move>,
    pub score: Score,
    pub depth: i32,
    pub bound: Bound,
}

impl Finding {
    /// Whether it answers a search with this window.
    pub fn settles(&self, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::Exact => true,
            Bound::AtLeast => self.score >= beta,
            Bound::AtMost => self.score <= alpha,
        }
    }
}

#[derive(Clone, Copy)]
struct Slot {
    hash: u64,
    best: Option<Move>,
    score: i16,
    depth: i8,
    bound: Bound,
}

pub struct Table(Vec<Option<Slot>>);

impl Table {
    pub fn for_nodes(nodes: u64) -> Self {
        Self(vec![None; nodes.clamp(1, MOST_SLOTS).next_power_of_two() as usize])
    }

    fn index(&self, hash: u64) -> usize {
        hash as usize & (self.0.len() - 1)
    }

    pub fn get(&self, hash: u64, ply: usize) -> Option<Finding> {
        let slot = self.0[self.index(hash)].filter(|slot| slot.hash == hash)?;
        let score = with_mate_nearer(slot.score.into(), -(ply as Score));
        Some(Finding { best: slot.best, score, depth: slot.depth.into(), bound: slot.bound })
    }

    pub fn put(&mut self, hash: u64, ply: usize, finding: Finding) {
        let Finding { best, score, depth, bound } = finding;
        let score = with_mate_nearer(score, ply as Score) as i16;
        let index = self.index(hash);
        self.0[index] = Some(Slot { hash, best, score, depth: depth as i8, bound });
    }
}

/// The table counts a mate's plies from its position, and the search from its root.
fn with_mate_nearer(score: Score, plies: Score) -> Score {
    if is_mate(score) { score + plies * score.signum() } else { score }
}
