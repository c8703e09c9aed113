//! Who is kept out.

use std::net::IpAddr;

use ipnet::IpNet;

use super::PlayerId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ban {
    Player(PlayerId),
    Network(IpNet),
}

impl Ban {
    pub fn covers(self, player: PlayerId, address: IpAddr) -> bool {
        match self {
            Self::Player(banned) => banned == player,
            Self::Network(network) => network.contains(&address.to_canonical()),
        }
    }
}
