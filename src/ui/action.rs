//! Things that a player can ask for, whatever key or click they use for it.

use crate::term::{Direction, Key, Mouse, Stroke};

/// Something that a key or a button does, whichever key it is bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Action {
    /// The name under which a remapped key is stored.
    pub id: &'static str,
    pub label: &'static str,
    /// The default keys; the first is the one shown.
    pub keys: &'static [Key],
}

impl Action {
    pub const fn new(id: &'static str, label: &'static str, keys: &'static [Key]) -> Self {
        Self { id, label, keys }
    }

    /// When its keys hold. Actions of different phases may share a key.
    pub fn phase(self) -> KeyPhase {
        KeyPhase::of(self.id)
    }

    pub fn direction(self) -> Option<Direction> {
        keys::MOVES.iter().position(|&step| step == self).map(|i| Direction::ALL[i])
    }
}

/// When an action's keys apply. It is read from the id's prefix, since only the id is stored with a
/// key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyPhase {
    Always,
    Result,
    Replay,
}

impl KeyPhase {
    pub fn of(action_id: &str) -> Self {
        match action_id.split_once('.') {
            Some(("result", _)) => Self::Result,
            Some(("replay", _)) => Self::Replay,
            _ => Self::Always,
        }
    }
}

/// What a screen or a game is given: a key, or a click that has been looked up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
    /// Only a game gets these. A press that it ignores comes again as a `Key`.
    Stroke(Stroke),
    /// Mouse activity outside every button.
    Mouse(Mouse),
    Paste(String),
    /// A click on a button.
    Act(Action),
    /// A click on the item with this number.
    Pick(usize),
    /// A click on an item of one of a screen's lesser lists, by the list's name.
    PickIn(&'static str, usize),
    /// A click on an arrow beside the item with this number.
    Nudge(usize, Direction),
}

/// The actions that screens and games have in common.
pub mod keys {
    use super::Action;
    use crate::term::{
        Direction::{Down, Left, Right, Up},
        Key::{Arrow, Char, Enter, Escape, Far, Function, Tab},
    };

    pub const UP: Action = Action::new("up", "Up", &[Arrow(Up), Char('k'), Char('w')]);
    pub const DOWN: Action = Action::new("down", "Down", &[Arrow(Down), Char('j'), Char('s')]);
    pub const LEFT: Action = Action::new("left", "Left", &[Arrow(Left), Char('h'), Char('a')]);
    pub const RIGHT: Action = Action::new("right", "Right", &[Arrow(Right), Char('l'), Char('d')]);
    /// In the order of `Direction::ALL`.
    pub const MOVES: [Action; 4] = [UP, DOWN, LEFT, RIGHT];

    pub const SELECT: Action = Action::new("select", "Choose", &[Enter, Char(' ')]);
    pub const BACK: Action = Action::new("back", "Back", &[Escape]);
    pub const HELP: Action = Action::new("help", "Help", &[Char('?')]);
    pub const NEW: Action = Action::new("new", "New game", &[Char('r'), Function(2)]);
    pub const PAUSE: Action = Action::new("pause", "Pause", &[Char('p'), Function(3)]);
    pub const REPLAY: Action = Action::new("result.replay", "Replay", &[Char('v')]);
    pub const SCORES: Action = Action::new("result.scores", "Scores", &[Char('t')]);
    pub const AGAIN: Action = Action::new("result.again", "Play again", &[Char(' ')]);
    /// A run goes to somebody as a dare, and a daily's result to the clipboard.
    pub const SEND: Action = Action::new("result.send", "Dare or share", &[Char('c')]);
    pub const FIGURES: Action = Action::new("result.figures", "Figures", &[Char('i')]);
    pub const RECORDS: Action = Action::new("result.records", "Your records", &[Char('g')]);
    pub const LINK: Action = Action::new("result.link", "Copy the link", &[Char('u')]);
    pub const LESSON: Action = Action::new("lesson", "First lesson", &[Char('t')]);

    pub const PLAY: Action =
        Action::new("replay.play", "Play or hold", &[Char(' '), Char('p'), Enter]);
    pub const EARLIER: Action = Action::new("replay.earlier", "Earlier", &[Char('['), Far(Up)]);
    pub const LATER: Action = Action::new("replay.later", "Later", &[Char(']'), Far(Down)]);
    pub const START: Action = Action::new("replay.start", "To the start", &[Far(Left), Char('r')]);
    pub const END: Action = Action::new("replay.end", "To the end", &[Far(Right)]);
    pub const NEXT_MOMENT: Action = Action::new("replay.next", "Review: next", &[Char('n'), Tab]);
    pub const PREVIOUS_MOMENT: Action =
        Action::new("replay.previous", "Review: previous", &[Char('b')]);

    /// The hints for the four arrows, or none where they do nothing.
    pub fn arrow_hints(label: &'static str, are_live: bool) -> Vec<(Action, &'static str)> {
        if are_live { vec![(LEFT, ""), (UP, ""), (DOWN, ""), (RIGHT, label)] } else { Vec::new() }
    }

    /// These can be remapped for the whole arcade, and for each cabinet.
    pub const REMAPPABLE: [Action; 7] = [UP, DOWN, LEFT, RIGHT, NEW, PAUSE, HELP];
    /// These two sets can be remapped for the whole arcade.
    pub const IN_RESULT: [Action; 7] = [AGAIN, REPLAY, SCORES, FIGURES, RECORDS, SEND, LINK];
    pub const IN_REPLAY: [Action; 7] =
        [PLAY, EARLIER, LATER, START, END, NEXT_MOMENT, PREVIOUS_MOMENT];
}
