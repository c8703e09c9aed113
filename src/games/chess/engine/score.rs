//! The scale on which positions are judged.

/// In hundredths of a pawn, for the side to move.
pub type Score = i32;

pub const DRAW: Score = 0;
/// A mate scores this, less the plies that lead to it.
pub const MATE: Score = 30_000;
pub const BEYOND_ALL: Score = 32_000;
/// No search goes further from its root.
pub const MOST_PLIES: usize = 96;

pub fn is_mate(score: Score) -> bool {
    score.abs() >= MATE - MOST_PLIES as Score
}

/// Of the side that gives it.
pub fn moves_to_mate(score: Score) -> Option<i32> {
    is_mate(score).then(|| (MATE - score.abs() + 1) / 2)
}
