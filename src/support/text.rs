//! A file's bytes as text.

/// UTF-8, or UTF-16 as Windows saves it, with its byte order mark. A byte that is neither becomes
/// U+FFFD, which does no harm in a comment and is refused anywhere else.
pub fn decode(bytes: &[u8]) -> String {
    let (text, _encoding, _had_errors) = encoding_rs::UTF_8.decode(bytes);
    text.into_owned()
}

/// Each with its number from 1, whichever system's line ends it has. Files that were joined may
/// have a byte order mark on any line.
pub fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines.map(|line| line.trim_start_matches('\u{feff}')))
}
