//! The visitor's terminal: bytes to input, a picture to bytes, and what it can show.

mod caps;
mod decoder;
mod display;
mod input;
mod picture;
mod theme;

pub use caps::Caps;
pub use decoder::Decoder;
pub use display::Display;
pub use input::{Button, Direction, Event, Key, Mouse, MouseAct};
pub use picture::{Picture, Spot};
pub use theme::Theme;

/// Makes text from outside safe for a terminal or a log line: printable ASCII, and short.
pub fn printable(text: &str) -> String {
    const LONGEST: usize = 60;
    let visible = |c: char| if c == ' ' || c.is_ascii_graphic() { c } else { '?' };
    let mut safe: String = text.chars().take(LONGEST).map(visible).collect();
    if text.chars().nth(LONGEST).is_some() {
        safe.push_str("...");
    }
    safe
}

#[cfg(test)]
mod tests {
    #[test]
    fn escapes_and_line_breaks_do_not_survive() {
        assert_eq!(super::printable("a\x1b[2J\nb\u{202e}"), "a?[2J?b?");
        assert_eq!(super::printable(&"x".repeat(500)).len(), 63);
    }
}
