//! What is kept of a game besides its log.

use std::{fmt, str::FromStr, time::Duration};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{
    cabinet::{LeaderboardId, LevelId, Measure, Seat, Summary},
    games::catalogue,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GameId(pub u64);

impl GameId {
    /// Of what was done in the shared world, which is no one game and has no replay.
    pub const NONE: Self = Self(0);

    pub fn random() -> Self {
        Self(rand::random())
    }

    /// The id of a seat's result in a match. The first seat's is also the match's own.
    pub fn of_seat(self, seat: Seat) -> Self {
        Self(self.0 & !1 | seat.index() as u64)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for GameId {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let id = u64::from_str_radix(text, 16);
        id.map(Self).map_err(|_| "a game's id is 16 hex digits, as `history` and `scores` show")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    pub paused: bool,
    pub hinted: bool,
    pub practice: bool,
    pub machine: bool,
}

impl Marks {
    pub fn union(self, other: Self) -> Self {
        Self {
            paused: self.paused || other.paused,
            hinted: self.hinted || other.hinted,
            practice: self.practice || other.practice,
            machine: self.machine || other.machine,
        }
    }

    pub fn names(self) -> Vec<&'static str> {
        let Self { paused, hinted, practice, machine } = self;
        let all =
            [(paused, "paused"), (hinted, "hinted"), (practice, "practice"), (machine, "machine")];
        all.into_iter().filter_map(|(is_set, name)| is_set.then_some(name)).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Save {
    pub id: GameId,
    pub level: LevelId,
    pub clock: Duration,
    pub marks: Marks,
    pub saved_at: Timestamp,
}

impl Save {
    /// The least time of a game that has begun. A deal that was only looked at has none.
    pub const BEGUN: Duration = Duration::from_millis(1);

    pub fn has_begun(&self) -> bool {
        !self.clock.is_zero()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finished {
    pub id: GameId,
    pub level: LevelId,
    pub measure: Measure,
    /// The leaderboards of its level.
    pub leaderboards: Vec<LeaderboardId>,
    pub summary: Summary,
    pub marks: Marks,
    pub ended_at: Timestamp,
}

/// Where a game stands in its player's history.
pub type HistoryPlace = (Timestamp, GameId);

impl Finished {
    /// The figure that only a result of a match has: 1 for the first seat, 2 for the second.
    pub const SIDE: &str = "side";

    /// The figure that only a result of a race has, from 1.
    pub const PLACE: &str = "place";

    /// The figure of a timed game that was given up for the next one. A new outcome or mark would be
    /// damage to the first release, or be dropped by it.
    pub const RESTART: &str = "restart";

    /// It counts in its player's totals, and is neither listed nor replayed.
    pub fn is_restart(&self) -> bool {
        self.summary.figures.contains_key(Self::RESTART)
    }

    /// The match that holds its moves, if it is one side of a match.
    pub fn match_id(&self) -> Option<GameId> {
        self.summary.figures.contains_key(Self::SIDE).then(|| self.id.of_seat(Seat::First))
    }

    /// `None` for what was done in the shared world.
    pub fn replay_id(&self) -> Option<GameId> {
        (self.id != GameId::NONE).then(|| self.public_id())
    }

    pub fn place(&self) -> HistoryPlace {
        (self.ended_at, self.id)
    }

    pub fn is_daily(&self) -> bool {
        catalogue::daily(&self.level).is_some()
    }

    /// The id that players are shown, which both sides of a match share.
    pub fn public_id(&self) -> GameId {
        self.match_id().unwrap_or(self.id)
    }

    /// The time or score with which it competes, if it does.
    pub fn result(&self) -> Option<u32> {
        self.measure.of(&self.summary).filter(|_| !self.marks.hinted && !self.marks.practice)
    }

    /// The same, unless it is a score of nothing.
    pub fn achievement(&self) -> Option<u32> {
        self.result().filter(|&result| self.measure.is_achievement(result))
    }

    /// Whether it is a run that can stand for its game. A short one is over before anybody has looked.
    pub fn is_worth_showing(&self) -> bool {
        const SHORTEST: Duration = Duration::from_secs(4);
        let is_a_run = self.measure != Measure::Rating && self.replay_id().is_some();
        is_a_run && self.summary.time >= SHORTEST && self.achievement().is_some()
    }

    /// Its result, if that can be a record.
    pub fn unbroken_result(&self) -> Option<u32> {
        self.result().filter(|_| self.marks == Marks::default())
    }
}
