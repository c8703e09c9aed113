//! What calls to the store carry in and out.

use std::sync::Arc;

use super::lease::Lease;
use crate::{
    cabinet::{Entry, LeaderboardId},
    matches::Match,
    players::{Name, Player, PlayerId},
    referee::{Finished, GameId, Save},
};

/// Besides these of each player, the replay of every game on a leaderboard is kept.
pub const RECENT_REPLAYS: usize = 50;

/// The moves that a save has gained.
#[derive(Clone, Debug)]
pub struct Progress {
    pub save: Save,
    /// The place in the log of the first of `entries`.
    pub from: usize,
    pub entries: Vec<Entry>,
    /// The player is at this game, so that their next visit should open it.
    pub is_open: bool,
    pub lease: Lease,
}

/// A level's save, if it has one, and the right to write there.
pub struct Taken {
    pub lease: Lease,
    pub saved: Option<(Save, Vec<Entry>)>,
}

/// The leaderboards that a write has changed; `None` if it may be any.
pub type ChangedLeaderboards = Option<Vec<LeaderboardId>>;

/// An unfinished co-op board.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedRoom {
    pub code: String,
    pub save: Save,
    /// Everybody who has played on it, with their share of the board.
    pub seats: Vec<(PlayerId, Name, f64)>,
    /// Those of them who have not left on purpose. Only `take_room` reads this back.
    pub held: Vec<PlayerId>,
}

/// The end of a race or a co-op board.
pub struct RoomResults {
    pub code: String,
    /// A co-op's game.
    pub board: Option<GameId>,
    pub games: Vec<(Player, Finished, Arc<[Entry]>)>,
    /// In a rated race, the place of each of `games`, counted from one.
    pub places: Option<Vec<usize>>,
}

/// A finished game.
pub struct Recording {
    pub player: Name,
    pub game: Finished,
    /// The match that it is one side of.
    pub played: Option<Match>,
    /// Its moves are still kept.
    pub has_log: bool,
}

impl Recording {
    /// Who played it; in a match, the first seat first.
    pub fn players(&self) -> String {
        match &self.played {
            Some(Match { sides: [first, second], .. }) => {
                format!("{} and {}", first.name, second.name)
            }
            None => self.player.to_string(),
        }
    }

    /// How it ended, for somebody who looks on.
    pub fn verdict(&self) -> String {
        let of_match = self.played.as_ref().and_then(crate::matches::verdict_for_watchers);
        of_match.unwrap_or_else(|| format!("{}.", self.game.summary.outcome.name()))
    }
}
