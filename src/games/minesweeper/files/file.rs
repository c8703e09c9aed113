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
    #[error(
        "this is {0}, which is not read; give a text or MBF board, or an AVF, RMV, EVF or RAWVF replay"
    )]
    NotRead(&'static str),
    #[error("this is {0}, not a position")]
    NoPosition(&'static str),
    #[error("the position does not say how many mines there are; add --mines N")]
    NoMineCount,
}

pub fn check_length(bytes: &[u8]) -> Result<(), FileError> {
    if bytes.len() > LARGEST_FILE {
        return Err(FileError::Whole(format!("the file is over {} MiB", LARGEST_FILE >> 20)));
    }
    Ok(())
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
