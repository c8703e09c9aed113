//! The writes that are tried until the store takes them.

use std::sync::Arc;

use futures_util::{FutureExt, TryFutureExt, future::BoxFuture};

use crate::{
    cabinet::{Entry, LevelId},
    leaderboards::{Placing, RatingChange},
    players::{Player, PlayerId},
    referee::{Finished, GameId},
    store::{Progress, Result, RoomResults, SavedRoom, Store, lease::NodeId},
};

/// Each holds its game's whole log.
pub enum Write {
    Save(Player, Progress),
    Result(Player, Finished, Vec<Entry>),
    Room(SavedRoom, Vec<Entry>),
    RoomResults(Arc<RoomResults>),
}

/// Of two writes to the same slot, only the later one is needed.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Slot {
    Save(PlayerId, LevelId),
    Result(GameId),
    /// A co-op's saves, and then its results.
    Board(GameId),
    Race(Option<GameId>),
}

/// What the store says to a write that it has taken.
#[derive(Default)]
pub struct Stored {
    pub placing: Option<Placing>,
    pub ratings: Vec<RatingChange>,
}

impl Write {
    /// What it writes to. A later write there takes its place.
    pub fn slot(&self) -> Slot {
        match self {
            Self::Save(player, progress) => Slot::Save(player.id, progress.save.level.clone()),
            Self::Result(_, game, _) => Slot::Result(game.id),
            Self::Room(room, _) => Slot::Board(room.save.id),
            Self::RoomResults(results) => match results.board {
                Some(board) => Slot::Board(board),
                None => Slot::Race(results.games.first().map(|(_, game, _)| game.id)),
            },
        }
    }

    /// Writes with the same owner keep their order.
    pub fn owner(&self) -> u64 {
        match self {
            Self::Save(player, _) | Self::Result(player, ..) => player.id.0,
            Self::Room(room, _) => room.save.id.0,
            Self::RoomResults(results) => results.board.map_or(0, |board| board.0),
        }
    }

    /// The game of a player's own that this is about.
    pub fn game(&self) -> Option<GameId> {
        match self {
            Self::Save(_, progress) => Some(progress.save.id),
            Self::Result(_, game, _) => Some(game.id),
            Self::Room(..) | Self::RoomResults(_) => None,
        }
    }

    /// Joins the store's queue at once.
    pub fn send(&self, store: &Store) -> BoxFuture<'static, Result<Stored>> {
        match self {
            Self::Save(player, progress) => {
                store.save(player, progress.clone()).map_ok(|()| Stored::default()).boxed()
            }
            Self::Result(player, game, log) => store
                .finish(player, game.clone(), log.clone())
                .map_ok(|placing| Stored { placing, ..Stored::default() })
                .boxed(),
            Self::Room(room, log) => {
                store.save_room(room.clone(), 0, log.clone()).map_ok(|()| Stored::default()).boxed()
            }
            Self::RoomResults(results) => store
                .finish_room(results.clone())
                .map_ok(|ratings| Stored { ratings, ..Stored::default() })
                .boxed(),
        }
    }
}

/// A write with the node that made it, whose claims it needs even after a restart.
#[derive(Clone)]
pub struct NodeWrite {
    pub node: NodeId,
    pub write: Arc<Write>,
}
