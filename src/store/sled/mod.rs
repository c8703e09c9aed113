//! The store on sled: one tree, one thread, and one atomic batch for each flush.

mod checked_tree;
mod checksum;
mod database;
mod error;
mod folder;
mod journal;
mod schedule;
mod snapshot;
mod state;
#[cfg(test)]
mod tests;
mod tree;
mod trial;
mod writer;

pub use folder::{Folder, database_bytes, exists};
pub use trial::read_stopped;
pub use writer::{SnapshotReader, Writer};
