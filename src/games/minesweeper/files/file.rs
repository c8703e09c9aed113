//! What reading a file gives, whatever its format.

use std::time::Duration;

use crate::games::minesweeper::rules::{Layout, Round, Turn};

/// An hour of mouse movement in RAWVF is about 12 MB.
pub const LARGEST_FILE: usize = 16 << 20;
/// Twice the longest game of ours, whose export may take two clicks for a mark.
pub const MOST_TURNS: usize = 400_000;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FileError {
    #[error("line {0}: {1}")]
    Line(usize, String),
    #[error("{0}")]
    Whole(String),
}

#[derive(Debug)]
pub struct File {
    pub layout: Layout,
    pub replay: Option<Replay>,
}

/// A game as it was played.
#[derive(Debug)]
pub struct Replay {
    /// The game as it ended.
    pub round: Round,
    pub time: Duration,
    /// Every turn, wasted or not, timed from the game's start; earlier flags are at zero. They take
    /// a new round of the same setup, with the mines laid, to the same field. Its count of clicks
    /// may differ: a click beside the board is no turn, and a `SuperFlag` click is one for each flag.
    pub turns: Vec<(Duration, Turn)>,
}
