//! The names under which levels and leaderboards are stored. A new id begins with its game's command.

use std::fmt;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LevelId(pub String);

impl LevelId {
    const DARE_PREFIX: &str = "dare ";

    /// The id of the level at which a dare of this level is played.
    pub fn for_dares(&self) -> Self {
        Self(format!("{}{}", Self::DARE_PREFIX, self.0))
    }

    /// The reverse of `for_dares`.
    pub fn dared(&self) -> Option<Self> {
        self.0.strip_prefix(Self::DARE_PREFIX).map(|id| Self(id.into()))
    }
}

impl fmt::Display for LevelId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LeaderboardId(pub String);

impl LeaderboardId {
    /// Where a daily lists the players who do not rank on it yet.
    pub fn for_newcomers(&self) -> Self {
        Self(format!("{} new", self.0))
    }
}

impl fmt::Display for LeaderboardId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// One day's puzzle of one cabinet: the same for everybody, one try, and a clock that never stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Daily {
    /// What the ids of that cabinet's dailies begin with, such as `sudoku-daily`.
    pub series: &'static str,
    pub day: Date,
}

impl Daily {
    pub fn id(self) -> LevelId {
        LevelId(format!("{}-{}", self.series, self.day))
    }

    /// `None` unless the id is of this series.
    pub fn of(series: &'static str, id: &LevelId) -> Option<Self> {
        let day = id.0.strip_prefix(series)?.strip_prefix('-')?.parse().ok()?;
        Some(Self { series, day }).filter(|daily| daily.id() == *id)
    }

    pub fn on(self, day: Date) -> Self {
        Self { day, ..self }
    }
}
