//! A consistent reading of a tree that goes on changing, which sled does not offer: the old value
//! of every key that changes ahead of the reader is put by.

use crate::store::{
    Error, Result,
    ledger::{Key, Order, Overlay, Pair, Tree, Writes},
};

/// A reader that falls further behind than this has its snapshot given up.
const MOST_PUT_BY: usize = 1_000_000;

#[derive(Default)]
pub struct Snapshot {
    next: Key,
    put_by: Writes,
}

impl Snapshot {
    /// Call before the writes are applied. False if the snapshot has grown too large to keep.
    pub fn preserve(&mut self, tree: &dyn Tree, writes: &Writes) -> Result<bool> {
        for (key, _) in writes.range(&self.next..) {
            if !self.put_by.contains_key(key) {
                self.put_by.insert(key.clone(), tree.get(key)?);
            }
        }
        Ok(self.put_by.len() <= MOST_PUT_BY)
    }

    pub fn read(snapshot: Option<&mut Self>, tree: &dyn Tree, limit: usize) -> Result<Vec<Pair>> {
        let this =
            snapshot.ok_or(Error::Refused("the backup fell too far behind; try again".into()))?;
        let found = Overlay { tree, writes: &this.put_by }.range(
            this.next.clone().onwards(),
            Order::Rising,
            limit,
        )?;
        if let Some((last, _)) = found.last() {
            this.next = last.clone().bytes(&[0]);
            this.put_by = this.put_by.split_off(&this.next);
        }
        Ok(found)
    }
}
