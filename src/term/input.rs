//! What a terminal can report.

use std::{collections::HashMap, fmt, sync::LazyLock};

use ratatui::layout::Position;
use serde::{Deserialize, Serialize};

/// Saved games hold these, so the order of the variants is fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// One step this way, in columns and rows.
    pub fn offset(self) -> (i32, i32) {
        match self {
            Self::Up => (0, -1),
            Self::Down => (0, 1),
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Arrow(Direction),
    /// Home, End, Page Up, Page Down, or an arrow with Shift or Ctrl.
    Far(Direction),
    Enter,
    Escape,
    Tab,
    Backspace,
    /// F1 is 1.
    Function(u8),
}

impl Key {
    /// The reverse of `to_string`, for a key that is not a character.
    pub fn from_name(name: &str) -> Option<Self> {
        static NAMES: LazyLock<HashMap<String, Key>> =
            LazyLock::new(|| Key::named().map(|key| (key.to_string(), key)).collect());
        NAMES.get(name).copied()
    }

    /// Every key that is not a character.
    pub fn named() -> impl Iterator<Item = Self> {
        let ways = Direction::ALL.into_iter().flat_map(|way| [Self::Arrow(way), Self::Far(way)]);
        let others = [Self::Enter, Self::Escape, Self::Tab, Self::Backspace, Self::Ctrl('\\')];
        ways.chain(others).chain((1..=12).map(Self::Function)).chain(('a'..='z').map(Self::Ctrl))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Char(' ') => "space",
            Self::Char(c) => return write!(f, "{c}"),
            Self::Ctrl(c) => return write!(f, "ctrl-{c}"),
            Self::Function(number) => return write!(f, "f{number}"),
            Self::Arrow(Direction::Up) => "↑",
            Self::Arrow(Direction::Down) => "↓",
            Self::Arrow(Direction::Left) => "←",
            Self::Arrow(Direction::Right) => "→",
            Self::Far(Direction::Up) => "pgup",
            Self::Far(Direction::Down) => "pgdn",
            Self::Far(Direction::Left) => "home",
            Self::Far(Direction::Right) => "end",
            Self::Enter => "enter",
            Self::Escape => "esc",
            Self::Tab => "tab",
            Self::Backspace => "backspace",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseAct {
    Press(Button),
    Release(Button),
    Drag,
    /// Motion with no button down, which is reported only while a screen asks for it.
    Hover,
    Scroll(Direction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mouse {
    pub act: MouseAct,
    pub at: Position,
}

/// A key of a terminal that tells presses from releases, as those with the kitty keyboard protocol
/// do while a screen asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Down(Key),
    /// It is still down, and the keyboard repeats it.
    Repeat(Key),
    /// Without its modifiers, which may have changed since it went down.
    Up(Key),
    /// The window has lost the keyboard, and may miss the releases.
    AllUp,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Key(Key),
    Stroke(Stroke),
    Mouse(Mouse),
    Paste(String),
    /// The terminal's answer about its own colour.
    Background(Background),
    /// The terminal's answer that it has the kitty keyboard protocol.
    KnowsStrokes,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Background {
    #[default]
    Dark,
    Light,
}

impl Event {
    /// The character, if this is a key that text could have sent as well.
    pub fn as_text(&self) -> Option<char> {
        match *self {
            Self::Key(Key::Char(c)) => Some(c),
            Self::Key(Key::Enter) => Some('\n'),
            Self::Key(Key::Tab) => Some('\t'),
            _ => None,
        }
    }

    /// A moving mouse or the wheel, which can come by the hundred.
    pub fn is_motion(&self) -> bool {
        matches!(
            self,
            Self::Mouse(Mouse { act: MouseAct::Drag | MouseAct::Hover | MouseAct::Scroll(_), .. })
        )
    }
}
