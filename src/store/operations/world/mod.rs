//! The shared world: its land, its map, and what each player has done there.

mod atlas;
pub mod edges;
pub mod land;
pub mod map;
pub mod rankings;
pub mod records;
pub mod settlers;
