//! Things that a player can ask for, whatever key or click they use for it.

use crate::term::{Direction, Key, Mouse};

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

    pub fn direction(self) -> Option<Direction> {
        keys::MOVES.iter().position(|&step| step == self).map(|i| Direction::ALL[i])
    }
}

/// What a screen or a game is given: a key, or a click that has been looked up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Key(Key),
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
        Key::{Arrow, Char, Enter, Escape},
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
    pub const NEW: Action = Action::new("new", "New game", &[Char('r')]);
    pub const PAUSE: Action = Action::new("pause", "Pause", &[Char('p')]);
    pub const REPLAY: Action = Action::new("replay", "Replay", &[Char('v')]);
    pub const SCORES: Action = Action::new("scores", "Scores", &[Char('t')]);
    /// The hints for the four arrows, or none where they do nothing.
    pub fn arrow_hints(label: &'static str, are_live: bool) -> Vec<(Action, &'static str)> {
        if are_live { vec![(LEFT, ""), (UP, ""), (DOWN, ""), (RIGHT, label)] } else { Vec::new() }
    }

    /// These can be remapped for the whole arcade, and for each cabinet.
    pub const REMAPPABLE: [Action; 7] = [UP, DOWN, LEFT, RIGHT, NEW, PAUSE, HELP];
}
