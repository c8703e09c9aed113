//! A game that is played on one shared world without an edge, and so has no log.
//!
//! The arcade keeps the land in chunks, and sees to its owner, its viewers, its points and its map.
//! The game says what a move does to the land, and how the land looks and reads.

mod gains;
mod geometry;
mod land;
mod parts;

pub use gains::Gains;
pub use geometry::{ChunkId, Point, Region};
pub use land::{Chunk, Land, Plot};
pub use parts::{
    Marker, MoveEffect, REACH, WorldGame, WorldIntent, WorldMove, WorldNotation, WorldRules,
    WorldScene, WorldView, keys,
};
