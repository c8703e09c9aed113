//! Moves in their saved form. Live play goes through this form too, so saving cannot quietly break.

use std::time::Duration;

use bincode::config;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{actor::Actor, refusal::Refusal};

/// Without a limit, a few corrupt bytes ask for all the memory there is.
const LARGEST_MOVE: usize = 1 << 14;

/// One of a game's own moves, encoded. The type that a game encodes is part of the store's format:
/// add variants at its end, and change none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move(pub Box<[u8]>);

impl Move {
    pub fn of(own: &impl Serialize) -> Self {
        // Plain data always encodes. If it did not, the empty move would be refused by `read`.
        Self(bincode::serde::encode_to_vec(own, config::standard()).unwrap_or_default().into())
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        let config = config::standard().with_limit::<LARGEST_MOVE>();
        match bincode::serde::decode_from_slice(&self.0, config) {
            Ok((own, length)) if length == self.0.len() => Ok(own),
            _ => Err(Refusal::new("That is not a move of this game.")),
        }
    }
}

/// A move, its author, and the game's clock when it was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub at: Duration,
    pub by: Actor,
    pub what: Move,
}

impl Entry {
    /// A move of a game for one, as it is read from the store or from another node.
    pub fn unsigned(at: Duration, what: Move) -> Self {
        Self { at, by: Actor::PLAYER, what }
    }

    /// The same move at the same time, whether or not either has lost its author in the store.
    pub fn is_same_move(&self, other: &Self) -> bool {
        self.at == other.at && self.what == other.what
    }
}
