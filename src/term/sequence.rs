//! What a whole sequence from a terminal means.
//!
//! termina knows xterm's. Its buffer has no cap and an unfinished sequence swallows the keys after
//! it, so it is given one sequence at a time.

use ratatui::layout::Position;
use termina::event::{
    KeyCode, KeyEvent, KeyEventKind, Modifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::{
    input::{Background, Button, Direction, Event, Key, Mouse, MouseAct, Stroke},
    layout::CyrillicLayout,
};

pub const X10_MOUSE: &[u8] = b"\x1b[M";
pub const BACKGROUND_REPLY: &[u8] = b"\x1b]11;";
const FOCUS_LOST: &[u8] = b"\x1b[O";
/// The kitty keyboard protocol's flags for kinds of event, and for every key as a sequence.
const STROKE_FLAGS: u8 = 0b1010;

/// Reads one terminal's sequences.
#[derive(Default)]
pub struct Sequences {
    /// X10 does not say which button was released.
    last_pressed: Option<Button>,
    /// What the left button counts as while it is down, since a modifier may be let go first.
    left_counts_as: Option<Button>,
    /// A press will have its release. An arrow's press looks the same either way.
    reports_releases: bool,
}

/// Whether `$` would end this sequence, as it does rxvt's keys with Shift. In a reply it does not.
pub fn ends_with_dollar(start: &[u8]) -> bool {
    start
        .strip_prefix(b"\x1b[")
        .is_some_and(|number| !number.is_empty() && number.iter().all(u8::is_ascii_digit))
}

impl Sequences {
    /// `None` for a key that means nothing here, and for a reply that was not asked for.
    pub fn read(&mut self, sequence: &[u8]) -> Option<Event> {
        if let Some(colour) = sequence.strip_prefix(BACKGROUND_REPLY) {
            return background(colour).map(Event::Background);
        }
        if let Some(flags) = keyboard_flags(sequence) {
            self.reports_releases = flags & STROKE_FLAGS == STROKE_FLAGS;
            return Some(Event::KnowsStrokes);
        }
        if sequence == FOCUS_LOST {
            return Some(Event::Stroke(Stroke::AllUp));
        }
        if let Some(key) = key_beyond_xterm(sequence) {
            return Some(Event::Key(key));
        }
        if !is_key_or_mouse(sequence) {
            return None;
        }
        let mut parser = termina::Parser::default();
        parser.parse(sequence, false);
        match parser.pop()? {
            termina::Event::Key(event) => self.key_event(event),
            termina::Event::Mouse(event) => self.mouse(event, sequence).map(Event::Mouse),
            _ => None,
        }
    }

    fn key_event(&self, event: KeyEvent) -> Option<Event> {
        if event.kind == KeyEventKind::Release {
            let plain = key(KeyEvent { modifiers: Modifiers::NONE, ..event })?;
            return Some(Event::Stroke(Stroke::Up(plain)));
        }
        Some(match key(event)? {
            key if event.kind == KeyEventKind::Repeat => Event::Stroke(Stroke::Repeat(key)),
            // Ctrl-C and its like are the visit's, and have one form.
            key @ Key::Ctrl(_) => Event::Key(key),
            key if self.reports_releases => Event::Stroke(Stroke::Down(key)),
            key => Event::Key(key),
        })
    }

    fn mouse(&mut self, event: MouseEvent, sequence: &[u8]) -> Option<Mouse> {
        let act = match event.kind {
            MouseEventKind::Down(down) => MouseAct::Press(self.press(down, event.modifiers)),
            MouseEventKind::Up(up) => MouseAct::Release(self.release(up, sequence)),
            MouseEventKind::Drag(_) => MouseAct::Drag,
            MouseEventKind::ScrollUp => MouseAct::Scroll(Direction::Up),
            MouseEventKind::ScrollDown => MouseAct::Scroll(Direction::Down),
            MouseEventKind::ScrollLeft => MouseAct::Scroll(Direction::Left),
            MouseEventKind::ScrollRight => MouseAct::Scroll(Direction::Right),
            MouseEventKind::Moved => MouseAct::Hover,
        };
        let is_out_of_range = sequence.contains(&0);
        (!is_out_of_range).then(|| Mouse { act, at: Position::new(event.column, event.row) })
    }

    fn press(&mut self, down: MouseButton, modifiers: Modifiers) -> Button {
        let is_left = down == MouseButton::Left;
        // Ctrl-click is the Mac's right click, and no modified click is meant as a plain one.
        let pressed = if is_left && !modifiers.is_empty() { Button::Right } else { button(down) };
        if is_left {
            self.left_counts_as = Some(pressed);
        }
        self.last_pressed = Some(pressed);
        pressed
    }

    fn release(&mut self, up: MouseButton, sequence: &[u8]) -> Button {
        let pressed = match up {
            _ if sequence.starts_with(X10_MOUSE) => self.last_pressed.take(),
            MouseButton::Left => self.left_counts_as.take(),
            _ => None,
        };
        pressed.unwrap_or(button(up))
    }
}

/// From the answer `CSI ? flags u`, of which termina reads only the first digit.
fn keyboard_flags(sequence: &[u8]) -> Option<u8> {
    let digits = sequence.strip_prefix(b"\x1b[?")?.strip_suffix(b"u")?;
    std::str::from_utf8(digits).ok()?.parse().ok()
}

fn is_key_or_mouse(sequence: &[u8]) -> bool {
    match sequence {
        [0x1b, b'[', b'M', ..] | [0x1b, b'O', b'P'..=b'S'] => true,
        [0x1b, b'[' | b'O', .., last] => b"ABCDHFMmPQSu~".contains(last),
        [0x1b, ..] => false,
        _ => true,
    }
}

fn button(button: MouseButton) -> Button {
    match button {
        MouseButton::Left => Button::Left,
        MouseButton::Middle => Button::Middle,
        MouseButton::Right => Button::Right,
    }
}

/// rxvt's keys with Shift or Ctrl, early xterm's, and a keypad in application mode.
fn key_beyond_xterm(sequence: &[u8]) -> Option<Key> {
    let arrow = |letter: u8| match letter.to_ascii_lowercase() {
        b'a' => Direction::Up,
        b'b' => Direction::Down,
        b'c' => Direction::Right,
        _ => Direction::Left,
    };
    Some(match *sequence.strip_prefix(b"\x1b")? {
        [b'[' | b'O', letter @ b'a'..=b'd'] => Key::Far(arrow(letter)),
        [b'O', b'2' | b'5', letter @ b'A'..=b'D'] => Key::Far(arrow(letter)),
        [b'[', number, b'$' | b'^' | b'@'] => Key::Far(match number {
            b'5' => Direction::Up,
            b'6' => Direction::Down,
            b'1' | b'7' => Direction::Left,
            b'4' | b'8' => Direction::Right,
            _ => return None,
        }),
        [b'O', b'M'] => Key::Enter,
        [b'O', letter @ b'p'..=b'y'] => Key::Char(char::from(letter - b'p' + b'0')),
        _ => return None,
    })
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
        KeyCode::Function(number @ 1..=12) => Key::Function(number),
        KeyCode::Enter => Key::Enter,
        KeyCode::Escape => Key::Escape,
        KeyCode::Tab => Key::Tab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Char(_) if event.modifiers.intersects(Modifiers::ALT | Modifiers::SUPER) => {
            return None;
        }
        KeyCode::Char(c) if event.modifiers.contains(Modifiers::CONTROL) => {
            // On a Cyrillic keyboard too, Ctrl with the key of C has to leave.
            Key::Ctrl(CyrillicLayout::ALL[0].english_key(c).unwrap_or(c))
        }
        KeyCode::Char(c) if !c.is_control() => Key::Char(c),
        _ => return None,
    })
}

/// From `rgb:R/G/B` or `rgba:R/G/B/A`, each part of one to four hex digits.
fn background(colour: &[u8]) -> Option<Background> {
    let (_, parts) = std::str::from_utf8(colour).ok()?.split_once(':')?;
    let share = |part: &str| {
        let value = u16::from_str_radix(part, 16).ok()?;
        Some(f64::from(value) / (16_f64.powi(part.len() as i32) - 1.0))
    };
    let mut parts = parts.split('/').map(share);
    let brightness = 0.299 * parts.next()?? + 0.587 * parts.next()?? + 0.114 * parts.next()??;
    Some(if brightness > 0.5 { Background::Light } else { Background::Dark })
}
