//! A member's hold on a room, wherever that room runs.

use std::time::Duration;

use tokio::{
    sync::{mpsc, oneshot, watch},
    time::timeout,
};

use super::{
    error::JoinError,
    message::{RoomCommand, RoomMessage, Ticket},
    view::RoomView,
};
use crate::players::{Player, PlayerId};

/// How long a room may take to answer before it counts as out of reach.
pub const ANSWER_WITHIN: Duration = Duration::from_secs(10);

/// A seat in a room. Dropping it is losing the link: the seat is held for a while.
pub struct Membership {
    pub(super) player: PlayerId,
    pub(super) ticket: Ticket,
    pub(super) owner: mpsc::Sender<RoomMessage>,
    /// Closes when the room does, or a newer connection takes the seat.
    pub views: watch::Receiver<Option<RoomView>>,
}

impl Membership {
    /// Asks a room on this node for a seat.
    pub(super) async fn join(
        owner: mpsc::Sender<RoomMessage>,
        player: &Player,
        ticket: Ticket,
    ) -> Result<Self, JoinError> {
        let (view, views) = watch::channel(None);
        let (answer, answered) = oneshot::channel();
        owner
            .try_send(RoomMessage::Join(Box::new(player.clone()), ticket.clone(), view, answer))
            .map_err(|_| JoinError::Unavailable)?;
        timeout(ANSWER_WITHIN, answered)
            .await
            .ok()
            .and_then(Result::ok)
            .ok_or(JoinError::Unavailable)??;
        Ok(Self { player: player.id, ticket, owner, views })
    }

    /// False if the room is out of reach, or too far behind to take it.
    pub fn send(&self, command: RoomCommand) -> bool {
        self.owner.try_send(RoomMessage::RoomCommand(self.player, command)).is_ok()
    }
}
