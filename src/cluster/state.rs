//! What the heartbeat, the transport and the cluster's users share on one node.

use std::sync::{Arc, Mutex, atomic::AtomicBool};

use serde_json::Value;
use tokio::sync::{mpsc, watch};
use tokio_util::sync::CancellationToken;

use super::{
    outbox::Outbox,
    roster::Roster,
    streams::{PeerStream, PeerStreams},
};
use crate::{database::Database, store::NodeId};

/// Something from the other nodes that this one has to act on.
pub enum ClusterEvent {
    /// Another node has opened a stream, with this as its first message.
    Call(Value, PeerStream),
    News(Value),
    /// The room with this code is another node's now.
    RoomTaken(String),
}

pub struct NodeState {
    pub node: NodeId,
    /// This node's report, which goes with its next heartbeat.
    pub report: Mutex<String>,
    /// The latest report of each other node that is alive.
    pub reports: watch::Sender<Vec<String>>,
    pub has_missed_news: AtomicBool,
    pub outbox: Arc<Outbox>,
    pub streams: Arc<PeerStreams>,
    pub roster: Roster,
    pub events: mpsc::Sender<ClusterEvent>,
    /// Cancelled to make the node leave.
    pub leaving: CancellationToken,
    /// Cancelled once it has.
    pub left: CancellationToken,
}

impl NodeState {
    pub fn new(node: NodeId, database: &Database, events: mpsc::Sender<ClusterEvent>) -> Self {
        let outbox = Arc::new(Outbox::default());
        Self {
            node,
            report: Mutex::default(),
            reports: watch::Sender::default(),
            has_missed_news: false.into(),
            streams: Arc::new(PeerStreams::new(outbox.clone())),
            outbox,
            roster: Roster::new(node, database),
            events,
            leaving: CancellationToken::new(),
            left: CancellationToken::new(),
        }
    }

    /// Takes up a stream that another node has opened.
    pub fn answer(&self, peer: NodeId, id: u64, first: Value) {
        let call = ClusterEvent::Call(first, self.streams.open(peer, id));
        if let Err(full) = self.events.try_send(call)
            && let ClusterEvent::Call(_, stream) = full.into_inner()
        {
            stream.break_off();
        }
    }
}
