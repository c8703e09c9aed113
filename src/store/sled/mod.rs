//! The ledger on sled: one tree, one thread, and one atomic batch for each flush.

mod checksum;
mod database;
mod error;
mod folder;
mod owner;
mod snapshot;
mod state;
#[cfg(test)]
mod tests;
mod tree;
mod trial;

pub use folder::{Folder, database_bytes, exists};
pub use owner::{Owner, Reading};
pub use trial::read_stopped;
