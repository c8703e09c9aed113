//! The store on sled: one tree, one thread, and one atomic batch for each operation.

mod games;
mod keys;
mod ladders;
mod owner;
mod players;
mod records;
mod rooms;
mod txn;

pub use owner::Owner;
pub use txn::Txn;
