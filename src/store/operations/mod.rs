//! What the store keeps, and its rules, over any ordered tree of keys and values.

mod audit;
mod claims;
mod games;
mod keys;
mod ladders;
mod match_record;
mod matches;
mod matchmaking;
mod players;
mod profiles;
mod records;
mod rooms;
#[cfg(test)]
mod tests;
mod ties;
mod tree;
mod txn;

pub use audit::Audit;
pub use keys::RecordKey;
pub use matches::{MatchExtent, MatchUpdate};
pub use records::Record;
pub use tree::{Order, Overlay, Pair, Tree, Writes};
pub use txn::Txn;
