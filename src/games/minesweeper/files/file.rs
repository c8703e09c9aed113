//! What reading a file gives, whatever its format.

use std::time::Duration;

use crate::games::minesweeper::rules::{Layout, Round};

/// An hour of mouse movement in RAWVF is about 12 MB.
pub const LARGEST_FILE: usize = 16 << 20;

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
    /// For a replay: the game as it ended, and its time.
    pub game: Option<(Round, Duration)>,
}
