//! The store on sled: one tree, one thread, and one atomic batch for each operation.

mod folder;
mod games;
mod keys;
mod ladders;
mod owner;
mod players;
mod records;
mod rooms;
mod snapshot;
mod txn;

pub use folder::{exists, swap_in};
pub use owner::Owner;
pub use txn::Txn;

/// A record's key and value.
pub type Pair = (Vec<u8>, Vec<u8>);
