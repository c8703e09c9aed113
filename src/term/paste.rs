//! The text between a terminal's paste markers.
//!
//! No silence ends a paste, since its rest would then be played. In case the end marker is lost,
//! Esc or Ctrl-C after a silence does.

use std::mem;

use super::input::Event;

const ESC: u8 = 0x1b;
const CTRL_C: u8 = 0x03;
const END: &[u8] = b"\x1b[201~";

/// A paste that has begun.
#[derive(Default)]
pub struct Paste {
    text: Vec<u8>,
    /// How many bytes of the end marker have come.
    end_matched: usize,
    flow: Flow,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Flow {
    #[default]
    Steady,
    Stalled,
    /// The only byte since a stall is ESC.
    EscapeAfterStall,
}

/// What a byte does to a paste.
pub enum PasteStep {
    GoesOn,
    Ended(Option<Event>),
    /// The byte is a key that the player has pressed.
    Interrupted,
}

impl Paste {
    pub const START: &[u8] = b"\x1b[200~";
    /// Of what is kept. No prompt takes more.
    pub const LONGEST: usize = 256;

    pub fn step(&mut self, byte: u8) -> PasteStep {
        self.flow = match (self.flow, byte) {
            (Flow::Stalled, CTRL_C) => return PasteStep::Interrupted,
            (Flow::Stalled, ESC) => Flow::EscapeAfterStall,
            _ => Flow::Steady,
        };
        self.end_matched = if byte == END[self.end_matched] {
            self.end_matched + 1
        } else {
            usize::from(byte == ESC)
        };
        if self.end_matched == END.len() {
            return PasteStep::Ended(self.take_text());
        }
        if self.end_matched == 0 && self.text.len() < Self::LONGEST {
            self.text.push(byte);
        }
        PasteStep::GoesOn
    }

    /// For a silence. Gives the text so far.
    pub fn stall(&mut self) -> Option<Event> {
        self.flow = Flow::Stalled;
        self.take_text()
    }

    pub fn is_waiting_for_more(&self) -> bool {
        self.flow == Flow::Stalled
    }

    /// Whether a silence now means that the player has pressed Esc.
    pub fn is_cancelled(&self) -> bool {
        self.flow == Flow::EscapeAfterStall
    }

    fn take_text(&mut self) -> Option<Event> {
        let text = mem::take(&mut self.text);
        (!text.is_empty()).then(|| Event::Paste(String::from_utf8_lossy(&text).into_owned()))
    }
}
