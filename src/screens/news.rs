//! What a visit tells its screens.

use std::time::Duration;

use crate::{
    cabinet::{Move, Refusal},
    leaderboards::Placing,
    matches::Match,
    referee::{Finished, GameId, Live},
    rooms::RoomView,
};

pub enum News {
    Woken,
    SaveDue,
    Worked(Result<Option<Move>, Refusal>),
    /// The result is on disk.
    Recorded(GameId, Option<Placing>),
    /// A save did not reach the disk, so the next must start from the first move.
    SaveFailed,
    History(Vec<Finished>),
    Renamed,
    /// The watched player's game, if they are in one.
    Live(Option<Live>),
    Room(Box<RoomView>),
    /// A reading of a match, which may be older than one before it.
    Match(Box<Match>),
    /// The client has answered a ping, after so long.
    Answered(Duration),
    /// The screen is about to be closed, or the visit to end.
    Closing(Departure),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Departure {
    ToLobby,
    FromArcade,
}
