//! What goes to the store about the shared world, and what comes back.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::lease::{Lease, NodeId};
use crate::{
    cabinet::world::{ChunkId, Gains, Point},
    leaderboards::Category,
    players::{Name, PlayerId},
};

/// Counts from 1. An admin can begin the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorldNumber(pub u32);

/// Whose points are whose: people's and programs' are kept apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Hands {
    Person = 0,
    Program = 1,
}

impl Hands {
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
    /// By `Hands`.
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
    /// By `Hands`.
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
    /// Of all time, by `Hands`.
    pub gains: [Gains; 2],
    /// Where they last were.
    pub left_at: Option<(WorldNumber, Point)>,
}

/// A scale of the map. Each has four times the cells to a dot's side of the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Zoom(pub(super) u8);

impl Zoom {
    pub const FINEST: Self = Self(0);
    pub const WIDEST: Self = Self(4);
    pub const STEP: i32 = 4;

    /// Along a dot's side.
    pub const fn cells(self) -> i32 {
        Self::STEP.pow(self.0 as u32 + 1)
    }

    pub fn finer(self) -> Option<Self> {
        self.0.checked_sub(1).map(Self)
    }

    pub fn wider(self) -> Option<Self> {
        (self < Self::WIDEST).then_some(Self(self.0 + 1))
    }

    /// The column and row of the dot that a cell is in.
    pub fn dot_of(self, point: Point) -> (i32, i32) {
        (point.x().div_euclid(self.cells()), point.y().div_euclid(self.cells()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MapRequest {
    pub world: WorldNumber,
    pub zoom: Zoom,
    pub middle: Point,
    /// In dots.
    pub width: u8,
    pub height: u8,
}

impl MapRequest {
    /// The column and row of the dot at the top left.
    pub fn corner(&self) -> (i32, i32) {
        let (x, y) = self.zoom.dot_of(self.middle);
        (x - i32::from(self.width / 2), y - i32::from(self.height / 2))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MapDot {
    /// How much of it is cleared, up to `FULL`. It is 0 only if nothing is.
    pub fill: u8,
    /// Of the player who has cleared most there.
    pub colour: Option<u8>,
}

impl MapDot {
    pub const FULL: u8 = 16;
}

#[derive(Debug)]
pub struct WorldMap {
    pub request: MapRequest,
    /// In reading order.
    pub dots: Vec<MapDot>,
    /// Those who have cleared most of it, with their colours.
    pub clearers: Vec<(Name, u8)>,
    /// Who has cleared most in its middle dot.
    pub at_middle: Option<Name>,
    pub totals: WorldTotals,
}

impl WorldMap {
    /// By the column and row that `Zoom::dot_of` gives.
    pub fn dot(&self, x: i32, y: i32) -> Option<MapDot> {
        let (left, top) = self.request.corner();
        let column = u8::try_from(x - left).ok().filter(|&column| column < self.request.width)?;
        let row = u8::try_from(y - top).ok()?;
        let index = usize::from(row) * usize::from(self.request.width) + usize::from(column);
        self.dots.get(index).copied()
    }
}
