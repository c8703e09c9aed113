//! What the store keeps, and its rules, over any ordered tree of keys and values.

pub mod accounts;
mod audit;
mod awards;
pub mod backfill;
pub mod bans;
mod claims;
pub mod friends;
pub mod games;
mod groups;
pub mod journal;
mod keys;
pub mod ladders;
pub mod logbooks;
mod logs;
pub mod match_lookup;
mod match_quotas;
mod match_record;
pub mod matches;
pub mod matchmaking;
pub mod medals;
pub mod pages;
pub mod players;
pub mod profiles;
pub mod recordings;
mod records;
pub mod results;
pub mod rooms;
pub mod saves;
#[cfg(test)]
pub mod tests;
mod ties;
mod tree;
mod txn;
pub mod world;

pub use audit::Audit;
pub use groups::RecordGroup;
pub use keys::RecordKey;
pub use match_lookup::MatchExtent;
pub use matches::MatchUpdate;
pub use records::Record;
pub use tree::{Order, Overlay, Pair, Tree, Writes};
pub use txn::Txn;
