//! A few threads' worth of turns, which go round the addresses and, within one, round its players.

use std::{
    collections::HashMap,
    hash::Hash,
    net::IpAddr,
    sync::{Arc, Mutex, Weak},
};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::requester::Requester;
use crate::{
    players::PlayerId,
    support::{limits::Address, sync::lock},
};

/// Lets so many jobs run at once, and queues the rest fairly.
pub struct Lane {
    players: Queues<PlayerId>,
    addresses: Queues<IpAddr>,
    all: Arc<Semaphore>,
}

/// The right to run, until it is dropped.
pub struct Permit {
    player: Option<OwnedSemaphorePermit>,
    _rest: [OwnedSemaphorePermit; 2],
}

impl Lane {
    pub fn new(threads: usize, threads_per_address: usize) -> Self {
        Self {
            players: Queues::new(1),
            addresses: Queues::new(threads_per_address),
            all: Arc::new(Semaphore::new(threads)),
        }
    }

    /// Each queue is first come, first served, and lets only so many on into the next.
    pub async fn turn(&self, requester: Requester) -> Option<Permit> {
        let player = self.players.of(requester.player).acquire_owned().await.ok()?;
        let mut permit = self.turn_of(requester.address).await?;
        permit.player = Some(player);
        Some(permit)
    }

    /// For somebody who is known only by their address.
    pub async fn turn_of(&self, address: Address) -> Option<Permit> {
        let address = self.addresses.of(address.network()).acquire_owned().await.ok()?;
        let thread = self.all.clone().acquire_owned().await.ok()?;
        Some(Permit { player: None, _rest: [thread, address] })
    }
}

struct Queues<K> {
    at_once: usize,
    queues: Mutex<HashMap<K, Weak<Semaphore>>>,
}

impl<K: Hash + Eq> Queues<K> {
    fn new(at_once: usize) -> Self {
        Self { at_once, queues: Mutex::default() }
    }

    fn of(&self, key: K) -> Arc<Semaphore> {
        let mut queues = lock(&self.queues);
        if let Some(queue) = queues.get(&key).and_then(Weak::upgrade) {
            return queue;
        }
        // Forgetting the unused before each growth keeps the map in proportion to those in use.
        if queues.len() == queues.capacity() {
            queues.retain(|_, queue| queue.strong_count() > 0);
        }
        let queue = Arc::new(Semaphore::new(self.at_once));
        queues.insert(key, Arc::downgrade(&queue));
        queue
    }
}
