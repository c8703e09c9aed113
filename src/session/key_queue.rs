//! A client's keys and clicks, decoded as they arrive. No byte is dropped before the decoder has
//! seen it, so however much is sent, a paste keeps its markers and a Ctrl-C is noticed.

use std::{
    mem,
    time::{Duration, Instant},
};

use crate::term::{Decoder, Event, GreekSemicolon, Key, Mouse, MouseAct};

/// Far more than anybody sends between two frames. What does not fit is dropped.
pub const MOST_EVENTS: usize = 2048;
/// Text that is this long is a paste already, and must leave room for a click behind it.
const MOST_TEXT: usize = 512;

#[derive(Default)]
pub struct KeyQueue {
    decoder: Decoder,
    decoded: Decoded,
}

#[derive(Default)]
struct Decoded {
    events: Vec<Event>,
    text_length: usize,
    semicolon: GreekSemicolon,
    /// Ctrl-C has come. Nothing after it counts.
    is_interrupted: bool,
}

impl KeyQueue {
    pub fn receive(&mut self, bytes: &[u8], now: Instant) {
        self.decoder.feed(bytes, now, &mut self.decoded);
    }

    /// An ESC that has been alone for `escape_patience` is the Esc key.
    pub fn take(&mut self, now: Instant, escape_patience: Duration) -> Vec<Event> {
        self.decoder.expire(now, escape_patience, &mut self.decoded);
        self.decoded.text_length = 0;
        mem::take(&mut self.decoded.events)
    }

    pub fn decoder(&self) -> &Decoder {
        &self.decoder
    }

    pub fn is_interrupted(&self) -> bool {
        self.decoded.is_interrupted
    }
}

impl Decoded {
    fn add(&mut self, mut event: Event) {
        self.is_interrupted |= event == Event::Key(Key::Ctrl('c'));
        if let Event::Key(Key::Char(typed)) = &mut event {
            *typed = self.semicolon.read(*typed);
        }
        if is_pointer_move(&event) {
            self.events.pop_if(|last| is_pointer_move(last));
        }
        self.text_length += usize::from(event.as_text().is_some());
        let room = if event.is_motion() { MOST_EVENTS / 2 } else { MOST_EVENTS };
        let is_too_much_text = event.as_text().is_some() && self.text_length > MOST_TEXT;
        if !self.is_interrupted && !is_too_much_text && self.events.len() < room {
            self.events.push(event);
        }
    }
}

impl Extend<Event> for Decoded {
    fn extend<T: IntoIterator<Item = Event>>(&mut self, events: T) {
        for event in events {
            self.add(event);
        }
    }
}

fn is_pointer_move(event: &Event) -> bool {
    matches!(event, Event::Mouse(Mouse { act: MouseAct::Drag | MouseAct::Hover, .. }))
}
