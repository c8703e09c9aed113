//! How many jobs may be in a long lane, where each keeps a thread while it waits for its slice.

use std::net::IpAddr;

use super::requester::Requester;
use crate::{
    players::PlayerId,
    support::limits::{Gate, Pass},
};

const PER_PLAYER: usize = 2;
pub const PER_ADDRESS: usize = 16;
/// For each address's first job, and as many again for all their further ones.
const IN_ALL: usize = 128;

pub struct Places {
    by_player: Gate<PlayerId>,
    by_address: Gate<IpAddr>,
    first_of_address: Gate<IpAddr>,
    firsts: Gate,
    further: Gate,
}

/// A job's place, until it is dropped.
pub struct Place {
    _player: Pass<PlayerId>,
    _address: Pass<IpAddr>,
    _first: Option<Pass<IpAddr>>,
    _thread: Pass,
}

impl Default for Places {
    fn default() -> Self {
        Self {
            by_player: Gate::new(PER_PLAYER),
            by_address: Gate::new(PER_ADDRESS),
            first_of_address: Gate::new(1),
            firsts: Gate::new(IN_ALL),
            further: Gate::new(IN_ALL),
        }
    }
}

impl Places {
    /// `None` if the requester, or everybody together, has too many jobs there.
    pub fn take(&self, requester: Requester) -> Option<Place> {
        let network = requester.address.network();
        let player = self.by_player.enter_as(requester.player)?;
        let address = self.by_address.enter_as(network)?;
        let first = self.first_of_address.enter_as(network);
        let threads = if first.is_some() { &self.firsts } else { &self.further };
        Some(Place { _thread: threads.enter()?, _player: player, _address: address, _first: first })
    }
}
