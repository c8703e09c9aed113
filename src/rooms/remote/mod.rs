//! Rooms and games that are on another node. A stand-in at each end of a line makes the far member
//! or watcher look like any other, so that rooms and screens need not know.

mod member;
mod watcher;

use serde::{Deserialize, Serialize};

pub use member::join;
pub use watcher::Mirrors;

use super::{RoomCode, Rooms, Ticket};
use crate::{cluster::Line, store::Player};

/// The first message on a line.
#[derive(Serialize, Deserialize)]
pub enum Call {
    Join(RoomCode, Box<Player>, Ticket),
    /// A visit, by its number on the node that is called.
    Watch(i64),
}

impl Rooms {
    pub async fn answer(self, call: Call, line: Line) {
        match call {
            Call::Join(code, player, ticket) => {
                member::stand_in(&self, code, &player, ticket, line).await
            }
            Call::Watch(visit) => {
                watcher::stand_in(self.services.presence.stage_of(visit), line).await
            }
        }
    }
}
