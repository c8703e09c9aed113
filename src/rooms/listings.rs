//! The rooms that are open on this node. The other nodes are told of each change.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Instant,
};

use tokio::sync::mpsc;

use super::{
    adverts::roster_entry,
    code::RoomCode,
    error::JoinError,
    message::{RoomMessage, Ticket},
    quota::Quota,
    room::Room,
};
use crate::{
    cluster::{Cluster, RoomEntry},
    config::Limits,
    pool::Requester,
    support::sync::lock,
};

const MOST_ROOMS: usize = 1000;
const MOST_UNREAD: usize = 1024;

struct Listing {
    owner: mpsc::Sender<RoomMessage>,
    entry: RoomEntry,
    /// Whose quotas it counts against; `None` once it has been told to close.
    founder: Option<Requester>,
    /// Everybody has left, and it has no board to come back to.
    is_spent: bool,
}

#[derive(Clone)]
pub struct Listings {
    all: Arc<Mutex<HashMap<RoomCode, Listing>>>,
    limits: Limits,
    cluster: Option<Arc<Cluster>>,
}

impl Listings {
    pub fn new(limits: Limits, cluster: Option<Arc<Cluster>>) -> Self {
        Self { all: Arc::default(), limits, cluster }
    }

    pub fn find(&self, is_wanted: impl Fn(&RoomEntry) -> bool) -> Option<RoomCode> {
        lock(&self.all).iter().find(|(_, listing)| is_wanted(&listing.entry)).map(|(code, _)| *code)
    }

    /// The way to the task that runs a room.
    pub fn owner_of(&self, code: RoomCode) -> Option<mpsc::Sender<RoomMessage>> {
        lock(&self.all).get(&code).map(|listing| listing.owner.clone())
    }

    /// Lists a room and has `start` run it, unless that code is listed already. If there is no
    /// room, or no place for it, the code is given back to the cluster.
    pub fn open(
        &self,
        code: RoomCode,
        room: Result<Room, JoinError>,
        founder: Requester,
        ticket: &Ticket,
        start: impl FnOnce(Room, mpsc::Receiver<RoomMessage>),
    ) -> Result<mpsc::Sender<RoomMessage>, JoinError> {
        let mut all = lock(&self.all);
        if let Some(listing) = all.get(&code) {
            return Ok(listing.owner.clone());
        }
        let now = Instant::now();
        let room = room.and_then(|room| self.make_way(&mut all, founder, ticket).map(|()| room));
        self.tell_cluster(code, room.as_ref().ok().map(|room| roster_entry(room, now)));
        let room = room?;
        let (owner, messages) = mpsc::channel(MOST_UNREAD);
        let listing = Listing {
            owner: owner.clone(),
            entry: roster_entry(&room, now),
            founder: Some(founder),
            is_spent: false,
        };
        all.insert(code, listing);
        start(room, messages);
        Ok(owner)
    }

    /// Checks the founder's quotas. If one is full, it closes an empty room that counts against it.
    fn make_way(
        &self,
        all: &mut HashMap<RoomCode, Listing>,
        founder: Requester,
        ticket: &Ticket,
    ) -> Result<(), JoinError> {
        if all.len() >= MOST_ROOMS {
            return Err(JoinError::Unavailable);
        }
        // A board whose node has stopped is not a new room.
        if ticket.is_return {
            return Ok(());
        }
        for quota in Quota::ALL {
            let counts = |listing: &&mut Listing| {
                listing.founder.is_some_and(|other| quota.covers(founder, other))
            };
            let open: Vec<&mut Listing> = all.values_mut().filter(counts).collect();
            if open.len() < quota.most(&self.limits) {
                continue;
            }
            let spent = open.into_iter().find(|listing| listing.is_spent);
            let spent = spent.ok_or_else(|| quota.refuse())?;
            spent.founder = None;
            spent.owner.try_send(RoomMessage::Close).ok();
        }
        Ok(())
    }

    pub fn update(&self, code: RoomCode, entry: RoomEntry, is_spent: bool) {
        let mut all = lock(&self.all);
        let Some(listing) = all.get_mut(&code) else { return };
        listing.is_spent = is_spent;
        if listing.entry != entry {
            listing.entry = entry.clone();
            self.tell_cluster(code, Some(entry));
        }
    }

    pub fn remove(&self, code: RoomCode) {
        let mut all = lock(&self.all);
        all.remove(&code);
        self.tell_cluster(code, None);
    }

    fn tell_cluster(&self, code: RoomCode, entry: Option<RoomEntry>) {
        if let Some(cluster) = &self.cluster {
            cluster.list_room(code.to_string(), entry);
        }
    }
}
