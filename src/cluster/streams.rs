//! A conversation between two tasks on two nodes. Its messages arrive in order and with none left
//! out, or else it is cut.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Instant,
};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use tokio::sync::mpsc;

use super::{
    message::{Cut, Message, Recipient, json},
    outbox::Outbox,
};
use crate::{store::NodeId, support::sync::lock};

const MOST_STREAMS: usize = 65_536;
const MOST_UNREAD: usize = 1024;

/// This node's end of every open stream.
pub struct PeerStreams {
    endpoints: Mutex<HashMap<u64, Endpoint>>,
    outbox: Arc<Outbox>,
}

struct Endpoint {
    peer: NodeId,
    opened_at: Instant,
    /// Its last place is kept for the cut.
    messages: mpsc::Sender<Result<Value, Cut>>,
}

impl PeerStreams {
    pub fn new(outbox: Arc<Outbox>) -> Self {
        Self { endpoints: Mutex::default(), outbox }
    }

    /// Opens a stream to another node, with its first message.
    pub fn call(self: &Arc<Self>, peer: NodeId, first: &impl Serialize) -> PeerStream {
        let stream = self.open(peer, rand::random());
        self.outbox.push(Recipient::One(peer), Message::Dial(stream.id, json(first)));
        stream
    }

    /// Makes this node's end of a stream. With too many open, it is broken from the start.
    pub fn open(self: &Arc<Self>, peer: NodeId, id: u64) -> PeerStream {
        let (sender, messages) = mpsc::channel(MOST_UNREAD);
        let mut endpoints = lock(&self.endpoints);
        if endpoints.len() < MOST_STREAMS {
            endpoints.insert(id, Endpoint { peer, opened_at: Instant::now(), messages: sender });
        }
        PeerStream { streams: self.clone(), peer, id, messages, parting: Cut::HungUp }
    }

    /// Hands a message to its stream, or cuts a stream that cannot take it.
    pub fn deliver(&self, peer: NodeId, stream: u64, message: Value) {
        let is_taken = |endpoint: &Endpoint| {
            endpoint.messages.capacity() > 1 && endpoint.messages.try_send(Ok(message)).is_ok()
        };
        if !lock(&self.endpoints).get(&stream).is_some_and(is_taken) {
            self.end(stream, Cut::Broken);
            self.outbox.push(Recipient::One(peer), Message::End(stream, Cut::Broken));
        }
    }

    pub fn end(&self, stream: u64, why: Cut) {
        if let Some(endpoint) = lock(&self.endpoints).remove(&stream) {
            endpoint.messages.try_send(Err(why)).ok();
        }
    }

    /// Cuts the streams that are picked by their peer and by when they were opened.
    pub fn cut(&self, why: Cut, is_picked: impl Fn(NodeId, Instant) -> bool) {
        for (_, endpoint) in lock(&self.endpoints)
            .extract_if(|_, endpoint| is_picked(endpoint.peer, endpoint.opened_at))
        {
            endpoint.messages.try_send(Err(why)).ok();
        }
    }
}

/// One end of a stream. Dropping it hangs up.
pub struct PeerStream {
    streams: Arc<PeerStreams>,
    peer: NodeId,
    id: u64,
    messages: mpsc::Receiver<Result<Value, Cut>>,
    /// What the other end will be told.
    parting: Cut,
}

impl PeerStream {
    /// Hangs up in a way that tells the other end to call again.
    pub fn break_off(mut self) {
        self.parting = Cut::Broken;
    }

    /// Sends a message, without waiting.
    pub fn send(&self, message: &impl Serialize) {
        self.streams.outbox.push(Recipient::One(self.peer), Message::Say(self.id, json(message)));
    }

    /// The next message. Can be cancelled.
    pub async fn receive<T: DeserializeOwned>(&mut self) -> Result<T, Cut> {
        let message = self.messages.recv().await.unwrap_or(Err(Cut::Broken));
        let message = message.and_then(|message| T::deserialize(message).map_err(|_| Cut::Broken));
        // A node that was taken for dead may only have been cut off, and should call again.
        message.inspect_err(|_| self.parting = Cut::Broken)
    }
}

impl Drop for PeerStream {
    fn drop(&mut self) {
        lock(&self.streams.endpoints).remove(&self.id);
        self.streams.outbox.push(Recipient::One(self.peer), Message::End(self.id, self.parting));
    }
}
