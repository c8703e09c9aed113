//! Parties: people under one code, who play races, co-op boards and matches round after round.
//!
//! A room has one owner, a task that orders all its moves. Members only send it messages and
//! receive views, each of which holds no board but the member's own and one that they may watch,
//! and in a battle what each game shows its rivals.

mod adverts;
mod battle;
mod bot;
mod code;
mod directory;
mod duel;
mod error;
mod listings;
mod member;
mod members;
mod membership;
mod message;
mod points;
mod publishing;
mod quota;
mod remark;
mod remote;
mod repertoire;
mod results;
mod room;
mod round;
mod services;
mod task;
#[cfg(test)]
mod tests;
mod view;

pub use bot::{USUAL_BOT_PACE, bot_paces};
pub use code::RoomCode;
pub use directory::{Entrance, Rooms, serve_member};
pub use error::JoinError;
pub use members::MOST_MEMBERS;
pub use membership::Membership;
pub use message::RoomCommand;
pub use points::Points;
pub use remark::{Cheer, Remark, RemarkKind};
pub use remote::RoomRequest;
pub use repertoire::{party_level, party_levels, room_level};
pub use services::Services;
pub use view::{Fault, MemberView, PartyState, Phase, RoomState, RoomView, Trouble};
