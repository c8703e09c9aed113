//! The file formats that Minesweeper players trade: text boards, MBF/ABF, RAWVF and positions.

mod analysis;
mod mbf;
mod rawvf;
#[cfg(test)]
mod tests;
mod text;

use std::time::Duration;

pub use analysis::Analysis;
pub use rawvf::write as write_rawvf;
pub use text::position;

use super::rules::{Layout, Round};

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

/// Reads a board or a replay, told apart by content.
pub fn read(bytes: &[u8]) -> Result<File, FileError> {
    if mbf::recognises(bytes) {
        return Ok(File { layout: mbf::read(bytes)?, game: None });
    }
    let text = text::decode(bytes)?;
    if text::lines(&text).next().is_some_and(|(_, line)| line.contains(':')) {
        return rawvf::read(&text);
    }
    Ok(File { layout: text::board(text::lines(&text))?, game: None })
}
