//! Bytes to input events: where each sequence begins and ends. What it means is in `sequence`.
//!
//! A sequence may arrive in pieces, and some keys send what looks like the start of one: Esc, and
//! Alt with `[`, `O`, `]` or `P`. So a byte that comes late goes on with a sequence only if it fits.

use std::time::{Duration, Instant};

use super::{
    input::{Event, Key},
    paste::{Paste, PasteStep},
    sequence::{self, BACKGROUND_REPLY, Sequences, X10_MOUSE},
};

const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
const CTRL_C: u8 = 0x03;
const LONGEST_SEQUENCE: usize = 32;
/// The bytes of one key come closer together than this, unless something has held them up.
const LATE_AFTER: Duration = Duration::from_millis(50);
/// After this, the rest of a sequence is no longer expected.
const LOST_AFTER: Duration = Duration::from_secs(3);
const PASTE_STALLS_AFTER: Duration = Duration::from_millis(500);

#[derive(Default)]
enum DecoderState {
    #[default]
    Ground,
    /// A line feed here is the second half of Enter.
    AfterReturn,
    Escape,
    /// Esc twice, or the start of an arrow with Alt.
    TwoEscapes,
    /// Escape was reported after a silence, but a slow link may still bring the rest.
    AfterEscape,
    /// After `ESC [` or `ESC O`.
    Control,
    /// A sequence or character with this many bytes to come.
    Counted(u8),
    /// A terminal's reply, which ends with BEL or `ESC \`.
    Reply,
    /// After the ESC that ends a reply.
    ReplyEnd,
    Paste(Paste),
}

/// Turns the bytes from a terminal into events, however they are split into packets.
#[derive(Default)]
pub struct Decoder {
    state: DecoderState,
    pending: Vec<u8>,
    sequences: Sequences,
    last_byte_at: Option<Instant>,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8], now: Instant, events: &mut impl Extend<Event>) {
        self.expire(now, LOST_AFTER, events);
        let mut is_late = self.last_byte_at.is_some_and(|then| now - then >= LATE_AFTER);
        for &byte in bytes {
            if is_late && !self.can_go_on_late(byte) {
                self.give_up(events);
            }
            events.extend(self.step(byte));
            is_late = false;
            self.last_byte_at = Some(now);
        }
    }

    /// Since when an ESC has waited to turn out as the Esc key or as the start of another.
    pub fn escape_since(&self) -> Option<Instant> {
        let is_waiting = matches!(self.state, DecoderState::Escape | DecoderState::TwoEscapes);
        self.last_byte_at.filter(|_| is_waiting)
    }

    /// When [`Self::expire`] has something to do. An ESC is the Esc key after `escape_patience`.
    pub fn expires_at(&self, escape_patience: Duration) -> Option<Instant> {
        let patience = match &self.state {
            DecoderState::Ground | DecoderState::AfterReturn => return None,
            DecoderState::Escape | DecoderState::TwoEscapes => escape_patience,
            DecoderState::Paste(paste) if paste.is_waiting_for_more() => return None,
            DecoderState::Paste(_) => PASTE_STALLS_AFTER,
            _ => LOST_AFTER,
        };
        Some(self.last_byte_at? + patience)
    }

    /// Settles the unfinished sequence, if the silence has lasted long enough.
    pub fn expire(
        &mut self,
        now: Instant,
        escape_patience: Duration,
        events: &mut impl Extend<Event>,
    ) {
        if self.expires_at(escape_patience).is_none_or(|due| now < due) {
            return;
        }
        if let DecoderState::Paste(paste) = &mut self.state
            && !paste.is_cancelled()
        {
            return events.extend(paste.stall());
        }
        let was_escape =
            self.escape_since().is_some() || matches!(self.state, DecoderState::Paste(_));
        self.give_up(events);
        if was_escape {
            self.extend(ESC, DecoderState::AfterEscape);
        }
    }

    fn give_up(&mut self, events: &mut impl Extend<Event>) {
        let escapes = match self.state {
            DecoderState::Escape => 1,
            DecoderState::TwoEscapes => 2,
            _ => 0,
        };
        events.extend(std::iter::repeat_n(Event::Key(Key::Escape), escapes));
        self.pending.clear();
        self.state = DecoderState::Ground;
    }

    fn can_go_on_late(&self, byte: u8) -> bool {
        match self.state {
            DecoderState::Escape | DecoderState::TwoEscapes | DecoderState::AfterEscape => {
                matches!(byte, b'[' | b'O' | b']' | ESC)
            }
            DecoderState::Control if self.pending == b"\x1bO" => b"ABCDHFM".contains(&byte),
            DecoderState::Control => {
                let has_begun = self.pending.len() > 2;
                b"0123456789;<ABCDHFM~$^@".contains(&byte) || has_begun && b"mu:".contains(&byte)
            }
            DecoderState::Reply => self.goes_on_with_background(byte),
            _ => true,
        }
    }

    /// It is the only reply that was asked for.
    fn goes_on_with_background(&self, byte: u8) -> bool {
        match BACKGROUND_REPLY.get(self.pending.len()) {
            Some(&next) => byte == next && BACKGROUND_REPLY.starts_with(&self.pending),
            None => {
                let fits = byte.is_ascii_hexdigit() || b"rg:/\x07\x1b".contains(&byte);
                fits && self.pending.starts_with(BACKGROUND_REPLY)
            }
        }
    }

    fn step(&mut self, byte: u8) -> Option<Event> {
        use DecoderState::{
            AfterEscape, AfterReturn, Control, Counted, Escape, Ground, Reply, ReplyEnd, TwoEscapes,
        };
        match (&self.state, byte) {
            (DecoderState::Paste(_), _) => self.step_paste(byte),
            (_, CTRL_C) => self.begin(byte),
            (AfterReturn, b'\n' | 0) => self.enter(Ground),
            (Escape, ESC) => self.enter(TwoEscapes),
            (TwoEscapes, ESC) => Some(Event::Key(Key::Escape)),
            (Escape | TwoEscapes | AfterEscape, b'[' | b'O') => self.extend(byte, Control),
            (Escape | TwoEscapes | AfterEscape, b']') | (Escape, b'P' | b'_') => {
                self.extend(byte, Reply)
            }
            // Esc, and then Alt with a key.
            (TwoEscapes, _) => {
                self.state = Ground;
                Some(Event::Key(Key::Escape))
            }
            // Alt with a key, which means nothing here.
            (Escape, _) => self.enter(Ground),
            (Control, _) => self.step_control(byte),
            (&Counted(left), _) if self.continues_with(byte) => {
                self.extend(byte, Counted(left - 1));
                if left == 1 { self.interpret() } else { None }
            }
            (Reply, BELL) | (ReplyEnd, b'\\') => self.interpret(),
            (Reply, ESC) => self.enter(ReplyEnd),
            (Reply, 0x20..) if self.is_reply_with(byte) => self.extend(byte, Reply),
            // That ESC was the start of another sequence.
            (ReplyEnd, b'[' | b'O') => {
                self.begin(ESC);
                self.extend(byte, Control)
            }
            _ => self.begin(byte),
        }
    }

    /// False for a key that follows Alt with `]`, `P` or `_`.
    fn is_reply_with(&self, byte: u8) -> bool {
        self.pending.len() > 2 || byte.is_ascii_digit() || b">!$+=G".contains(&byte)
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
            0x1c => Key::Ctrl('\\'),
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

    fn step_paste(&mut self, byte: u8) -> Option<Event> {
        let DecoderState::Paste(paste) = &mut self.state else { return None };
        match paste.step(byte) {
            PasteStep::GoesOn => None,
            PasteStep::Ended(text) => {
                self.state = DecoderState::Ground;
                text
            }
            PasteStep::Interrupted => self.begin(byte),
        }
    }

    fn step_control(&mut self, byte: u8) -> Option<Event> {
        match byte {
            b'$' if sequence::ends_with_dollar(&self.pending) => self.end_control(byte),
            0x21..=0x3f => self.extend(byte, DecoderState::Control),
            0x40..=0x7e => self.end_control(byte),
            _ => self.begin(byte),
        }
    }

    fn end_control(&mut self, byte: u8) -> Option<Event> {
        self.extend(byte, DecoderState::Ground);
        match self.pending.as_slice() {
            X10_MOUSE => self.enter(DecoderState::Counted(3)),
            // The Linux console's function keys.
            b"\x1b[[" => self.enter(DecoderState::Counted(1)),
            Paste::START => self.enter(DecoderState::Paste(Paste::default())),
            _ => self.interpret(),
        }
    }

    fn interpret(&mut self) -> Option<Event> {
        self.state = DecoderState::Ground;
        self.sequences.read(&self.pending)
    }
}
