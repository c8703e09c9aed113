//! The file formats that Minesweeper players trade: text boards, MBF/ABF, RAWVF and positions.

mod analysis;
mod board;
mod file;
mod labels;
mod mbf;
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
pub use position::read as position;
pub use rawvf::write as write_rawvf;

use self::signs::SignGrid;

/// Reads a board or a replay, told apart by content.
pub fn read(bytes: &[u8]) -> Result<File, FileError> {
    if mbf::recognises(bytes) {
        return Ok(File { layout: mbf::read(bytes)?, replay: None });
    }
    let text = text::decode(bytes)?;
    if rawvf::recognises(&text) {
        return rawvf::read(&text);
    }
    Ok(File { layout: board::read(&SignGrid::find(&text)?)?, replay: None })
}
