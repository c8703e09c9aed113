//! A conversation between two tasks on two nodes. Its messages arrive in order and with none left
//! out, or else it is cut.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Instant,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::Value;
use tokio::sync::mpsc;

use super::{
    Cluster, ClusterEvent, json,
    transport::{Message, Recipient},
};
use crate::{store::NodeId, support::sync::lock};

const MOST_LINES: usize = 65_536;
const MOST_UNREAD: usize = 1024;

/// Why a line has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cut {
    /// The other end is done.
    HungUp,
    /// Something may have been lost. Calling again may work.
    Broken,
    /// The other node's lease has run out.
    NodeGone,
}

#[derive(Default)]
pub struct PeerStreams(Mutex<HashMap<u64, Endpoint>>);

struct Endpoint {
    peer: NodeId,
    opened_at: Instant,
    /// Its last place is kept for the cut.
    messages: mpsc::Sender<Result<Value, Cut>>,
}

impl PeerStreams {
    pub fn end(&self, line: u64, why: Cut) {
        _ = lock(&self.0).remove(&line).map(|jack| jack.messages.try_send(Err(why)));
    }

    /// Cuts the lines that are picked by their peer and by when they were opened.
    pub fn cut(&self, why: Cut, is_picked: impl Fn(NodeId, Instant) -> bool) {
        for (_, jack) in lock(&self.0).extract_if(|_, jack| is_picked(jack.peer, jack.opened_at)) {
            jack.messages.try_send(Err(why)).ok();
        }
    }
}

/// Dropping it hangs up.
pub struct PeerStream {
    cluster: Arc<Cluster>,
    peer: NodeId,
    id: u64,
    messages: mpsc::Receiver<Result<Value, Cut>>,
    /// What the other end will be told.
    parting: Cut,
}

impl Cluster {
    pub fn call(self: &Arc<Self>, peer: NodeId, first: &impl Serialize) -> PeerStream {
        let line = self.plug_in(peer, rand::random());
        self.outbox.post(Recipient::One(peer), Message::Dial(line.id, json(first)));
        line
    }

    fn plug_in(self: &Arc<Self>, peer: NodeId, id: u64) -> PeerStream {
        let (sender, messages) = mpsc::channel(MOST_UNREAD);
        let mut lines = lock(&self.lines.0);
        if lines.len() < MOST_LINES {
            lines.insert(id, Endpoint { peer, opened_at: Instant::now(), messages: sender });
        }
        PeerStream { cluster: self.clone(), peer, id, messages, parting: Cut::HungUp }
    }

    pub(super) fn answer(self: &Arc<Self>, peer: NodeId, id: u64, first: Value) {
        if let Err(full) = self.events.try_send(ClusterEvent::Call(first, self.plug_in(peer, id)))
            && let ClusterEvent::Call(_, mut line) = full.into_inner()
        {
            line.parting = Cut::Broken;
        }
    }

    pub(super) fn deliver(&self, peer: NodeId, line: u64, message: Value) {
        let is_taken = |jack: &Endpoint| {
            jack.messages.capacity() > 1 && jack.messages.try_send(Ok(message)).is_ok()
        };
        if !lock(&self.lines.0).get(&line).is_some_and(is_taken) {
            self.lines.end(line, Cut::Broken);
            self.outbox.post(Recipient::One(peer), Message::End(line, Cut::Broken));
        }
    }
}

impl PeerStream {
    pub fn say(&self, message: &impl Serialize) {
        self.cluster.outbox.post(Recipient::One(self.peer), Message::Say(self.id, json(message)));
    }

    /// Can be cancelled.
    pub async fn hear<T: DeserializeOwned>(&mut self) -> Result<T, Cut> {
        let message = self.messages.recv().await.unwrap_or(Err(Cut::Broken));
        let message = message.and_then(|message| T::deserialize(message).map_err(|_| Cut::Broken));
        // A node that was taken for dead may only have been cut off, and should call again.
        message.inspect_err(|_| self.parting = Cut::Broken)
    }
}

impl Drop for PeerStream {
    fn drop(&mut self) {
        lock(&self.cluster.lines.0).remove(&self.id);
        self.cluster.outbox.post(Recipient::One(self.peer), Message::End(self.id, self.parting));
    }
}
