//! A consistent reading of a tree that goes on changing, which sled does not offer: the old value
//! of every key that changes ahead of the reader is put by.

use super::{checksum::Contents, error::SledError};
use crate::store::{
    Result,
    operations::{Order, Overlay, Pair, RecordKey, Tree, Writes},
};

/// A reader that falls further behind than this has its snapshot given up.
const MOST_PUT_BY: usize = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SnapshotId(pub u64);

pub struct Snapshot {
    next: RecordKey,
    put_by: Writes,
    expected: Contents,
    read: Contents,
}

impl Snapshot {
    pub fn new(expected: Contents) -> Self {
        Self {
            next: RecordKey::default(),
            put_by: Writes::new(),
            expected,
            read: Contents::default(),
        }
    }

    /// Call before the key is written. False if the snapshot has grown too large to keep.
    pub fn preserve(&mut self, key: &RecordKey, old: &Option<Vec<u8>>) -> bool {
        if *key >= self.next {
            self.put_by.entry(key.clone()).or_insert_with(|| old.clone());
        }
        self.put_by.len() <= MOST_PUT_BY
    }

    /// The next records; none at the end, which is reached only if all of them were there.
    pub fn read(&mut self, tree: &dyn Tree, limit: usize) -> Result<Vec<Pair>> {
        let as_it_was = Overlay { tree, writes: &self.put_by };
        let found = as_it_was.range(self.next.clone().onwards(), Order::Rising, limit)?;
        for (key, value) in &found {
            self.read.add(key, value);
        }
        match found.last() {
            Some((last, _)) => {
                self.next = last.successor();
                self.put_by = self.put_by.split_off(&self.next);
            }
            None => self.read.must_be(self.expected).map_err(SledError::from)?,
        }
        Ok(found)
    }
}
