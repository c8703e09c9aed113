//! The file formats that Minesweeper players trade: boards, replays and positions.

mod analysis;
mod binary;
mod board;
mod file;
mod labels;
mod mine;
mod player;
mod position;
mod rawvf;
mod review;
mod row;
mod signs;
#[cfg(test)]
mod tests;
mod text;

pub use analysis::Analysis;
pub use file::{File, FileError, LARGEST_FILE};
pub use rawvf::write as write_rawvf;

use self::{binary::BinaryFormat, signs::SignGrid};
use super::solver::Position;

/// Reads a board or a replay, told apart by content.
pub fn read(bytes: &[u8]) -> Result<File, FileError> {
    file::check_length(bytes)?;
    if let Some(format) = BinaryFormat::of(bytes) {
        return format.read(bytes);
    }
    let text = text::decode(bytes);
    if rawvf::recognises(&text) {
        return rawvf::read(&text);
    }
    match SignGrid::find(&text).and_then(|signs| board::read(&signs)) {
        Ok(layout) => Ok(File { layout, replay: None }),
        Err(_) if binary::is_binary(bytes) => Err(FileError::NotRead(UNKNOWN_BINARY)),
        Err(_) if mine::recognises(&text) => Err(FileError::Whole(
            "this is a .mine position, whose mines are not all known; it is for odds".into(),
        )),
        Err(error) => Err(error),
    }
}

const UNKNOWN_BINARY: &str = "a binary file of no known kind";

/// Reads a position. `mines` may be left out if the file states their count.
pub fn position(bytes: &[u8], mines: Option<u16>) -> Result<Position, FileError> {
    file::check_length(bytes)?;
    if let Some(format) = BinaryFormat::of(bytes) {
        return Err(FileError::NoPosition(format.name()));
    }
    let text = text::decode(bytes);
    if mine::recognises(&text) {
        return mine::read(&text, mines);
    }
    match position::read(&text, mines) {
        Err(_) if rawvf::recognises(&text) => Err(FileError::NoPosition("a RAWVF replay")),
        Err(_) if binary::is_binary(bytes) => Err(FileError::NoPosition(UNKNOWN_BINARY)),
        result => result,
    }
}
