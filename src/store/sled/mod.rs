//! The ledger on sled: one tree, one thread, and one atomic batch for each flush.

mod database;
mod folder;
mod owner;
mod snapshot;

pub use folder::{exists, swap_in};
pub use owner::{Owner, Reading};
