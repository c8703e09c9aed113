//! This node among the others that share its database. PostgreSQL does the coordinating: a lease
//! says who is alive, two tables say who and what is where, and notifications carry the messages.
//!
//! Nothing here knows what the messages mean.

mod heartbeat;
mod message;
mod outbox;
mod roster;
mod state;
mod streams;
mod transport;

use std::sync::{Arc, atomic::Ordering::Relaxed};

pub use message::Cut;
pub use roster::{RoomEntry, VisitEntry};
use serde::Serialize;
pub use state::ClusterEvent;
pub use streams::PeerStream;
use tokio::sync::{mpsc, watch};

use self::{
    heartbeat::Heartbeat,
    message::{Message, Recipient, json},
    state::NodeState,
};
use crate::{
    cabinet::LevelId,
    database::Database,
    players::{Name, PlayerId},
    store::{NodeId, Result},
    support::sync::lock,
};

const EVENTS: usize = 4096;

/// This node's way to the others.
pub struct Cluster {
    pub node: NodeId,
    /// The latest report of each other node that is alive.
    pub reports: watch::Sender<Vec<String>>,
    state: Arc<NodeState>,
}

impl Cluster {
    /// Takes a lease, and starts the tasks that keep it and carry the messages.
    pub async fn join(
        database: &Database,
        node: NodeId,
    ) -> Result<(Arc<Self>, mpsc::Receiver<ClusterEvent>)> {
        let (events, incoming) = mpsc::channel(EVENTS);
        let state = Arc::new(NodeState::new(node, database, events));
        let listener = transport::listen(database, node).await?;
        let heartbeat = Heartbeat::begin(state.clone(), database.link()).await?;
        tokio::spawn(transport::receive(state.clone(), database.clone(), listener));
        let sending = tokio::spawn(transport::send(state.clone(), database.link()));
        tokio::spawn(heartbeat.run(sending));
        Ok((Arc::new(Self { node, reports: state.reports.clone(), state }), incoming))
    }

    /// Sends the last messages and gives the lease up, so that nobody waits for it to run out.
    pub async fn leave(&self) {
        self.state.leaving.cancel();
        self.state.left.cancelled().await;
    }

    /// What the others will find in `reports`.
    pub fn report(&self, report: &impl Serialize) {
        *lock(&self.state.report) = json(report).to_string();
    }

    /// Tells every other node. One that misses it finds out by `take_missed_news`.
    pub fn announce(&self, news: &impl Serialize) {
        self.state.outbox.push(Recipient::All, Message::News(json(news)));
    }

    /// Whether an announcement may have been lost since this was last asked.
    pub fn take_missed_news(&self) -> bool {
        self.state.has_missed_news.swap(false, Relaxed)
    }

    /// Opens a stream to another node, with its first message.
    pub fn call(&self, peer: NodeId, first: &impl Serialize) -> PeerStream {
        self.state.streams.call(peer, first)
    }

    /// Puts a visit on the roster; `None` takes it off.
    pub fn list_visit(&self, number: i64, entry: Option<VisitEntry>) {
        self.state.roster.list_visit(number, entry);
    }

    /// Puts a room on the roster; `None` takes it off.
    pub fn list_room(&self, code: String, entry: Option<RoomEntry>) {
        self.state.roster.list_room(code, entry);
    }

    /// Whether the node has a lease.
    pub async fn is_listed(&self, node: NodeId) -> Result<bool> {
        self.state.roster.is_listed(node).await
    }

    /// The visits on the other nodes, each with its node and its number there.
    pub async fn visits_elsewhere(&self) -> Result<Vec<(NodeId, i64, VisitEntry)>> {
        self.state.roster.visits_elsewhere().await
    }

    /// Those of `visits_elsewhere` that are this player's.
    pub async fn visits_elsewhere_of(&self, name: &Name) -> Result<Vec<(NodeId, i64, VisitEntry)>> {
        self.state.roster.visits_elsewhere_of(name).await
    }

    /// The node that runs the room with this code.
    pub async fn host_of(&self, code: &str) -> Result<Option<NodeId>> {
        self.state.roster.host_of(code).await
    }

    /// The code of a room that keeps a seat for the player.
    pub async fn room_holding(&self, player: PlayerId) -> Result<Option<String>> {
        self.state.roster.room_holding(player).await
    }

    /// Makes this node the host of a room, unless one with that code, or one that seeks the same
    /// racers, has a host already. Returns the room that stands.
    pub async fn claim_room(
        &self,
        code: &str,
        seeking: Option<&LevelId>,
    ) -> Result<(String, NodeId)> {
        self.state.roster.claim_room(code, seeking).await
    }
}
