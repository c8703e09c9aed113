//! A cabinet's badges. The store awards them when it enters a result.

use std::time::Duration;

use super::{
    leaderboard::Measure,
    level::Level,
    outcome::{Outcome, Summary},
};

#[derive(Clone, Copy, Debug)]
pub struct Badge {
    /// It is stored, so it never changes. It begins with its game's command.
    pub id: &'static str,
    pub title: &'static str,
    /// How to earn it, in the imperative: "Clear an Expert board."
    pub about: &'static str,
    pub grade: Grade,
    pub is_earned: fn(&Feat) -> bool,
}

/// What a badge is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Learning,
    Mastery,
}

impl Grade {
    pub fn word(self) -> &'static str {
        match self {
            Self::Learning => "learning",
            Self::Mastery => "mastery",
        }
    }
}

/// A finished game of the badge's cabinet, played by a person without hints, and not for practice.
pub struct Feat<'a> {
    pub level: &'a Level,
    pub summary: &'a Summary,
    pub was_paused: bool,
    /// The wins in a row at this level, this game included.
    pub streak: u32,
}

impl<'a> Feat<'a> {
    /// A feat made of a player's totals in the shared world.
    pub fn in_world(level: &'a Level, summary: &'a Summary) -> Self {
        Self { level, summary, was_paused: false, streak: 0 }
    }

    pub fn is_win(&self) -> bool {
        self.summary.outcome == Outcome::Won
    }

    /// At the level with this id.
    pub fn wins_at(&self, level: &str) -> bool {
        self.is_win() && self.level.id.0 == level
    }

    /// Whether it is a match won against the bot at this strength or more.
    pub fn beats_bot(&self, strength: u8) -> bool {
        self.is_win() && self.summary.figure("bot") >= f64::from(strength)
    }

    /// False for a paused game, since a pause gives free time to think.
    pub fn is_quicker_than(&self, time: Duration) -> bool {
        !self.was_paused && self.summary.time < time
    }

    pub fn has_no(&self, figure: &str) -> bool {
        self.summary.figures.get(figure) == Some(&0.0)
    }

    /// 0 at a level that is not played for points.
    pub fn score(&self) -> u32 {
        self.result_in(Measure::Score)
    }

    /// The player's rating after a rated game.
    pub fn rating(&self) -> u32 {
        self.result_in(Measure::Rating)
    }

    fn result_in(&self, measure: Measure) -> u32 {
        self.summary.score.filter(|_| self.level.measure == measure).unwrap_or_default()
    }
}
