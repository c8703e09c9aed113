//! The search that the bot and the review share. It counts positions and never time, so that a busy
//! server makes it slower and not weaker.

mod evaluation;
mod ordering;
mod score;
mod search;
mod table;

pub use ordering::exchange_gain;
pub use score::{Score, moves_to_mate};
pub use search::{Horizon, Limits, Search};
