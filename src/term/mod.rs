//! The visitor's terminal: bytes to input, a picture to bytes, and what it can show.

mod caps;
mod decoder;
mod display;
mod input;
mod keyboard;
mod layout;
mod packed;
mod palette;
mod paste;
mod picture;
mod sequence;
#[cfg(test)]
mod tests;
mod theme;

pub use caps::Caps;
#[cfg(test)]
pub use caps::Erasing;
pub use decoder::Decoder;
pub use display::Display;
pub use input::{Background, Button, Direction, Event, Key, Mouse, MouseAct, Stroke};
pub use keyboard::StrokeMode;
pub use layout::{CyrillicLayout, GreekSemicolon};
pub use packed::PackedPicture;
pub use palette::{Bevel, Hue, Paint, rgb};
pub use paste::Paste;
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
