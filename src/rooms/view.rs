//! A room as one member sees it.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use super::code::RoomCode;
use crate::{
    cabinet::{Level, Outcome},
    players::PlayerId,
    referee::{GameId, Live},
};

/// How far a room's game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    /// A public race starts by itself, a while after it has two racers.
    Waiting {
        #[serde(with = "crate::support::moment::optional")]
        starts_at: Option<Instant>,
    },
    Countdown {
        #[serde(with = "crate::support::moment")]
        until: Instant,
    },
    Playing,
    Over,
}

/// What everybody in a room may know of one member.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MemberView {
    /// `None` for the bot.
    pub player: Option<PlayerId>,
    pub name: String,
    pub is_present: bool,
    /// In a race, how far they are; in co-op, how much of the board they have opened.
    pub share: f64,
    pub cursor: Option<u16>,
    #[serde(with = "crate::support::moment::optional")]
    pub frozen_until: Option<Instant>,
    /// The time in which they won their game.
    pub finished_in: Option<Duration>,
    /// They have lost their game.
    #[serde(default)]
    pub is_out: bool,
    /// Before and after a rated race.
    pub rating: Option<(u32, u32)>,
    pub wants_rematch: bool,
}

/// What all members see alike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomState {
    pub code: RoomCode,
    pub is_public: bool,
    pub phase: Phase,
    /// Who may start the game.
    pub host: Option<PlayerId>,
    pub bot: Option<usize>,
    pub trouble: Option<Trouble>,
    pub fault: Option<Fault>,
    pub seats: Vec<MemberView>,
}

/// What is wrong with a room, which its members are told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trouble {
    NotDealt,
    NotSaved,
    /// The last view before its channel closes, if the room may yet be found again.
    Unreachable,
}

/// What the servers did to a race, which then goes unrated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Fault {
    /// A racer's node was out of reach for a while.
    Interrupted,
    /// A racer's node died, and the race ended there.
    CutShort,
}

/// A room as one member sees it.
#[derive(Clone)]
pub struct RoomView {
    pub level: Level,
    pub state: Arc<RoomState>,
    pub board: Option<Live>,
}

/// The id of a member's result on a board. It is the same every time, so that a board which a crash
/// brings back cannot count twice.
pub fn result_id(board: GameId, player: PlayerId) -> GameId {
    GameId(board.0.wrapping_add(player.0))
}

impl MemberView {
    /// Whether they have neither won nor lost yet.
    pub fn is_racing(&self) -> bool {
        self.finished_in.is_none() && !self.is_out
    }

    /// Sorts a race's standings: finishers by time, then the rest by how far they came.
    pub fn standing(&self) -> (Duration, std::cmp::Reverse<u32>) {
        (self.finished_in.unwrap_or(Duration::MAX), std::cmp::Reverse((self.share * 1e6) as u32))
    }
}

impl RoomState {
    /// Counted from one. Equals share a place.
    pub fn place(&self, seat: &MemberView) -> usize {
        1 + self.seats.iter().filter(|other| other.standing() < seat.standing()).count()
    }

    pub fn outcome_of_race(&self, seat: &MemberView) -> Outcome {
        match seat.finished_in {
            Some(_) if self.place(seat) == 1 => Outcome::Won,
            None if self.fault.is_some() => Outcome::Abandoned,
            _ => Outcome::Lost,
        }
    }

    pub fn is_rated(&self) -> bool {
        self.is_public && self.bot.is_none()
    }
}
