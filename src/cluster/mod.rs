//! This node among the others that share its database. PostgreSQL does the coordinating: a lease
//! says who is alive, two tables say who and what is where, and notifications carry the messages.
//!
//! Nothing here knows what the messages mean.

mod heartbeat;
mod roster;
mod streams;
mod transport;

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use serde::Serialize;
use serde_json::Value;
use tokio::sync::{mpsc, watch};
use tokio_util::sync::CancellationToken;

pub use roster::{RoomEntry, VisitEntry};
pub use streams::{Cut, PeerStream};

use self::{
    roster::{Connections, Roster},
    streams::PeerStreams,
    transport::{Message, Outbox, Recipient},
};
use crate::{
    database::Database,
    store::{self, NodeId},
    support::sync::lock,
};

const EVENTS: usize = 4096;

pub enum ClusterEvent {
    /// Another node has opened a line, with this as its first message.
    Call(Value, PeerStream),
    News(Value),
    /// The room with this code is another node's now.
    RoomTaken(String),
}

pub struct Cluster {
    pub node: NodeId,
    /// The latest report of each other node that is alive.
    pub reports: watch::Sender<Vec<String>>,
    report: Mutex<String>,
    /// The latest heartbeat reached the database.
    is_in_contact: AtomicBool,
    has_missed_news: AtomicBool,
    outbox: Outbox,
    lines: PeerStreams,
    roster: Roster,
    connections: Connections,
    events: mpsc::Sender<ClusterEvent>,
    leaving: CancellationToken,
    left: CancellationToken,
}

impl Cluster {
    pub async fn join(
        database: &Database,
        node: NodeId,
    ) -> store::Result<(Arc<Self>, mpsc::Receiver<ClusterEvent>)> {
        let (events, incoming) = mpsc::channel(EVENTS);
        let cluster = Arc::new(Self {
            node,
            reports: watch::Sender::default(),
            report: Mutex::default(),
            is_in_contact: false.into(),
            has_missed_news: false.into(),
            outbox: Outbox::default(),
            lines: PeerStreams::default(),
            roster: Roster::default(),
            connections: Connections::new(database),
            events,
            leaving: CancellationToken::new(),
            left: CancellationToken::new(),
        });
        let listener = transport::listen(database, node).await?;
        let heartbeat = heartbeat::Heartbeat::begin(cluster.clone(), database.link()).await?;
        tokio::spawn(transport::receive(cluster.clone(), database.clone(), listener));
        let sending = tokio::spawn(transport::send(cluster.clone(), database.link()));
        tokio::spawn(heartbeat.run(sending));
        Ok((cluster, incoming))
    }

    /// Sends the last letters and gives the lease up, so that nobody waits for it to run out.
    pub async fn leave(&self) {
        self.leaving.cancel();
        self.left.cancelled().await;
    }

    /// What the others will find in `reports`.
    pub fn report(&self, report: &impl Serialize) {
        *lock(&self.report) = json(report).to_string();
    }

    /// Tells every other node. One that misses it finds out by `take_missed_news`.
    pub fn announce(&self, news: &impl Serialize) {
        self.outbox.post(Recipient::All, Message::News(json(news)));
    }

    pub fn take_missed_news(&self) -> bool {
        self.has_missed_news.swap(false, Relaxed)
    }
}

/// Plain data always encodes.
fn json(message: &impl Serialize) -> Value {
    serde_json::to_value(message).unwrap_or_default()
}
