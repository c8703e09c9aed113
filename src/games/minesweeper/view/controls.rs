//! Minesweeper's own keys and settings.

use std::sync::LazyLock;

use crate::{
    games::minesweeper::rules::Setup,
    term::{
        Direction,
        Key::{Char, Enter, Far, Tab},
    },
    ui::{
        Action, Input, keys,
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
pub const IN_PLAY: [Action; 8] =
    [OPEN, MARK, HINT, ODDS, NEXT_NUMBER, FLAG_MODE, ZOOM_IN, ZOOM_OUT];

/// In the order of `Direction::ALL`.
const EDGES: [Action; 4] = [
    Action::new("top_edge", "To the top", &[Far(Direction::Up)]),
    Action::new("bottom_edge", "To the bottom", &[Far(Direction::Down)]),
    Action::new("left_edge", "To the left edge", &[Far(Direction::Left)]),
    Action::new("right_edge", "To the right edge", &[Far(Direction::Right)]),
];

pub const SAME_BOARD: Action = Action::new("result.same_board", "Same board", &[Char('b')]);

pub const SURVEY_OPEN: Action = Action::new("survey.open", "Survey: open", &[Char('1')]);
pub const SURVEY_FLAG: Action = Action::new("survey.flag", "Survey: flag", &[Char('2')]);
pub const SURVEY_UNFLAG: Action = Action::new("survey.unflag", "Survey: unflag", &[Char('3')]);
pub const SURVEY_SUBMIT: Action = Action::new("survey.submit", "Survey: submit", &[Char('4')]);
pub const IN_SURVEY: [Action; 4] = [SURVEY_OPEN, SURVEY_FLAG, SURVEY_UNFLAG, SURVEY_SUBMIT];

pub static REMAPPABLE: LazyLock<Vec<Action>> =
    LazyLock::new(|| [&IN_PLAY[..], &EDGES, &[SAME_BOARD, keys::LESSON], &IN_SURVEY].concat());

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
pub const KEYS_AT_MOUSE: Choice = Choice::switch(
    "minesweeper.keys_at_mouse",
    "Keys act at the mouse",
    "The cursor follows the mouse, if your terminal reports it. PuTTY does not.",
    false,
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
pub const CHOICES: [Choice; 7] =
    [NO_GUESS, QUESTION_MARKS, SWAP_BUTTONS, LEFT_CHORDS, KEYS_AT_MOUSE, FLAG_SWITCH, CELL_SIZE];

/// The least value of `CELL_SIZE` that allows cells of this width.
pub fn cell_size_value(width: u16) -> Option<&'static str> {
    CELL_SIZE.values.iter().copied().find(|value| value.parse().is_ok_and(|own: u16| own >= width))
}

pub fn has_question_marks(setup: Setup, settings: &Settings) -> bool {
    let by_level = setup.preset.question_marks;
    [by_level, true, false][settings.get(QUESTION_MARKS)]
}

pub fn edge_asked_for(input: &Input, settings: &Settings) -> Option<Direction> {
    let edge = settings.action(input, &EDGES)?;
    EDGES.iter().position(|&own| own == edge).map(|index| Direction::ALL[index])
}
