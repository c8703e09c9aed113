//! A client's bytes as lines. For a terminal, which ssh has made raw, it also echoes and edits.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::time::{sleep, timeout_at};

use crate::{
    config::Limits,
    session::{Inbox, InputPace, Output},
};

const LONGEST_LINE: usize = 200;
const CTRL_C: u8 = 3;
const CTRL_D: u8 = 4;
const BACKSPACE: u8 = 8;
const CTRL_U: u8 = 21;
const ESCAPE: u8 = 27;
const DELETE: u8 = 127;

pub enum Typed {
    /// Without control characters or spaces at its ends.
    Line(String),
    TooLong,
    End(EndOfInput),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EndOfInput {
    Left,
    Idle,
    /// More was sent ahead than the inbox holds.
    Overflow,
    Gone,
}

pub struct LineReader {
    inbox: Arc<Inbox>,
    editor: LineEditor,
    pace: InputPace,
    idle_after: Duration,
    last_input: Instant,
}

impl LineReader {
    /// How far a script may run ahead of its answers.
    pub const BYTES_AHEAD: usize = 256 << 10;

    pub fn new(inbox: Arc<Inbox>, limits: &Limits, is_terminal: bool) -> Self {
        Self {
            inbox,
            editor: LineEditor { is_terminal, ..LineEditor::default() },
            pace: InputPace::new(limits.inputs_per_second),
            idle_after: limits.idle_minutes.times(Duration::from_secs(60)),
            last_input: Instant::now(),
        }
    }

    pub fn inbox(&self) -> &Inbox {
        &self.inbox
    }

    /// Somebody who sees a game move is not idle.
    pub fn note_activity(&mut self) {
        self.last_input = Instant::now();
    }

    /// Resolves once `take` has something to do. Can be cancelled.
    pub async fn ready(&self) {
        let has_news = || {
            self.inbox.with(|mail| {
                !mail.bytes.is_empty() || mail.is_complete || mail.is_closed || mail.has_overflowed
            })
        };
        while !has_news() {
            if timeout_at((self.last_input + self.idle_after).into(), self.inbox.changed())
                .await
                .is_err()
            {
                return;
            }
        }
        while let Err(wait) = self.pace.admit() {
            sleep(wait).await;
        }
    }

    /// Takes bytes up to the end of a line. `None` if that has not come yet.
    pub async fn take(&mut self, output: &Output) -> Option<Typed> {
        let editor = &mut self.editor;
        let mut typed = None;
        let (taken, end) = self.inbox.with(|mail| {
            if mail.is_closed {
                return (0, Some(EndOfInput::Gone));
            }
            let mut taken = 0;
            while typed.is_none()
                && let Some(&byte) = mail.bytes.get(taken)
            {
                typed = editor.feed(byte);
                taken += 1;
            }
            mail.bytes.drain(..taken);
            let end = mail.is_complete.then_some(EndOfInput::Left);
            (taken, mail.has_overflowed.then_some(EndOfInput::Overflow).or(end))
        });
        if taken > 0 {
            self.last_input = Instant::now();
        }
        let echo = std::mem::take(&mut editor.echo);
        if !echo.is_empty() && output.bytes(echo).await.is_err() {
            return Some(Typed::End(EndOfInput::Gone));
        }
        match end {
            _ if typed.is_some() => typed,
            // The last line need not end in a newline.
            Some(EndOfInput::Left) if !editor.line.is_empty() => Some(editor.finish()),
            Some(end) => Some(Typed::End(end)),
            None => (self.last_input.elapsed() >= self.idle_after)
                .then_some(Typed::End(EndOfInput::Idle)),
        }
    }
}

#[derive(Default)]
struct LineEditor {
    is_terminal: bool,
    line: Vec<u8>,
    is_too_long: bool,
    previous: u8,
    /// Inside what a key such as an arrow sends.
    is_in_sequence: bool,
    echo: Vec<u8>,
}

impl LineEditor {
    fn feed(&mut self, byte: u8) -> Option<Typed> {
        let previous = std::mem::replace(&mut self.previous, byte);
        if previous == ESCAPE && matches!(byte, b'[' | b'O') {
            self.is_in_sequence = true;
            return None;
        }
        if self.is_in_sequence && byte.is_ascii_graphic() {
            self.is_in_sequence = byte < b'@';
            return None;
        }
        self.is_in_sequence = false;
        match byte {
            b'\n' | 0 if previous == b'\r' => {}
            b'\r' | b'\n' => return Some(self.finish()),
            CTRL_C => return Some(Typed::End(EndOfInput::Left)),
            CTRL_D if self.line.is_empty() => return Some(Typed::End(EndOfInput::Left)),
            BACKSPACE | DELETE => self.erase(),
            CTRL_U => {
                while !self.line.is_empty() {
                    self.erase();
                }
            }
            b'\t' => self.add(b' '),
            _ if byte.is_ascii_control() => {}
            _ => self.add(byte),
        }
        None
    }

    fn add(&mut self, byte: u8) {
        if self.line.len() == LONGEST_LINE {
            // A person sees that the line is full. A script does not, so its line is refused.
            self.is_too_long = !self.is_terminal;
            return;
        }
        self.line.push(byte);
        // One sign for each byte, so that erasing stays in step.
        self.show(&[if byte.is_ascii() { byte } else { b'?' }]);
    }

    fn erase(&mut self) {
        if self.line.pop().is_some() {
            self.show(&[BACKSPACE, b' ', BACKSPACE]);
        }
    }

    fn show(&mut self, bytes: &[u8]) {
        if self.is_terminal {
            self.echo.extend(bytes);
        }
    }

    fn finish(&mut self) -> Typed {
        self.show(b"\r\n");
        let line = std::mem::take(&mut self.line);
        if std::mem::take(&mut self.is_too_long) {
            return Typed::TooLong;
        }
        // Some editors begin a file with a byte-order mark.
        Typed::Line(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8], is_terminal: bool) -> Vec<String> {
        let mut editor = LineEditor { is_terminal, ..LineEditor::default() };
        let name = |typed| match typed {
            Typed::Line(line) => line,
            Typed::TooLong => "(too long)".into(),
            Typed::End(_) => "(end)".into(),
        };
        bytes.iter().filter_map(|&byte| editor.feed(byte)).map(name).collect()
    }

    #[test]
    fn every_kind_of_line_ending_ends_one_line() {
        assert_eq!(
            lines(b"\xef\xbb\xbfa\nb\r\nc\rd\r\0\n\te \n", false),
            ["a", "b", "c", "d", "", "e"]
        );
    }

    #[test]
    fn a_terminal_can_edit_its_line_and_its_arrows_are_not_text() {
        assert_eq!(
            lines(b"lex\x7fft\r\x1b[1;5Cdown\x15up\x1bOA\r\x04", true),
            ["left", "up", "(end)"]
        );
    }

    #[test]
    fn a_line_that_is_too_long_is_refused_whole_and_the_next_is_read() {
        assert_eq!(lines(&[&[b'x'; 5000][..], b"\nup\n"].concat(), false), ["(too long)", "up"]);
    }
}
