//! What nodes send each other. Two versions talk during an upgrade, so the names in it are fixed.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::store::NodeId;

/// Why a stream has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cut {
    /// The other end is done.
    HungUp,
    /// Something may have been lost. Calling again may work.
    Broken,
    /// The other node's lease has run out.
    NodeGone,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Recipient {
    One(NodeId),
    All,
}

impl Recipient {
    /// The PostgreSQL channel that they listen on.
    pub fn channel(self) -> String {
        match self {
            Self::One(node) => format!("arcade_{node}"),
            Self::All => "arcade".into(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub enum Message {
    /// The number of the latest batch to each node.
    Pulse(Vec<(NodeId, u64)>),
    /// For every node.
    News(Value),
    /// The sender has missed something, and has cut all streams between the two.
    Reset,
    /// Opens the stream with this id, and is its first message.
    Dial(u64, Value),
    /// A stream's next message.
    Say(u64, Value),
    End(u64, Cut),
}

/// The messages that go to one recipient at one time.
#[derive(Serialize, Deserialize)]
pub struct Batch {
    pub from: NodeId,
    pub to: Recipient,
    /// One more than that of the batch before it to the same recipient.
    pub number: u64,
    #[serde(rename = "letters")]
    pub messages: Vec<Message>,
}

/// Plain data always encodes.
pub fn json(message: &impl Serialize) -> Value {
    serde_json::to_value(message).unwrap_or_default()
}
