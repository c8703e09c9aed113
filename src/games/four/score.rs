//! What a position is worth with perfect play, and how much of that is known.
//!
//! A score is 0 for a draw. For a win it is 22 less the discs that the winner will have played, so
//! that a quicker win is worth more, and for a loss it is the negative of that.

use std::{cmp::Ordering, ops::Neg};

use super::bits::CELLS;

/// The score of a win by the move that is made when `played` discs are on the board.
pub fn win_score(played: usize) -> i8 {
    ((CELLS + 1).saturating_sub(played) / 2) as i8
}

/// The least and the most that a score can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoreRange {
    pub least: i8,
    pub most: i8,
}

impl ScoreRange {
    pub const UNKNOWN: Self = Self { least: -21, most: 21 };

    pub const fn exactly(score: i8) -> Self {
        Self { least: score, most: score }
    }

    /// The score, if it is known exactly.
    pub fn exact(self) -> Option<i8> {
        (self.least == self.most).then_some(self.least)
    }

    /// How the score compares with a draw, if that is known.
    pub fn sign(self) -> Option<Ordering> {
        let sign = self.least.cmp(&0);
        (sign == self.most.cmp(&0)).then_some(sign)
    }

    /// What follows from both.
    pub fn and(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.min(other.most) }
    }

    /// How many more discs the winner drops, from a position with `played` discs whose mover has
    /// this score. `None` for a draw, and unless the score is exact.
    pub fn discs_to_win(self, played: usize) -> Option<i8> {
        let score = self.exact().filter(|&score| score != 0)?;
        let winners_turn = if score > 0 { played } else { played + 1 };
        Some(win_score(winners_turn) - score.abs() + 1)
    }
}

/// As the other side has it.
impl Neg for ScoreRange {
    type Output = Self;

    fn neg(self) -> Self {
        Self { least: -self.most, most: -self.least }
    }
}
