//! What a visit tells its screens.

use std::{sync::Arc, time::Duration};

use jiff::civil::Date;

use crate::{
    cabinet::{Label, Move, Refusal, Review},
    friends::{DayResults, Showcase},
    leaderboards::{PersonalRecords, Placing},
    matches::Match,
    players::{HistoryFilter, Name, TryCounts},
    referee::{GameId, Live, ReplayLog, Splits},
    rooms::RoomView,
    store::{HistoryPage, WorldMap},
    world::{Neighbour, Sight, WorldAnswer},
};

pub enum News {
    Woken,
    SaveDue,
    Worked(Result<Option<Move>, Refusal>),
    /// The result is on disk.
    Recorded(GameId, Option<Placing>),
    /// A save did not reach the disk, so the next must start from the first move.
    SaveFailed,
    History(HistoryFilter, HistoryPage),
    /// With the splits of the best win.
    Records(Box<PersonalRecords>, Option<Splits>),
    Tries(TryCounts),
    /// For the replay of this game.
    Reviewed(GameId, Review),
    Renamed,
    /// `Context::mailbox` or `Context::matches` has changed.
    Mail,
    /// A later reading of somebody's profile.
    Showcase(Box<Showcase>),
    FriendsDay(Date, Vec<DayResults>),
    /// A dare or an invitation has been sent.
    Delivered,
    Attraction(Attraction),
    /// For a cabinet that is played on the shared world.
    WorldAttraction(Label, Arc<WorldMap>),
    NoAttraction(Label),
    /// The watched player's game, if they are in one.
    Live(Option<Live>),
    Room(Box<RoomView>),
    Sight(Arc<Sight>),
    WorldAnswer(WorldAnswer),
    /// With who is in the world.
    WorldMap(Arc<WorldMap>, Vec<Neighbour>),
    /// A reading of a match, which may be older than one before it.
    Match(Box<Match>),
    /// The client has answered a ping, after so long.
    Answered(Duration),
    /// See `Context::is_escape_in_doubt`.
    EscapeChanged,
    /// Midnight has passed, in UTC.
    NewDay,
    /// The screen is about to be closed, or the visit to end.
    Closing(Departure),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Departure {
    ToLobby,
    FromArcade,
}

/// A finished game for the lobby to show off.
pub struct Attraction {
    pub log: Arc<ReplayLog>,
    /// Whose record it is; `None` for the bot's game.
    pub holder: Option<Name>,
}
