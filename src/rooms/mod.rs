//! Other people: who is here, watching, races and co-op.
//!
//! A room has one owner, a task that orders all its moves. Members only send it messages and
//! receive views, each of which holds no board but the member's own.

mod code;
mod directory;
mod quota;
mod remote;
mod room;
mod task;
#[cfg(test)]
mod tests;
mod view;

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};
use tokio::{
    sync::{mpsc, oneshot, watch},
    time::timeout,
};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

pub use code::RoomCode;
pub use directory::Rooms;
pub use remote::{RoomRequest, serve_member};
pub use room::{BOT_PACES, MOST_MEMBERS};
pub use view::{Fault, MemberView, Phase, RoomState, RoomView, Trouble};

use self::task::RoomMessage;
use crate::{
    cabinet::{Level, Move},
    cluster::Cluster,
    config::Limits,
    players::{Name, Player, PlayerId},
    pool::Pool,
    presence::Presence,
    store::{RetryQueue, Store},
};

const ANSWER_WITHIN: Duration = Duration::from_secs(10);

/// The way into a room.
#[derive(Clone)]
pub enum Entrance {
    New(Level),
    /// A public race at this level.
    QuickMatch(Level),
    Code(RoomCode),
}

/// What a member can ask of their room.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum RoomCommand {
    Start,
    /// Which of `BOT_PACES`, for a racer who is alone.
    Bot(Option<usize>),
    Move(Move),
    /// Marks the game `machine`. A rated race does not take it.
    MoveByProgram(Move),
    Point(u16),
    Rename(Name),
    /// Gives the seat up, which a lost link does not.
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum JoinError {
    #[error("no room has that code; check it, or ask for a new one")]
    Unknown,
    #[error("that room is full")]
    Full,
    #[error("that race has begun without you")]
    Begun,
    #[error("that room's game has finished")]
    Finished,
    #[error("no room can be had just now; try again in a while")]
    Unavailable,
    #[error("you have too many rooms open; an empty one closes within five minutes")]
    TooManyOwn,
    #[error("your address has too many rooms open; an empty one closes in five minutes")]
    TooManyFromAddress,
    #[error("a newer connection has your seat")]
    Taken,
}

/// Tells one stay in a room from the same player's next.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Ticket {
    number: u64,
    /// It had a seat and lost the way to it, so it must not push a newer connection out.
    is_return: bool,
}

/// A seat in a room. Dropping it is losing the link: the seat is held for a while.
pub struct Membership {
    player: PlayerId,
    ticket: Ticket,
    owner: mpsc::Sender<RoomMessage>,
    /// Closes when the room does, or a newer connection takes the seat.
    pub views: watch::Receiver<Option<RoomView>>,
}

impl Membership {
    async fn join(
        owner: mpsc::Sender<RoomMessage>,
        player: &Player,
        ticket: Ticket,
    ) -> Result<Self, JoinError> {
        let (view, views) = watch::channel(None);
        let (answer, answered) = oneshot::channel();
        owner
            .try_send(RoomMessage::Join(Box::new(player.clone()), ticket, view, answer))
            .map_err(|_| JoinError::Unavailable)?;
        timeout(ANSWER_WITHIN, answered)
            .await
            .ok()
            .and_then(Result::ok)
            .ok_or(JoinError::Unavailable)??;
        Ok(Self { player: player.id, ticket, owner, views })
    }

    /// False if the room is out of reach, or too far behind to take it.
    pub fn send(&self, order: RoomCommand) -> bool {
        self.owner.try_send(RoomMessage::RoomCommand(self.player, order)).is_ok()
    }
}

/// What a room's owner needs from outside.
#[derive(Clone)]
pub struct Services {
    pub limits: Limits,
    pub store: Store,
    pub retry_queue: RetryQueue,
    pub pool: Pool,
    pub cluster: Option<Arc<Cluster>>,
    pub presence: Arc<Presence>,
    pub closing: CancellationToken,
    pub tasks: TaskTracker,
}
