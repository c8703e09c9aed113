//! A picture to the few bytes that make the client's screen equal to it.

use std::ops::Range;

use base64::{Engine, prelude::BASE64_STANDARD};
use ratatui::layout::{Position, Rect};
use unicode_width::UnicodeWidthChar;

use super::{
    caps::Erasing,
    packed::{Difference, PackedPicture},
    picture::{Picture, Spot},
};

/// A frame this long has changed much of the screen.
const NEW_SCREEN_BYTES: usize = 1500;
/// In a row. Room for more would be over a kilobyte, for which glibc first tidies its heap.
const USUAL_DIFFERENCES: usize = 32;

/// What the client's screen shows now.
pub struct Display {
    shown: PackedPicture,
    /// Its style is the terminal's current one.
    pen: Spot,
    erasing: Erasing,
}

impl Default for Display {
    fn default() -> Self {
        Self::new(Erasing::ToDefault)
    }
}

impl Display {
    /// Alternate screen, no cursor, no wrapping, bracketed paste, and mouse presses and drags.
    pub const ENTER: &[u8] =
        b"\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h\x1b[?1000h\x1b[?1002h\x1b[?1006h";
    /// All motion of the mouse. PuTTY ignores this, and goes on reporting drags.
    pub const FOLLOW_MOUSE: &[u8] = b"\x1b[?1003h";
    /// In xterm, ending one mode of the mouse ends all, so the others are set again.
    pub const STOP_FOLLOWING_MOUSE: &[u8] = b"\x1b[?1003l\x1b[?1000h\x1b[?1002h";
    /// A terminal that knows this answers with its background colour, and the others ignore it.
    pub const ASK_BACKGROUND: &[u8] = b"\x1b]11;?\x1b\\";

    /// Undoes `ENTER` and every mode set since. It clears the screen, for terminals that have no
    /// alternate one, and for those that print what they do not know.
    pub const RESTORE: &[u8] = b"\x1b[<u\x1b[?1004l\x1b[m\x1b[2J\x1b[H\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";

    /// No cursor and no wrapping. A recording's last picture stays, so it has no alternate screen.
    pub const BEGIN_RECORDING: &[u8] = b"\x1b[?25l\x1b[?7l";

    /// Undoes `BEGIN_RECORDING`, and leaves the cursor in the last row.
    pub fn end_recording(&self) -> Vec<u8> {
        let Rect { width, height, .. } = self.shown.area();
        format!("\x1b[m\x1b[{height};{width}H\x1b[?7h\x1b[?25h").into()
    }

    /// OSC 52.
    pub fn copy_request(text: &str) -> Vec<u8> {
        format!("\x1b]52;c;{}\x1b\\", BASE64_STANDARD.encode(text)).into()
    }

    /// OSC 9. Some terminals read a text that begins with a digit as a command, so none does.
    pub fn notification_request(sentence: &str) -> Vec<u8> {
        let text: String = sentence.chars().filter(|c| !c.is_control()).collect();
        format!("\x1b]9;ssh-arcade: {text}\x1b\\").into()
    }

    pub fn new(erasing: Erasing) -> Self {
        Self { shown: PackedPicture::default(), pen: Spot::BLANK, erasing }
    }

    pub fn shown(&self) -> &PackedPicture {
        &self.shown
    }

    /// Makes the next update a full repaint.
    pub fn forget(&mut self) {
        *self = Self::new(self.erasing);
    }

    /// The caller must deliver all of `out`: the next update builds on it.
    pub fn update(&mut self, picture: &Picture, unicode: bool, out: &mut Vec<u8>) {
        if picture.area() != self.shown.area() {
            self.clear_for(picture, out);
        }
        let length_before = out.len();
        self.update_rows(picture, 0..picture.area().height, unicode, out);
        if out.len() - length_before > NEW_SCREEN_BYTES {
            self.shown.pack_again();
        }
    }

    /// Where it can, to the colour at the picture's left edge, which saves sending most of its spaces.
    fn clear_for(&mut self, picture: &Picture, out: &mut Vec<u8>) {
        let area = picture.area();
        self.shown = PackedPicture::filled(area.as_size(), Spot::BLANK);
        self.pen = Spot::BLANK;
        out.extend(b"\x1b[m");
        let edge = picture.row(area.height.saturating_sub(3)).first();
        let ground = edge.map_or(Spot::BLANK, |&edge| Spot::BLANK.on_background_of(edge));
        if self.erasing == Erasing::ToPen && ground != Spot::BLANK {
            self.pen = change_pen(self.pen, ground, out);
            self.shown = PackedPicture::filled(area.as_size(), ground);
        }
        out.extend(b"\x1b[2J");
    }

    /// The picture's other rows are not looked at.
    pub fn update_rows(
        &mut self,
        picture: &Picture,
        rows: impl IntoIterator<Item = u16>,
        unicode: bool,
        out: &mut Vec<u8>,
    ) {
        let mut differences = Vec::with_capacity(USUAL_DIFFERENCES);
        for y in rows {
            self.shown.compare(Position::new(0, y), picture.row(y), &mut differences);
            self.update_row(y, &mut differences, unicode, out);
        }
    }

    /// Brings part of a row up to date.
    pub fn update_span(&mut self, start: Position, row: &[Spot], unicode: bool, out: &mut Vec<u8>) {
        let mut differences = Vec::new();
        self.shown.compare(start, row, &mut differences);
        self.update_row(start.y, &mut differences, unicode, out);
    }

    /// One pen at a time: stepping over a cell takes far fewer bytes than changing colour for it.
    /// Leaves `pending` empty.
    fn update_row(
        &mut self,
        y: u16,
        pending: &mut Vec<Difference>,
        unicode: bool,
        out: &mut Vec<u8>,
    ) {
        self.shown.apply(y, pending);
        let mut row = RowWriter { y, unicode, cursor: None, ambiguous_run: None };
        loop {
            pending.retain(Difference::shows);
            let Some(&Difference { new, .. }) = pending.first() else { return };
            if !is_drawn_by(new, self.pen) {
                self.pen = change_pen(self.pen, new, out);
            }
            for index in 0..pending.len() {
                if is_drawn_by(pending[index].new, self.pen) {
                    row.write(&mut pending[..=index], self.pen, out);
                }
            }
        }
    }
}

fn is_drawn_by(spot: Spot, pen: Spot) -> bool {
    spot.looks_like(pen.with_glyph_of(spot))
}

/// Writes glyphs in one row.
struct RowWriter {
    y: u16,
    unicode: bool,
    /// Its column, once something has been written.
    cursor: Option<u16>,
    /// The latest glyph, if some terminals draw it two columns wide.
    ambiguous_run: Option<char>,
}

impl RowWriter {
    /// Writes the last of these spots. Those before it may be overwritten on the way.
    fn write(&mut self, pending: &mut [Difference], pen: Spot, out: &mut Vec<u8>) {
        let Some((own, earlier)) = pending.split_last_mut() else { return };
        own.old = own.new;
        let x = own.x;
        let glyph = own.new.glyph();
        let glyph = if self.unicode || glyph.is_ascii() { glyph } else { seven_bit(glyph) };
        // What follows a glyph of unsure width is placed afresh, so that a border can never push the
        // board aside.
        let is_unsure =
            self.ambiguous_run.is_some_and(|run| run != glyph || self.cursor != Some(x));
        self.ambiguous_run = (!glyph.is_ascii() && glyph.width_cjk() != Some(1)).then_some(glyph);
        let gap = self.cursor.filter(|_| !is_unsure).and_then(|from| x.checked_sub(from));
        let column = usize::from(x) + 1;
        match gap {
            Some(0) => {}
            Some(gap @ ..4) if let Some(passed) = all_pending(earlier, x - gap..x) => {
                for spot in passed {
                    spot.old = pen.with_glyph_of(Spot::BLANK);
                    out.push(b' ');
                }
            }
            Some(gap) => move_cursor(&[gap.into()], b'C', out),
            // A VT100 lacks this one, but has no Unicode either.
            None if self.cursor.is_some() && self.unicode => move_cursor(&[column], b'G', out),
            None => move_cursor(&[usize::from(self.y) + 1, column], b'H', out),
        }
        out.extend(glyph.encode_utf8(&mut [0; 4]).as_bytes());
        self.cursor = Some(x + 1);
    }
}

/// The last of the spots, if they are these columns and all have yet to be written.
fn all_pending(spots: &mut [Difference], columns: Range<u16>) -> Option<&mut [Difference]> {
    let first = spots.len().checked_sub(columns.len())?;
    let last = &mut spots[first..];
    let is_pending = |(spot, x): (&Difference, u16)| spot.x == x && spot.shows();
    last.iter().zip(columns).all(is_pending).then_some(last)
}

/// Each ends in a semicolon. `write!` would take several times as long.
fn push_parameters(numbers: &[usize], out: &mut Vec<u8>) {
    for &number in numbers {
        out.extend(itoa::Buffer::new().format(number).as_bytes());
        out.push(b';');
    }
}

fn move_cursor(numbers: &[usize], command: u8, out: &mut Vec<u8>) {
    out.extend(b"\x1b[");
    push_parameters(numbers, out);
    out.pop();
    out.push(command);
}

fn seven_bit(glyph: char) -> char {
    match glyph {
        '─' | '·' | '–' => '-',
        '━' | '═' => '=',
        '│' | '┃' | '║' => '|',
        '↑' | '▴' => '^',
        '↓' | '▾' => 'v',
        '←' | '◂' => '<',
        '→' | '▸' => '>',
        '⚑' | '■' => '#',
        '▄' | '▅' => 'o',
        '▁' | '▂' | '▃' => '_',
        '✱' | '•' | '★' | '●' => '*',
        '○' => 'o',
        '✓' => '+',
        '…' => '~',
        '▲' => '^',
        '▼' => 'v',
        '×' => 'x',
        '♣' => 'C',
        '♦' => 'D',
        '♥' => 'H',
        '♠' => 'S',
        // The rest of the box drawing characters, and of the blocks.
        '\u{2500}'..='\u{257f}' => '+',
        '\u{2580}'..='\u{259f}' => '#',
        _ => '?',
    }
}

/// Returns the new pen.
fn change_pen(mut from: Spot, mut to: Spot, out: &mut Vec<u8>) -> Spot {
    const MODIFIERS: [(u32, &[u8]); 3] =
        [(Spot::BOLD, b"1;"), (Spot::UNDERLINED, b"4;"), (Spot::REVERSED, b"7;")];
    // For a space, changing the background alone is often enough.
    to = Some(from.on_background_of(to).with_glyph_of(to))
        .filter(|lazy| to.looks_like(*lazy))
        .unwrap_or(to);
    out.extend(b"\x1b[");
    // A VT100 can only turn everything off at once.
    let loses_colour = from
        .colours()
        .into_iter()
        .zip(to.colours())
        .any(|(old, new)| old.is_some() && new.is_none());
    if loses_colour || MODIFIERS.iter().any(|&(bit, _)| from.has(bit) && !to.has(bit)) {
        out.push(b';');
        from = Spot::BLANK;
    }
    for (bit, code) in MODIFIERS {
        if to.has(bit) && !from.has(bit) {
            out.extend(code);
        }
    }
    for ((old, new), base) in from.colours().into_iter().zip(to.colours()).zip([30, 40]) {
        match new.filter(|_| new != old).map(usize::from) {
            None => {}
            Some(new @ 0..8) => push_parameters(&[base + new], out),
            Some(new @ 8..16) => push_parameters(&[base + 52 + new], out),
            Some(new) => push_parameters(&[base + 8, 5, new], out),
        }
    }
    out.pop();
    out.push(b'm');
    to
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use ratatui::{
        layout::Size,
        style::{Color, Modifier, Style},
    };

    use super::*;

    fn colour() -> impl Strategy<Value = Option<u8>> {
        prop::sample::select(vec![None, Some(1), Some(9), Some(200)])
    }

    fn line(text: &str) -> Picture {
        let mut picture = Picture::new(Size::new(text.chars().count() as u16, 1));
        for (spot, glyph) in picture.span(0, 0, u16::MAX).iter_mut().zip(text.chars()) {
            *spot = spot.showing(glyph);
        }
        picture
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]
        #[test]
        fn the_emulated_screen_always_equals_the_picture(frames in prop::collection::vec(
            prop::collection::vec((0..8u16, 0..3u16, "[  aж⚑─]", colour(), colour(), 0..4usize), 0..20),
            1..6,
        )) {
            let mut picture = Picture::new(Size::new(8, 3));
            let mut display = Display::default();
            let mut client = crate::testing::emulator(8, 3);
            let mut wanted = std::collections::HashMap::new();
            let modifiers = [Modifier::empty(), Modifier::BOLD, Modifier::REVERSED, Modifier::UNDERLINED];
            for changes in frames {
                for (x, y, glyph, fg, bg, modifier) in changes {
                    let [text, background] = [fg, bg].map(|colour| colour.map_or(Color::Reset, Color::Indexed));
                    let style = Style::new().fg(text).bg(background).add_modifier(modifiers[modifier]);
                    picture.span(x, y, 1)[0] = Spot::BLANK.styled(style).showing(glyph.chars().next().unwrap());
                    wanted.insert((x, y), (glyph, fg, bg, modifier));
                }
                let mut bytes = Vec::new();
                display.update(&picture, true, &mut bytes);
                client.process(&bytes);
                let emulated = |colour: Option<u8>| colour.map_or(vt100::Color::Default, vt100::Color::Idx);
                for (&(x, y), (glyph, fg, bg, modifier)) in &wanted {
                    let got = client.screen().cell(y, x).unwrap();
                    prop_assert_eq!((got.contents().trim(), got.bgcolor()), (glyph.trim(), emulated(*bg)));
                    prop_assert_eq!((got.inverse(), got.underline()), (*modifier == 2, *modifier == 3));
                    if glyph != " " || *modifier >= 2 {
                        prop_assert_eq!((got.fgcolor(), got.bold()), (emulated(*fg), *modifier == 1));
                    }
                }
            }
        }
    }

    #[test]
    fn what_follows_an_ambiguous_glyph_is_placed_absolutely() {
        let mut bytes = Vec::new();
        Display::default().update(&line("│12"), true, &mut bytes);
        assert!(bytes.ends_with("│\x1b[2G12".as_bytes()));
    }

    #[test]
    fn an_unchanged_screen_costs_nothing_and_only_safe_glyphs_get_out() {
        for (unicode, text) in [(false, "+-#????"), (true, "╭\x1b[2G─\x1b[3G⚑ŏ")] {
            let mut display = Display::default();
            let mut bytes = Vec::new();
            for _ in 0..2 {
                display.update(&line("╭─⚑ŏ\x1b💣\u{202e}"), unicode, &mut bytes);
            }
            let bytes = String::from_utf8(bytes).unwrap();
            assert!(
                bytes.starts_with(&format!("\x1b[m\x1b[2J\x1b[1;1H{text}"))
                    && bytes.ends_with("???"),
                "{bytes:?}"
            );
        }
    }
}
