//! Switching the kitty keyboard protocol on and off.

/// A terminal that has the protocol answers with the flags in force, and others say nothing.
const ASK: &[u8] = b"\x1b[?u";
/// Every key as a sequence, with its kind of event and its shifted form; and the window's focus.
const ON: &[u8] = b"\x1b[>15u\x1b[?1004h";
const OFF: &[u8] = b"\x1b[<u\x1b[?1004l";

/// Whether a terminal is reporting strokes. It is never told to before it has said that it can.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum StrokeMode {
    #[default]
    Unasked,
    Unanswered,
    Off,
    On,
}

impl StrokeMode {
    pub fn note_answer(&mut self) {
        if *self == Self::Unanswered {
            *self = Self::Off;
        }
    }

    /// Each change is followed by the question, whose answer shows where in the input it took hold.
    pub fn switch(&mut self, is_wanted: bool, out: &mut Vec<u8>) {
        let (next, change) = match (*self, is_wanted) {
            (Self::Unasked, true) => (Self::Unanswered, &b""[..]),
            (Self::Off, true) => (Self::On, ON),
            (Self::On, false) => (Self::Off, OFF),
            _ => return,
        };
        *self = next;
        out.extend(change);
        out.extend(ASK);
    }
}
