//! The numbers and games that a lobby shows, of one node or of all.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::{activity::Activity, open_room::OpenRoom};
use crate::{cabinet::LevelId, players::Name};

pub const LISTED_GAMES: usize = 40;
pub const LISTED_OTHERS: usize = 16;
pub const LISTED_ROOMS: usize = 20;

/// What a lobby shows of everybody else.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crowd {
    pub online: usize,
    pub live_games: usize,
    /// Some of the games that can be watched.
    pub games: Vec<(Name, Activity)>,
    /// Some of those who are in no such game, with what they are playing.
    #[serde(default)]
    pub others: Vec<(Name, Option<LevelId>)>,
    pub racers_waiting: usize,
    /// The level of each of some of them.
    #[serde(default)]
    pub waiting_at: Vec<LevelId>,
    /// The co-op boards that anybody may join.
    pub open_boards: usize,
    /// Some of the rooms and quick matches that anybody may enter.
    #[serde(default)]
    pub rooms: Vec<OpenRoom>,
    /// The latest record.
    pub feed: Option<String>,
}

impl Crowd {
    /// Shared by all visits that have not been told of one yet.
    pub fn empty() -> Arc<Self> {
        static EMPTY: LazyLock<Arc<Crowd>> = LazyLock::new(Arc::default);
        EMPTY.clone()
    }

    /// How many of the listed racers wait for rivals at this level.
    pub fn waiting_for(&self, level: &LevelId) -> usize {
        self.waiting_at.iter().filter(|own| *own == level).count()
    }

    /// Whether everybody who shows that they are here is among those listed.
    pub fn is_listed_whole(&self) -> bool {
        self.games.len() == self.live_games && self.others.len() < LISTED_OTHERS
    }

    /// Counts in another node's.
    pub(super) fn add(&mut self, other: &Self) {
        let room = LISTED_GAMES - self.games.len();
        self.games.extend(other.games.iter().take(room).cloned());
        let room = LISTED_GAMES - self.waiting_at.len();
        self.waiting_at.extend(other.waiting_at.iter().take(room).cloned());
        let room = LISTED_OTHERS - self.others.len();
        self.others.extend(other.others.iter().take(room).cloned());
        let room = LISTED_ROOMS - self.rooms.len();
        self.rooms.extend(other.rooms.iter().take(room).cloned());
        self.online += other.online;
        self.live_games += other.live_games;
        self.racers_waiting += other.racers_waiting;
        self.open_boards += other.open_boards;
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_node_reads_the_crowd_of_an_older_and_of_a_newer_version() {
        let mut report = json!({
            "online": 3, "live_games": 0, "games": [], "racers_waiting": 0, "open_boards": 0,
        });
        let wanted = Crowd { online: 3, ..Crowd::default() };
        assert_eq!(Crowd::deserialize(&report).unwrap(), wanted);
        report["from_a_newer_version"] = json!([1]);
        assert_eq!(Crowd::deserialize(&report).unwrap(), wanted);
    }
}
