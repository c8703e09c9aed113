//! What passes between the games of a battle: a race in which each attacks the others, and the last
//! one standing wins.

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::log::Move;
use crate::term::Hue;

/// What the other games do to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RivalAct {
    /// In the game's own unit, as in `Conduct::attack`.
    Attack(u32),
    /// Every rival is out, so this game wins.
    Yield,
}

/// What a game shows its rivals, in an encoding of its own. It is never stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Glimpse(Move);

impl Glimpse {
    pub fn of(own: &impl Serialize) -> Self {
        Self(Move::of(own))
    }

    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        self.0.read().ok()
    }
}

/// Another game of the viewer's battle.
#[derive(Clone, Debug)]
pub struct Rival {
    pub name: String,
    /// The colour that their name has elsewhere in the room.
    pub hue: Hue,
    pub state: RivalState,
    pub glimpse: Glimpse,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RivalState {
    Playing,
    /// Their link is lost, and their game goes on.
    Away,
    Out,
}
