//! Minesweeper's own keys and settings.

use crate::{
    games::minesweeper::rules::Setup,
    term::Key::{Char, Enter, Tab},
    ui::{
        Action,
        settings::{Choice, Settings},
    },
};

pub const OPEN: Action = Action::new("open", "Open or chord", &[Char(' '), Enter]);
pub const MARK: Action = Action::new("mark", "Flag", &[Char('f')]);
pub const HINT: Action = Action::new("hint", "Hint", &[Char('i')]);
pub const ODDS: Action = Action::new("odds", "Odds", &[Char('o')]);
pub const NEXT_NUMBER: Action = Action::new("next", "Next unsolved number", &[Tab, Char('n')]);
pub const FLAG_MODE: Action = Action::new("mode", "Flag mode", &[Char('m')]);
pub const ZOOM_IN: Action = Action::new("zoom_in", "Larger cells", &[Char('+'), Char('=')]);
pub const ZOOM_OUT: Action = Action::new("zoom_out", "Smaller cells", &[Char('-')]);
pub const REMAPPABLE: [Action; 8] =
    [OPEN, MARK, HINT, ODDS, NEXT_NUMBER, FLAG_MODE, ZOOM_IN, ZOOM_OUT];

pub const SAME_BOARD: Action = Action::new("same_board", "Same board", &[Char('b')]);

const QUESTION_MARKS: Choice = Choice {
    id: "minesweeper.question_marks",
    label: "Question marks",
    about: "Marking a flag again leaves a '?'. By level: in Easy, Medium and Hard.",
    values: &["by level", "on", "off"],
    default: 0,
};
pub const NO_GUESS: Choice = Choice::switch(
    "minesweeper.no_guess",
    "No guessing",
    "The lobby deals boards that logic alone can clear. They rank apart.",
    true,
);
pub const SWAP_BUTTONS: Choice = Choice::switch(
    "minesweeper.swap_buttons",
    "Swap mouse buttons",
    "The right button opens and the left one flags.",
    false,
);
pub const LEFT_CHORDS: Choice = Choice::switch(
    "minesweeper.left_chords",
    "Left click chords",
    "A click on a number opens its neighbours once its flags are placed.",
    true,
);
pub const FLAG_SWITCH: Choice = Choice::switch(
    "minesweeper.flag_switch",
    "Flag switch on screen",
    "For phones, and terminals that keep the right button for themselves.",
    true,
);
pub const CELL_SIZE: Choice = Choice {
    id: "minesweeper.cell_size",
    label: "Cell size",
    about: "In columns. auto is the largest that fits. In a game, + and - change it.",
    values: &["auto", "2", "4", "6", "7", "8", "9", "11", "14", "18"],
    default: 0,
};
pub const CHOICES: [Choice; 6] =
    [NO_GUESS, QUESTION_MARKS, SWAP_BUTTONS, LEFT_CHORDS, FLAG_SWITCH, CELL_SIZE];

pub fn has_question_marks(setup: Setup, settings: &Settings) -> bool {
    let by_level = setup.preset.question_marks;
    [by_level, true, false][settings.get(QUESTION_MARKS)]
}
