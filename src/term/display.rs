//! A drawn buffer to the few bytes that make the client's screen equal to it.
//!
//! ratatui's own `Terminal` keeps two fat buffers for each visitor and asks the server's tty for
//! its size. This keeps one compact copy of what the client shows.

use std::io::Write;

use ratatui::{
    buffer::{Buffer, Cell},
    layout::{Position, Size},
    style::{Color, Modifier},
};
use unicode_width::UnicodeWidthChar;

const BOLD: u8 = 1;
const UNDERLINED: u8 = 2;
const REVERSED: u8 = 4;
const HAS_TEXT_COLOUR: u8 = 8;
const HAS_BACKGROUND: u8 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Pen {
    flags: u8,
    text: u8,
    background: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Spot {
    glyph: u16,
    pen: Pen,
}

const BLANK: Spot = Spot { glyph: b' ' as u16, pen: Pen { flags: 0, text: 0, background: 0 } };

impl Spot {
    fn of(cell: &Cell, unicode: bool) -> Self {
        let glyph = match cell.symbol().chars().next().unwrap_or(' ') {
            c @ ' '..='~' => c,
            c if unicode && c.width() == Some(1) && !c.is_control() => c,
            c => seven_bit(c),
        };
        let mut pen = Pen::default();
        let inked = glyph != ' ' || cell.modifier.intersects(!Modifier::BOLD);
        let modifiers = [
            (Modifier::BOLD, BOLD),
            (Modifier::UNDERLINED, UNDERLINED),
            (Modifier::REVERSED, REVERSED),
        ];
        for (modifier, flag) in modifiers {
            pen.flags |= if inked && cell.modifier.contains(modifier) { flag } else { 0 };
        }
        if let (Color::Indexed(index), true) = (cell.fg, inked) {
            (pen.text, pen.flags) = (index, pen.flags | HAS_TEXT_COLOUR);
        }
        if let Color::Indexed(index) = cell.bg {
            (pen.background, pen.flags) = (index, pen.flags | HAS_BACKGROUND);
        }
        Self { glyph: u16::try_from(glyph).unwrap_or(b'?'.into()), pen }
    }

    fn glyph(self) -> char {
        char::from_u32(self.glyph.into()).unwrap_or('?')
    }

    /// A space looks the same whatever the colour and weight of the text.
    fn can_be_drawn_with(self, pen: Pen) -> bool {
        let flags = pen.flags & !(BOLD | HAS_TEXT_COLOUR);
        self.pen == pen || self.glyph == BLANK.glyph && self.pen == Pen { flags, text: 0, ..pen }
    }
}

fn seven_bit(glyph: char) -> char {
    match glyph {
        '─' | '·' | '–' => '-',
        '━' => '=',
        '│' => '|',
        '╭' | '╮' | '╰' | '╯' => '+',
        '↑' | '▴' => '^',
        '↓' | '▾' => 'v',
        '←' | '◂' => '<',
        '→' | '▸' => '>',
        '⚑' | '█' | '▀' | '▆' | '▇' => '#',
        '▄' | '▅' => 'o',
        '▁' | '▂' | '▃' => '_',
        '✱' => '*',
        _ => '?',
    }
}

/// What the client's screen shows now.
#[derive(Default)]
pub struct Display {
    size: Size,
    shown: Vec<Spot>,
    pen: Pen,
}

impl Display {
    /// Alternate screen, no cursor, no wrapping, bracketed paste, and mouse presses and drags.
    /// Mode 1003 (all motion) is left out because PuTTY ignores it.
    pub const ENTER: &[u8] =
        b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1002h\x1b[?1006h";
    pub const RESTORE: &[u8] =
        b"\x1b[m\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";

    /// Makes the next update a full repaint.
    pub fn forget(&mut self) {
        self.size = Size::ZERO;
    }

    /// The caller must deliver all of `out`: the next update builds on it.
    pub fn update(&mut self, buffer: &Buffer, unicode: bool, out: &mut Vec<u8>) {
        let size = buffer.area.as_size();
        if size != self.size {
            *self = Self { size, shown: vec![BLANK; buffer.content.len()], pen: Pen::default() };
            out.extend(b"\x1b[m\x1b[2J");
        }
        let mut cursor = None;
        let mut ambiguous_run = None;
        let spots = buffer.content.iter().zip(&mut self.shown).zip(buffer.area.positions());
        for ((cell, shown), at) in spots {
            let spot = Spot::of(cell, unicode);
            if spot == *shown {
                continue;
            }
            *shown = spot;
            let glyph = spot.glyph();
            // Some terminals draw these two columns wide. What follows is placed afresh, so that
            // a border can never push the board aside.
            if ambiguous_run.is_some_and(|run| run != glyph) {
                cursor = None;
            }
            ambiguous_run = (glyph.width_cjk() != Some(1)).then_some(glyph);
            move_cursor(cursor, at, out);
            if !spot.can_be_drawn_with(self.pen) {
                change_pen(self.pen, spot.pen, out);
                self.pen = spot.pen;
            }
            out.extend(glyph.encode_utf8(&mut [0; 4]).as_bytes());
            cursor = Some(Position::new(at.x + 1, at.y));
        }
    }
}

// Writing to a `Vec` cannot fail, so the results below are dropped.

fn move_cursor(from: Option<Position>, to: Position, out: &mut Vec<u8>) {
    let _ = match from {
        Some(from) if from == to => Ok(()),
        Some(from) if from.y == to.y => write!(out, "\x1b[{}C", to.x - from.x),
        _ => write!(out, "\x1b[{};{}H", to.y + 1, to.x + 1),
    };
}

fn change_pen(mut from: Pen, to: Pen, out: &mut Vec<u8>) {
    out.extend(b"\x1b[");
    // A VT100 can only turn everything off at once.
    if from.flags & !to.flags != 0 {
        out.push(b';');
        from = Pen::default();
    }
    for (flag, code) in [(BOLD, b"1;"), (UNDERLINED, b"4;"), (REVERSED, b"7;")] {
        if to.flags & !from.flags & flag != 0 {
            out.extend(code);
        }
    }
    let colours = [
        (HAS_TEXT_COLOUR, from.text, to.text, 30),
        (HAS_BACKGROUND, from.background, to.background, 40),
    ];
    for (flag, old, new, base) in colours {
        if to.flags & flag != 0 && (from.flags & flag == 0 || old != new) {
            let _ = match new {
                0..8 => write!(out, "{};", base + new),
                8..16 => write!(out, "{};", base + 52 + new),
                _ => write!(out, "{};5;{new};", base + 8),
            };
        }
    }
    out.pop();
    out.push(b'm');
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use ratatui::{layout::Rect, style::Style};

    use super::*;

    fn colour() -> impl Strategy<Value = Color> {
        let indexed = [0, 9, 200].map(Color::Indexed);
        prop::sample::select([&indexed[..], &[Color::Reset]].concat())
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]
        #[test]
        fn the_emulated_screen_always_equals_the_buffer(frames in prop::collection::vec(
            prop::collection::vec((0..8u16, 0..3u16, "[ a⚑─]", colour(), colour(), 0..4usize), 0..20),
            1..6,
        )) {
            let mut buffer = Buffer::empty(Rect::new(0, 0, 8, 3));
            let mut client = crate::testing::emulator(8, 3);
            let mut display = Display::default();
            let modifiers = [Modifier::empty(), Modifier::BOLD, Modifier::REVERSED, Modifier::UNDERLINED];
            for changes in frames {
                for (x, y, glyph, fg, bg, modifier) in changes {
                    buffer[(x, y)].reset();
                    buffer.set_string(x, y, glyph, Style::new().fg(fg).bg(bg).add_modifier(modifiers[modifier]));
                }
                let mut bytes = Vec::new();
                display.update(&buffer, true, &mut bytes);
                client.process(&bytes);
                let emulated = |colour| match colour {
                    Color::Indexed(index) => vt100::Color::Idx(index),
                    _ => vt100::Color::Default,
                };
                for at in buffer.area.positions() {
                    let (wanted, got) = (&buffer[at], client.screen().cell(at.y, at.x).unwrap());
                    prop_assert_eq!(got.contents().trim(), wanted.symbol().trim());
                    prop_assert_eq!(got.bgcolor(), emulated(wanted.bg));
                    prop_assert_eq!(got.inverse(), wanted.modifier == Modifier::REVERSED);
                    if wanted.symbol() != " " {
                        prop_assert_eq!(got.fgcolor(), emulated(wanted.fg));
                        prop_assert_eq!(got.bold(), wanted.modifier == Modifier::BOLD);
                    }
                }
            }
        }
    }

    #[test]
    fn what_follows_an_ambiguous_glyph_is_placed_absolutely() {
        let mut bytes = Vec::new();
        Display::default().update(&Buffer::with_lines(["│12"]), true, &mut bytes);
        assert!(bytes.ends_with("│\x1b[1;2H12".as_bytes()));
    }

    #[test]
    fn an_unchanged_screen_costs_nothing_and_seven_bit_is_seven_bit() {
        let (buffer, mut bytes) = (Buffer::with_lines(["╭─⚑é"]), Vec::new());
        let mut display = Display::default();
        display.update(&buffer, false, &mut bytes);
        display.update(&buffer, false, &mut bytes);
        assert_eq!(bytes, b"\x1b[m\x1b[2J\x1b[1;1H+-#?");
    }
}
