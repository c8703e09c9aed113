//! What a leaderboard measures and shows.

use super::{
    ids::{LeaderboardId, LevelId},
    outcome::{Outcome, Summary},
};
use crate::ui::format;

/// What makes one result better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The quickest win.
    Time,
    Score,
    /// A score that takes the place of the one before, for better or worse.
    Rating,
}

impl Measure {
    /// The result in this measure, if it has one: milliseconds, or the score.
    pub fn of(self, summary: &Summary) -> Option<u32> {
        match self {
            Self::Time => (summary.outcome == Outcome::Won)
                .then(|| summary.time.as_millis().try_into().unwrap_or(u32::MAX)),
            Self::Score | Self::Rating => summary.score,
        }
    }

    /// False for a score of nothing, which is nobody's best or record.
    pub fn is_achievement(self, value: u32) -> bool {
        self != Self::Score || value > 0
    }

    /// Whether the column is the one with the result.
    pub fn is_in(self, column: &Column) -> bool {
        column.title
            == match self {
                Self::Time => "time",
                Self::Score => "score",
                Self::Rating => "rating",
            }
    }

    /// A number that sorts better results first.
    pub fn order(self, value: u32) -> u32 {
        match self {
            Self::Time => value,
            Self::Score | Self::Rating => u32::MAX - value,
        }
    }

    pub fn show(self, value: u32) -> String {
        match self {
            Self::Time => format::time(std::time::Duration::from_millis(value.into())),
            Self::Score | Self::Rating => format::count(value),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Leaderboard {
    pub id: LeaderboardId,
    pub title: String,
    pub measure: Measure,
    /// What follows rank and name.
    pub columns: &'static [Column],
    /// Shown when browsing the leaderboards; the rest are reached through their level.
    pub listed: bool,
    /// Its game moves by itself, so that pausing would be slow motion.
    pub is_real_time: bool,
}

#[derive(Debug)]
pub struct Column {
    pub title: &'static str,
    pub show: fn(&LevelId, &Summary) -> String,
}

impl Column {
    pub const TIME: Self = Self { title: "time", show: |_, game| format::time(game.time) };
    pub const MOVES: Self = Self { title: "moves", show: |_, game| format::count(game.moves) };
    pub const SCORE: Self =
        Self { title: "score", show: |_, game| format::count(game.score.unwrap_or_default()) };
}

impl Leaderboard {
    /// A listed one, for a game that waits for its player.
    pub fn new(id: &str, title: &str, measure: Measure, columns: &'static [Column]) -> Self {
        let id = LeaderboardId(id.into());
        Self { id, title: title.into(), measure, columns, listed: true, is_real_time: false }
    }

    /// Of the players' ratings.
    pub fn rated(id: &str, title: &str) -> Self {
        const COLUMNS: &[Column] = &[Column { title: "rating", ..Column::SCORE }];
        Self::new(id, title, Measure::Rating, COLUMNS)
    }
}
