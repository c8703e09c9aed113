//! A file as numbered lines.

use super::file::{FileError, LARGEST_FILE};

/// A line and its number.
pub type TextRow<'a> = (usize, &'a str);

/// Lossy, since players' names come in every character set and are not needed.
pub fn decode(bytes: &[u8]) -> Result<String, FileError> {
    if bytes.len() > LARGEST_FILE {
        return Err(FileError::Whole(format!("the file is over {} MiB", LARGEST_FILE >> 20)));
    }
    let text = crate::support::text::decode(bytes);
    Ok(if text.contains('\n') { text } else { text.replace('\r', "\n") })
}

/// The lines that are not blank, trimmed.
pub fn lines(text: &str) -> impl Iterator<Item = TextRow<'_>> {
    let trimmed = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
    (1..).zip(trimmed).filter(|(_, line)| !line.is_empty())
}
