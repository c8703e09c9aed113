//! Choosing what to play, and seeing who is best at it.

pub mod daily;
mod home;
mod levels;
mod scores;

pub use home::{Lobby, open_cabinet};
pub use scores::Scores;
