//! The file formats that Minesweeper players trade: text boards, MBF/ABF, RAWVF and positions.

mod analysis;
mod file;
mod mbf;
mod rawvf;
#[cfg(test)]
mod tests;
mod text;

pub use analysis::Analysis;
pub use file::{File, FileError, LARGEST_FILE};
pub use rawvf::write as write_rawvf;
pub use text::position;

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
