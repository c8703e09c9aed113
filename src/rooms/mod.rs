//! Races and co-op games.
//!
//! A room has one owner, a task that orders all its moves. Members only send it messages and
//! receive views, each of which holds no board but the member's own.

mod code;
mod directory;
mod error;
mod listings;
mod membership;
mod message;
mod quota;
mod remote;
mod repertoire;
mod room;
mod services;
mod task;
#[cfg(test)]
mod tests;
mod view;

pub use code::RoomCode;
pub use directory::{Entrance, Rooms, serve_member};
pub use error::JoinError;
pub use membership::Membership;
pub use message::RoomCommand;
pub use remote::RoomRequest;
pub use repertoire::{party_level, party_levels, room_level};
pub use room::{BOT_PACES, MOST_MEMBERS};
pub use services::Services;
pub use view::{Fault, MemberView, Phase, RoomState, RoomView, Trouble, result_id};
