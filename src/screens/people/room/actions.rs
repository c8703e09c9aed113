//! A room's own keys. Those of a result are the same as after a game for one.

use crate::{term::Key, ui::Action};

pub const START: Action = Action::new("room.start", "Start", &[Key::Enter]);
pub const BOT: Action = Action::new("room.bot", "Bot", &[Key::Char('b')]);
/// Changes between the podium and one's own board.
pub const BOARD: Action = Action::new("room.board", "Board", &[Key::Char('b')]);
pub const REPLAY: Action = Action::new("replay", "Replay", &[Key::Char('v')]);
pub const SCORES: Action = Action::new("scores", "Scores", &[Key::Char('t')]);
