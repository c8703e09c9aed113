//! A file as numbered lines.

/// A line and its number.
pub type TextRow<'a> = (usize, &'a str);

/// Lossy, since players' names come in every character set and are not needed.
pub fn decode(bytes: &[u8]) -> String {
    let text = crate::support::text::decode(bytes);
    if text.contains('\n') { text } else { text.replace('\r', "\n") }
}

/// The lines that are not blank, trimmed.
pub fn lines(text: &str) -> impl Iterator<Item = TextRow<'_>> {
    let trimmed = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
    (1..).zip(trimmed).filter(|(_, line)| !line.is_empty())
}
