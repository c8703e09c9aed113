//! Bytes to input events.
//!
//! termina knows what a sequence means, but its buffer has no cap and an unfinished sequence
//! swallows the keys after it. So sequences are cut out here, and it sees only whole ones.

use std::{mem, time::Duration};

use ratatui::layout::Position;
use termina::event::{KeyCode, KeyEvent, Modifiers, MouseButton, MouseEvent, MouseEventKind};

use super::input::{Button, Direction, Event, Key, Mouse, MouseAct};

const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
const CTRL_C: u8 = 0x03;
const LONGEST_SEQUENCE: usize = 32;
const LONGEST_PASTE: usize = 256;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
const X10_MOUSE: &[u8] = b"\x1b[M";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum DecoderState {
    #[default]
    Ground,
    /// A line feed here is the second half of Enter.
    AfterReturn,
    Escape,
    /// Escape was reported after a silence, but a slow link may still bring the rest.
    AfterEscape,
    Control,
    /// A sequence or character with this many bytes to come.
    Counted(u8),
    /// A terminal's reply, which ends with BEL or `ESC \`.
    Reply,
    Paste {
        end_matched: usize,
    },
}

/// Turns the bytes from a terminal into events, however they are split into packets.
#[derive(Default)]
pub struct Decoder {
    state: DecoderState,
    pending: Vec<u8>,
    /// X10 reports do not say which button was released.
    last_pressed: Option<Button>,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8], events: &mut impl Extend<Event>) {
        events.extend(bytes.iter().filter_map(|&byte| self.step(byte)));
    }

    /// How long a silence must last before [`Self::expire`] is due.
    pub fn patience(&self) -> Option<Duration> {
        match self.state {
            DecoderState::Ground | DecoderState::AfterReturn => None,
            DecoderState::Escape => Some(Duration::from_millis(50)),
            DecoderState::Reply => Some(Duration::from_millis(100)),
            _ => Some(Duration::from_millis(500)),
        }
    }

    /// Gives up on the unfinished sequence.
    pub fn expire(&mut self) -> Option<Event> {
        if self.state == DecoderState::Escape {
            self.state = DecoderState::AfterEscape;
            return Some(Event::Key(Key::Escape));
        }
        self.state = DecoderState::Ground;
        None
    }

    fn step(&mut self, byte: u8) -> Option<Event> {
        match (self.state, byte) {
            (_, CTRL_C) if !matches!(self.state, DecoderState::Paste { .. }) => self.begin(byte),
            (DecoderState::AfterReturn, b'\n' | 0) | (DecoderState::Reply, BELL) => {
                self.enter(DecoderState::Ground)
            }
            (DecoderState::Escape, ESC) => Some(Event::Key(Key::Escape)),
            (DecoderState::Escape | DecoderState::AfterEscape, b'[') => {
                self.extend(byte, DecoderState::Control)
            }
            (DecoderState::Escape, b'O') => self.extend(byte, DecoderState::Counted(1)),
            (DecoderState::Escape, b']' | b'P' | b'_' | b'^') => self.enter(DecoderState::Reply),
            // Alt with a key, or the end of a reply: neither means anything here.
            (DecoderState::Escape, _) => self.enter(DecoderState::Ground),
            (DecoderState::Control, 0x20..=0x3f) => self.extend(byte, DecoderState::Control),
            (DecoderState::Control, 0x40..=0x7e) => self.end_control(byte),
            (DecoderState::Counted(left), _) if self.continues_with(byte) => {
                self.extend(byte, DecoderState::Counted(left - 1));
                if left == 1 { self.interpret() } else { None }
            }
            (DecoderState::Reply, 0x20..) => None,
            (DecoderState::Paste { end_matched }, _) => self.paste(byte, end_matched),
            _ => self.begin(byte),
        }
    }

    fn begin(&mut self, byte: u8) -> Option<Event> {
        self.pending.clear();
        self.state = DecoderState::Ground;
        let key = match byte {
            ESC => return self.extend(byte, DecoderState::Escape),
            0xc2..=0xf4 => {
                return self.extend(byte, DecoderState::Counted(byte.leading_ones() as u8 - 1));
            }
            b'\r' => {
                self.state = DecoderState::AfterReturn;
                Key::Enter
            }
            b'\n' => Key::Enter,
            b'\t' => Key::Tab,
            0x08 | 0x7f => Key::Backspace,
            0x01..=0x1a => Key::Ctrl(char::from(b'a' + byte - 1)),
            0x20..=0x7e => Key::Char(char::from(byte)),
            _ => return None,
        };
        Some(Event::Key(key))
    }

    fn continues_with(&self, byte: u8) -> bool {
        match self.pending.first() {
            // An X10 coordinate past the range is sent as zero.
            Some(&ESC) => byte >= 0x20 || byte == 0,
            _ => byte & 0xc0 == 0x80,
        }
    }

    fn enter(&mut self, state: DecoderState) -> Option<Event> {
        self.state = state;
        None
    }

    fn extend(&mut self, byte: u8, state: DecoderState) -> Option<Event> {
        if self.pending.len() < LONGEST_SEQUENCE {
            self.pending.push(byte);
        }
        self.enter(state)
    }

    fn end_control(&mut self, byte: u8) -> Option<Event> {
        self.extend(byte, DecoderState::Ground);
        match self.pending.as_slice() {
            X10_MOUSE => self.enter(DecoderState::Counted(3)),
            // The Linux console's function keys.
            b"\x1b[[" => self.enter(DecoderState::Counted(1)),
            PASTE_START => {
                self.pending.clear();
                self.enter(DecoderState::Paste { end_matched: 0 })
            }
            _ => self.interpret(),
        }
    }

    fn paste(&mut self, byte: u8, matched: usize) -> Option<Event> {
        let end_matched =
            if byte == PASTE_END[matched] { matched + 1 } else { usize::from(byte == ESC) };
        if end_matched == PASTE_END.len() {
            self.state = DecoderState::Ground;
            let text = mem::take(&mut self.pending);
            return Some(Event::Paste(String::from_utf8_lossy(&text).into_owned()));
        }
        if end_matched == 0 && self.pending.len() < LONGEST_PASTE {
            self.pending.push(byte);
        }
        self.enter(DecoderState::Paste { end_matched })
    }

    fn interpret(&mut self) -> Option<Event> {
        self.state = DecoderState::Ground;
        // Reports that end otherwise are answers to questions that were never asked.
        let is_reply = self.pending.starts_with(b"\x1b[")
            && !self.pending.starts_with(X10_MOUSE)
            && !self.pending.last().is_some_and(|end| b"ABCDHFMm~".contains(end));
        if is_reply {
            return None;
        }
        let mut parser = termina::Parser::default();
        parser.parse(&self.pending, false);
        match parser.pop()? {
            termina::Event::Key(event) => key(event).map(Event::Key),
            termina::Event::Mouse(event) => self.mouse(event).map(Event::Mouse),
            _ => None,
        }
    }

    fn mouse(&mut self, event: MouseEvent) -> Option<Mouse> {
        let button = |button| match button {
            MouseButton::Left => Button::Left,
            MouseButton::Middle => Button::Middle,
            MouseButton::Right => Button::Right,
        };
        let act = match event.kind {
            MouseEventKind::Down(down) => MouseAct::Press(*self.last_pressed.insert(button(down))),
            MouseEventKind::Up(_) if self.pending.starts_with(X10_MOUSE) => {
                MouseAct::Release(self.last_pressed.take().unwrap_or(Button::Left))
            }
            MouseEventKind::Up(up) => MouseAct::Release(button(up)),
            MouseEventKind::Drag(_) => MouseAct::Drag,
            MouseEventKind::ScrollUp => MouseAct::Scroll(Direction::Up),
            MouseEventKind::ScrollDown => MouseAct::Scroll(Direction::Down),
            MouseEventKind::ScrollLeft => MouseAct::Scroll(Direction::Left),
            MouseEventKind::ScrollRight => MouseAct::Scroll(Direction::Right),
            MouseEventKind::Moved => return None,
        };
        let out_of_range = self.pending.contains(&0);
        (!out_of_range).then(|| Mouse { act, at: Position::new(event.column, event.row) })
    }
}

fn key(event: KeyEvent) -> Option<Key> {
    let far = event.modifiers.intersects(Modifiers::SHIFT | Modifiers::CONTROL);
    let arrow = if far { Key::Far } else { Key::Arrow };
    Some(match event.code {
        KeyCode::Up => arrow(Direction::Up),
        KeyCode::Down => arrow(Direction::Down),
        KeyCode::Left => arrow(Direction::Left),
        KeyCode::Right => arrow(Direction::Right),
        KeyCode::PageUp => Key::Far(Direction::Up),
        KeyCode::PageDown => Key::Far(Direction::Down),
        KeyCode::Home => Key::Far(Direction::Left),
        KeyCode::End => Key::Far(Direction::Right),
        KeyCode::Char(c) if !c.is_control() => Key::Char(c),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn decode(bytes: &[u8]) -> Vec<Event> {
        let mut decoder = Decoder::default();
        let mut events = Vec::new();
        for packet in bytes.chunks(1) {
            decoder.feed(packet, &mut events);
        }
        events.extend(decoder.expire());
        events
    }

    #[test]
    fn keys_survive_being_split_into_single_bytes() {
        let up = Key::Arrow(Direction::Up);
        let cases: [(&[u8], &[Key]); 8] = [
            (b"\x1b[A\x1bOA", &[up, up]),
            (b"\x1b[1;2A\x1b[5~", &[Key::Far(Direction::Up); 2]),
            (b"\r\n\r\n\n", &[Key::Enter; 3]),
            (b"\x1b\x1b", &[Key::Escape; 2]),
            ("ö".as_bytes(), &[Key::Char('ö')]),
            (b"\xc3f\xff", &[Key::Char('f')]),
            (b"\x1b[?62;4c\x1b[3;7R\x1b]11;rgb:aa/dd\x07\x1bP>|sw\x1b\\f", &[Key::Char('f')]),
            (b"\x1b]ab\x03", &[Key::Ctrl('c')]),
        ];
        for (bytes, keys) in cases {
            let expected: Vec<_> = keys.iter().copied().map(Event::Key).collect();
            assert_eq!(decode(bytes), expected, "{}", bytes.escape_ascii());
        }
    }

    #[test]
    fn a_paste_is_one_bounded_text() {
        let bytes = [PASTE_START, &[b'r'; 5000], PASTE_END].concat();
        assert_eq!(decode(&bytes), [Event::Paste("r".repeat(LONGEST_PASTE))]);
    }

    #[test]
    fn an_x10_release_is_of_the_button_that_was_pressed() {
        let at = Position::new(2, 3);
        let acts = [MouseAct::Press(Button::Right), MouseAct::Release(Button::Right)];
        assert_eq!(decode(b"\x1b[M\"#$\x1b[M##$"), acts.map(|act| Event::Mouse(Mouse { act, at })));
    }

    #[test]
    fn the_late_half_of_an_arrow_is_not_typed_as_letters() {
        let mut decoder = Decoder::default();
        let mut events = Vec::new();
        decoder.feed(b"\x1b", &mut events);
        decoder.expire();
        decoder.feed(b"[D", &mut events);
        assert_eq!(events, [Event::Key(Key::Arrow(Direction::Left))]);
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(3000))]
        #[test]
        fn no_bytes_leave_the_keyboard_dead(noise in prop::collection::vec(prop_oneof![
            any::<u8>(),
            prop::sample::select(b"\x1b\x1b\x1b[[[<;;0129~MmOP]u?".to_vec()),
        ], 0..80)) {
            let mut decoder = Decoder::default();
            let mut events = Vec::new();
            decoder.feed(&noise, &mut events);
            while decoder.patience().is_some() {
                decoder.expire();
            }
            events.clear();
            decoder.feed(b"f", &mut events);
            prop_assert_eq!(events, [Event::Key(Key::Char('f'))]);
        }
    }
}
