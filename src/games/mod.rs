//! The games, and what the arcade needs to know about each.

mod cabinet;
pub mod catalogue;
mod game;
mod log;
pub mod minesweeper;
mod snake;
mod twenty48;

pub use cabinet::{
    Board, BoardId, Cabinet, Column, Level, LevelId, Measure, Mode, Opening, Picked, Picker,
};
pub use game::{
    Counters, Dashboard, Game, Intent, Outcome, Pointer, Refusal, Scene, Status, Summary, Work,
};
pub use log::{Entry, Move};
