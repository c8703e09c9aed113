//! Where a visit that plays begins.

use crate::{
    cabinet::{Cabinet, Level},
    players::Name,
    referee::GameId,
};

pub enum Destination {
    /// The lobby, or the game that the player left.
    Usual,
    /// Its choice of level or of opponent.
    Cabinet(&'static dyn Cabinet),
    Level(Box<Level>),
    Replay(GameId),
    /// A code as it was typed: a wrong one is not a wrong call.
    Room(String),
    Watch(Name),
}
