//! How many rooms one player, or one address, may have open.

use super::error::JoinError;
use crate::{config::Limits, pool::Requester, support::metrics::METRICS};

/// Whose open rooms are counted together.
#[derive(Clone, Copy)]
pub enum Quota {
    Player,
    Address,
}

impl Quota {
    pub const ALL: [Self; 2] = [Self::Player, Self::Address];

    /// How many rooms it allows.
    pub fn most(self, limits: &Limits) -> usize {
        match self {
            Self::Player => limits.rooms_per_player.count(),
            Self::Address => limits.rooms_per_ip.count(),
        }
    }

    /// Whether the two share this quota.
    pub fn covers(self, one: Requester, other: Requester) -> bool {
        match self {
            Self::Player => one.player == other.player,
            Self::Address => one.address.network() == other.address.network(),
        }
    }

    /// Counts the refusal.
    pub fn refuse(self) -> JoinError {
        let (key, refusal) = match self {
            Self::Player => ("rooms_per_player", JoinError::TooManyOwn),
            Self::Address => ("rooms_per_ip", JoinError::TooManyFromAddress),
        };
        METRICS.refused(key);
        refusal
    }
}
