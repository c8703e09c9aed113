//! What a room's task can be sent.

use serde::{Deserialize, Serialize};
use tokio::sync::{oneshot, watch};

use super::{
    error::JoinError,
    remark::Cheer,
    view::{Fault, RoomView},
};
use crate::{
    cabinet::{LevelId, Move},
    players::{Name, Player, PlayerId},
};

/// What a member can ask of their room.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum RoomCommand {
    /// The host's starts the next round, ready or not. Anybody else's says that they are ready.
    Start,
    /// Which of `bot_paces`, where it has a place.
    Bot(Option<usize>),
    Move(Move),
    /// Marks the game `machine`. A rated race does not take it.
    MoveByProgram(Move),
    /// Where the member's cursor is.
    Point(u16),
    Rename(Name),
    /// Gives the seat up, which a lost link does not.
    Leave,
    Ready(bool),
    /// The host's choice for the next round.
    Pick(LevelId),
    /// Whether the lobbies are to list the room.
    List(bool),
    Cheer(Cheer),
    /// Draws the others' eyes to a place on a shared board.
    Ping(u16),
    /// Asks to watch the member with this number.
    Watch(Option<u32>),
    /// Gives this race or match up, and keeps the seat.
    GiveUp,
    /// The host's way to end a round in a few seconds.
    CallTime,
}

impl RoomCommand {
    /// A node of an earlier release would take such a command for a broken stream.
    pub fn needs_party(&self) -> bool {
        !matches!(
            self,
            Self::Start
                | Self::Bot(_)
                | Self::Move(_)
                | Self::MoveByProgram(_)
                | Self::Point(_)
                | Self::Rename(_)
                | Self::Leave
        )
    }
}

/// Tells a player's connections to a room apart.
#[derive(Clone, Serialize, Deserialize)]
pub struct Ticket {
    pub number: u64,
    /// It had a seat and lost the way to it, so it must not push a newer connection out.
    pub is_return: bool,
    /// A node of an earlier release leaves this out.
    #[serde(default)]
    pub knows_parties: bool,
    /// The players whom its holder has blocked, or is blocked by.
    #[serde(default)]
    pub barred: Vec<PlayerId>,
}

impl Ticket {
    pub fn random() -> Self {
        Self { number: rand::random(), is_return: false, knows_parties: true, barred: Vec::new() }
    }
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
