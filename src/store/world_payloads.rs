//! What goes to the store about the shared world, and what comes back.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::lease::{Lease, NodeId};
use crate::{
    cabinet::world::{ChunkId, Gains, Point},
    leaderboards::Category,
    players::PlayerId,
};

/// Counts from 1. An admin can begin the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorldNumber(pub u32);

/// Whose points are whose: people's and programs' are kept apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum PlayerKind {
    Person = 0,
    Program = 1,
}

impl PlayerKind {
    pub const BOTH: [Self; 2] = [Self::Person, Self::Program];

    pub fn listed_in(view: Category) -> Self {
        if view == Category::Machine { Self::Program } else { Self::Person }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorldTotals {
    pub number: WorldNumber,
    pub began_at: Timestamp,
    pub ended_at: Option<Timestamp>,
    /// By `PlayerKind`.
    pub gains: [Gains; 2],
    /// The cells that the world has opened itself.
    pub given: u64,
    /// Its easternmost open cell, which always has untouched land beside it.
    pub east: Point,
    /// The number of its latest save.
    pub saves: u64,
}

impl WorldTotals {
    pub fn all_gains(&self) -> Gains {
        let [mut all, by_programs] = self.gains;
        all += by_programs;
        all
    }

    pub fn cleared(&self) -> u64 {
        self.all_gains().cleared().saturating_add(self.given)
    }
}

pub enum WorldClaim {
    /// With the seed of all that is hidden.
    Granted(WorldTotals, [u8; 32], Lease),
    HeldBy(NodeId),
}

/// All that has happened in a world since its last save. It is written whole or not at all.
pub struct WorldSave {
    pub world: WorldNumber,
    pub lease: Lease,
    /// One more than the last one's, so that it is safe to repeat.
    pub number: u64,
    pub at: Timestamp,
    /// As their game packs them.
    pub chunks: Vec<(ChunkId, Vec<u8>)>,
    pub surveys: Vec<ChunkSurvey>,
    /// Who has played in a block of the finest map, by any cell of it.
    pub clearers: Vec<(Point, PlayerId)>,
    pub shares: Vec<PlayerShare>,
    pub given: u64,
    pub east: Point,
}

impl WorldSave {
    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty() && self.shares.is_empty()
    }
}

/// What the map needs to know of a chunk.
pub struct ChunkSurvey {
    pub chunk: ChunkId,
    /// The cleared cells in each block of the finest map, in reading order.
    pub cleared: Vec<u8>,
    /// Where a move is certain, if one is.
    pub edge: Option<Point>,
}

pub struct PlayerShare {
    pub player: PlayerId,
    /// By `PlayerKind`.
    pub gains: [Gains; 2],
    pub at: Option<Point>,
}

/// Whether the world that was saved is still the one to play in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorldState {
    Current,
    Ended,
}

/// A player's part in all the worlds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Holding {
    /// Of all time, by `PlayerKind`.
    pub gains: [Gains; 2],
    /// Where they last were.
    pub left_at: Option<(WorldNumber, Point)>,
}
