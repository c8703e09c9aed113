//! Keys to moves, and the settings for held keys.

use crate::{
    cabinet::{Intent, Status},
    games::blocks::rules::{Control, Repeat, Step, Turn, Way},
    term::{
        Direction,
        Key::{self, Char, Far},
        Stroke,
    },
    ui::{
        Action, Hint, Input, keys,
        settings::{Choice, Settings},
    },
};

const DROP: Action = Action::new("blocks.drop", "Drop", &[Char(' ')]);
const TURN: Action = Action::new("blocks.turn", "Turn right", &[Char('x')]);
const TURN_BACK: Action = Action::new("blocks.back", "Turn left", &[Char('z')]);
const HALF_TURN: Action = Action::new("blocks.half", "Turn by half", &[Char('a')]);
const HOLD: Action = Action::new("blocks.hold", "Hold", &[Char('c')]);
const LEFT_WALL: Action =
    Action::new("blocks.left_wall", "To the left wall", &[Char(','), Far(Direction::Left)]);
const RIGHT_WALL: Action =
    Action::new("blocks.right_wall", "To the right wall", &[Char('.'), Far(Direction::Right)]);
const FLOOR: Action =
    Action::new("blocks.floor", "To the floor", &[Char('f'), Far(Direction::Down)]);
pub const ACTIONS: [Action; 8] =
    [DROP, TURN, TURN_BACK, HALF_TURN, HOLD, LEFT_WALL, RIGHT_WALL, FLOOR];

/// The cabinet's own come first, since `a` is also one of the arcade's keys for left.
const MEANINGS: [(Action, Control); 12] = [
    (DROP, Control::Drop),
    (TURN, Control::Turn(Turn::Clockwise)),
    (TURN_BACK, Control::Turn(Turn::Anticlockwise)),
    (HALF_TURN, Control::Turn(Turn::Half)),
    (HOLD, Control::Hold),
    (LEFT_WALL, Control::Slide(Way::Left)),
    (RIGHT_WALL, Control::Slide(Way::Right)),
    (FLOOR, Control::Slide(Way::Down)),
    (keys::LEFT, Control::Shift(Way::Left)),
    (keys::RIGHT, Control::Shift(Way::Right)),
    (keys::DOWN, Control::Shift(Way::Down)),
    (keys::UP, Control::Turn(Turn::Clockwise)),
];

pub const HELD_KEYS: Choice = Choice::switch(
    "blocks.held_keys",
    "Held keys",
    "Where the terminal reports releases. off: each key is one step.",
    true,
);
const DELAY: Choice = Choice {
    id: "blocks.delay",
    label: "Repeat delay (DAS)",
    about: "Milliseconds before a held arrow repeats. Raise it if taps run on.",
    values: &[
        "50", "67", "75", "83", "92", "100", "108", "117", "125", "133", "150", "167", "183",
        "200", "250", "300",
    ],
    default: 11,
};
const RATE: Choice = Choice {
    id: "blocks.rate",
    label: "Repeat rate (ARR)",
    about: "Milliseconds between repeats. 0 goes to the wall at once.",
    values: &["0", "10", "17", "25", "33", "50", "67", "83"],
    default: 4,
};
const SOFT_DROP: Choice = Choice {
    id: "blocks.soft_drop",
    label: "Soft drop rate",
    about: "Milliseconds a row while down is held. 0 goes to the floor at once.",
    default: 4,
    ..RATE
};
pub const GHOST: Choice =
    Choice::switch("blocks.ghost", "Ghost", "Shows where the piece will land.", true);
pub const CHOICES: &[Choice] = &[HELD_KEYS, DELAY, RATE, SOFT_DROP, GHOST];

fn control(input: &Input, settings: &Settings) -> Option<Control> {
    let action = settings.action(input, &MEANINGS.map(|(action, _)| action))?;
    MEANINGS.into_iter().find(|&(own, _)| own == action).map(|(_, control)| control)
}

fn repeat(way: Way, settings: &Settings) -> Repeat {
    let millis = |choice: Choice| settings.value(choice).parse().unwrap_or_default();
    match way {
        Way::Down => Repeat { delay_ms: millis(SOFT_DROP), every_ms: millis(SOFT_DROP) },
        Way::Left | Way::Right => Repeat { delay_ms: millis(DELAY), every_ms: millis(RATE) },
    }
}

/// `None` for a key that does not repeat.
fn of_stroke(stroke: Stroke, settings: &Settings) -> Option<Step> {
    let way = |key: Key| match control(&Input::Key(key), settings)? {
        Control::Shift(way) => Some(way),
        _ => None,
    };
    match stroke {
        Stroke::Down(key) => way(key).map(|way| Step::Press(way, repeat(way, settings))),
        Stroke::Repeat(key) => way(key).map(|way| Step::KeepDown(way, repeat(way, settings))),
        Stroke::Up(key) => way(key).map(Step::Release),
        Stroke::AllUp => Some(Step::ReleaseAll),
    }
}

pub fn intent(input: &Input, status: Status, settings: &Settings) -> Intent<Step> {
    let step = match *input {
        Input::Stroke(stroke) => of_stroke(stroke, settings),
        // A wheel would count as an arrow.
        Input::Mouse(_) => None,
        _ => control(input, settings).map(Step::Tap),
    };
    match (status, step) {
        (Status::Ready, Some(step @ (Step::Tap(_) | Step::Press(..)))) => Intent::Move(step),
        (Status::Ready, _) if settings.asks(input, keys::SELECT) => Intent::Move(Step::Start),
        (Status::Playing, Some(step)) => Intent::Move(step),
        _ => Intent::Ignored,
    }
}

pub fn hints() -> Vec<Hint> {
    vec![
        (keys::LEFT, ""),
        (keys::RIGHT, "move"),
        (TURN_BACK, ""),
        (TURN, "turn"),
        (DROP, "drop"),
        (HOLD, "hold"),
        (LEFT_WALL, ""),
        (RIGHT_WALL, "wall"),
    ]
}
