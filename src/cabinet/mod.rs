//! What a game has to provide, and what it declares about itself.

mod game;
mod level;
mod log;
pub use game::{
    Counters, Dashboard, Game, Intent, Outcome, Pointer, Refusal, Scene, Status, Summary, Work,
};
pub use level::{
    Cabinet, Column, Leaderboard, LeaderboardId, Level, LevelId, Measure, Mode, Opening, Picked,
    Picker,
};
pub use log::{Entry, Move};
