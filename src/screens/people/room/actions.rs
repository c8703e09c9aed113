//! A room's own keys.

use crate::{term::Key, ui::Action};

pub const START: Action = Action::new("room.start", "Start", &[Key::Enter]);
pub const BOT: Action = Action::new("room.bot", "Bot", &[Key::Char('b')]);
/// Changes between the podium and one's own board.
pub const BOARD: Action = Action::new("room.board", "Board", &[Key::Char('b')]);
