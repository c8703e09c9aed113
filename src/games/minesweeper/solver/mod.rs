//! An exact solver that sees only what a player sees.
//!
//! `knowledge` makes the simple deductions. `frontier` and `count` then count every arrangement of
//! mines that is left, which gives exact odds. The rest is built on those two steps.

mod autoplay;
mod count;
mod deal;
mod endgame;
mod forecast;
mod frontier;
mod guess;
mod knowledge;
mod position;
#[cfg(test)]
mod tests;
mod wide;

pub use autoplay::Autoplayer;
pub use deal::deal;
pub use forecast::Forecast;
pub use frontier::Unsolved;
pub use position::{Judgement, Position};
