//! What a room's task can be sent.

use serde::{Deserialize, Serialize};
use tokio::sync::{oneshot, watch};

use super::{
    error::JoinError,
    view::{Fault, RoomView},
};
use crate::{
    cabinet::Move,
    players::{Name, Player, PlayerId},
};

/// What a member can ask of their room.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum RoomCommand {
    Start,
    /// Which of `BOT_PACES`, for a racer who is alone.
    Bot(Option<usize>),
    Move(Move),
    /// Marks the game `machine`. A rated race does not take it.
    MoveByProgram(Move),
    /// Where the member's cursor is.
    Point(u16),
    Rename(Name),
    /// Gives the seat up, which a lost link does not.
    Leave,
}

/// Tells one stay in a room from the same player's next.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Ticket {
    pub number: u64,
    /// It had a seat and lost the way to it, so it must not push a newer connection out.
    pub is_return: bool,
}

/// A member's command, or word from the rest of the server.
pub enum RoomMessage {
    Join(
        Box<Player>,
        Ticket,
        watch::Sender<Option<RoomView>>,
        oneshot::Sender<Result<(), JoinError>>,
    ),
    RoomCommand(PlayerId, RoomCommand),
    Fault(PlayerId, Fault),
    /// Another node has taken the room up.
    Superseded,
    /// Its founder needs its place for a new room.
    Close,
}
