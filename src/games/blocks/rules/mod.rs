//! The rules of Blocks. `Run` is a game, and the other files are its parts.
//!
//! A log holds keys and ticks, and not where the pieces went. So every rule and time in this folder is
//! part of the store's format: to change one, add a new kind of `Step` that switches the change on.

mod clear;
mod control;
mod falling;
mod field;
mod finesse;
mod garbage;
mod glimpse;
mod held;
mod kicks;
mod mode;
mod piece;
mod routes;
mod run;
mod shape;
mod step;
mod supply;
mod tally;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod well;

pub use clear::Clear;
pub use control::Control;
pub use field::{FULL_ROW, Field, VISIBLE_ROWS, WIDTH};
pub use glimpse::FieldGlimpse;
pub use held::Repeat;
pub use mode::Mode;
pub use piece::{Footprint, Piece, Way};
pub use routes::{Route, routes};
pub use run::{Cleared, Run};
pub use shape::{Facing, Shape, Turn};
pub use step::Step;
pub use supply::PREVIEWS;
pub use tally::figure;
pub use well::{Tile, TileRow};
