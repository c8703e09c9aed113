//! Who is kept out.

use std::net::IpAddr;

use ipnet::IpNet;

use super::player::{KeyPrint, PlayerId};

/// Whom a ban is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ban {
    Player(PlayerId),
    Network(IpNet),
}

/// A ban, with what it takes to list and enforce it.
#[derive(Debug, PartialEq, Eq)]
pub struct Banned {
    pub ban: Ban,
    /// The player's name, or the network.
    pub name: String,
    /// While the store is away, a player is known only by their key.
    pub keys: Vec<KeyPrint>,
}

impl Banned {
    /// Whether it keeps this visitor out.
    pub fn covers(&self, player: PlayerId, key: Option<&KeyPrint>, address: IpAddr) -> bool {
        match self.ban {
            Ban::Player(banned) => {
                banned == player || key.is_some_and(|key| self.keys.contains(key))
            }
            Ban::Network(network) => network.contains(&address.to_canonical()),
        }
    }
}
