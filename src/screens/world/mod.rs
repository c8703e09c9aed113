//! The shared world: its land, and its map.

mod map;
mod screen;

pub use screen::WorldScreen;
