//! Who may write a save, where several nodes share a store.

use std::fmt;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// One run of one server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NodeId(pub i64);

impl NodeId {
    /// A server that has its store to itself.
    pub const ALONE: Self = Self(0);

    pub fn random() -> Self {
        Self(rand::random_range(1..=i64::MAX))
    }
}

impl fmt::Display for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A game's right to its player's save of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lease {
    /// Good for as long as this epoch lasts, which is until another node takes the save.
    Held(u64),
    /// The level was opened at this moment without a claim: the store was away, or did not have
    /// the player yet. The first save claims it, unless that would displace another game.
    Unclaimed(Timestamp),
}
