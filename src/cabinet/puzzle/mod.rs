//! What every puzzle shares: a deal on the pool, undo, hints, a clock, a daily and a race.
//!
//! A puzzle implements [`Puzzle`], [`PuzzleView`] and [`PuzzleNotation`], against a position that
//! has been dealt. [`assemble`] makes a game of them, and a [`Family`] its levels.

mod advice;
mod cursor;
mod dice;
mod family;
mod game;
mod notation;
mod picker;
mod quantity;
mod rules;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod timeline;
mod view;

pub use advice::{Advice, Query};
pub use cursor::GridCursor;
pub use dice::Dice;
pub use family::{Family, assemble, opening};
pub use game::retrace;
pub use notation::{PuzzleNotation, PuzzleReading};
pub use picker::LevelList;
pub use quantity::Quantity;
pub use rules::{CORRECTIONS, Puzzle, UNDOS};
pub use view::{HINT, PuzzleView, REDO, START_OVER, UNDO, WINNABLE, mark_style};
