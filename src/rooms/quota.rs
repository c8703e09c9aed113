//! How many rooms one player, or one address, may have open.

use super::Turned;
use crate::{config::Limits, metrics::METRICS, pool::Requester};

#[derive(Clone, Copy)]
pub enum Quota {
    Player,
    Address,
}

impl Quota {
    pub const ALL: [Self; 2] = [Self::Player, Self::Address];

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
    pub fn refuse(self) -> Turned {
        let (key, refusal) = match self {
            Self::Player => ("rooms_per_player", Turned::TooManyOwn),
            Self::Address => ("rooms_per_ip", Turned::TooManyFromAddress),
        };
        METRICS.refused(key);
        refusal
    }
}
