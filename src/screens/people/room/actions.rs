//! A room's own keys. A game sees each key first, so none of these can take one from it.

use crate::{
    term::Key::{Char, Enter, Function, Tab},
    ui::Action,
};

pub const START: Action = Action::new("room.start", "Start", &[Enter]);
pub const READY: Action = Action::new("room.ready", "Ready", &[Char(' ')]);
pub const BOT: Action = Action::new("room.bot", "Bot", &[Char('b')]);
/// Changes between the podium and one's own board.
pub const BOARD: Action = Action::new("room.board", "Board", &[Char('b')]);
pub const GAME: Action = Action::new("room.game", "Game", &[Char('g')]);
pub const LIST: Action = Action::new("room.list", "Public", &[Char('o')]);
pub const CHEER: Action = Action::new("room.cheer", "Cheer", &[Char('e'), Function(6)]);
pub const PING: Action = Action::new("room.ping", "Ping", &[Char('p')]);
pub const GO_TO_PING: Action = Action::new("room.go", "Go to the ping", &[Char('g')]);
pub const WATCH: Action = Action::new("room.watch", "Watch", &[Char('v'), Tab]);
/// Gives the round up, or as the host calls time on it.
pub const STOP: Action = Action::new("room.stop", "Stop", &[Char('x'), Function(4)]);
