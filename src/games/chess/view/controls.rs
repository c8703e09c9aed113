//! The keys and the settings. A key that holds during play is no letter that can begin a move.

use crate::{
    term::Key::Char,
    ui::{
        Action,
        settings::{Choice, Settings},
    },
};

pub const TYPE: Action = Action::new("chess.type", "Type a move", &[Char('/'), Char(':')]);
pub const BACK: Action = Action::new("chess.back", "A move back", &[Char('['), Char(',')]);
pub const FORWARD: Action = Action::new("chess.forward", "A move on", &[Char(']'), Char('.')]);
pub const FLIP: Action = Action::new("chess.flip", "Turn the board", &[Char('z')]);
pub const LOOK: Action = Action::new("chess.look", "Other pieces", &[Char('m')]);
pub const NEXT_FAULT: Action = Action::new("chess.next", "Review: next", &[Char('n')]);
pub const PREVIOUS_FAULT: Action = Action::new("chess.previous", "Review: previous", &[Char('b')]);

pub const PIECES: Choice = Choice {
    id: "chess.pieces",
    label: "Pieces",
    about: "pixels give way to glyphs in a small window, and both to letters without colours.",
    values: &["pixels", "glyphs", "letters"],
    default: 0,
};

pub const TYPING: Choice = Choice::switch(
    "chess.typing",
    "Type moves at once",
    "off: a typed move begins with /, and letters move the cursor.",
    true,
);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceStyle {
    Pixels,
    Glyphs,
    Letters,
}

impl PieceStyle {
    /// In the order of the setting's values.
    const ALL: [Self; 3] = [Self::Pixels, Self::Glyphs, Self::Letters];

    pub fn chosen(settings: &Settings) -> Self {
        Self::ALL[settings.get(PIECES)]
    }

    /// The setting's value for the style after this one.
    pub fn next_value(self) -> &'static str {
        PIECES.values[(self as usize + 1) % Self::ALL.len()]
    }
}
