//! One operation's view of the tree: it reads its own writes, and commits all or nothing.

use std::{collections::BTreeMap, ops::Range};

use sled::IVec;

use super::{Pair, keys::Key, records::Record};
use crate::store::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Rising,
    Falling,
}

/// `None` removes the key.
pub type Writes = BTreeMap<Key, Option<IVec>>;

pub struct Txn<'a> {
    tree: &'a sled::Tree,
    pub(super) writes: Writes,
}

impl<'a> Txn<'a> {
    pub fn new(tree: &'a sled::Tree) -> Self {
        Self { tree, writes: BTreeMap::new() }
    }

    pub fn commit(self) -> Result<()> {
        if self.writes.is_empty() {
            return Ok(());
        }
        let mut batch = sled::Batch::default();
        for (Key(key), value) in self.writes {
            match value {
                Some(value) => batch.insert(key, value),
                None => batch.remove(key),
            }
        }
        Ok(self.tree.apply_batch(batch)?)
    }

    /// A write with no meaning, to see whether writing works.
    pub fn touch(&mut self) -> Result<()> {
        self.put(Key::heartbeat(), &rand::random::<u32>());
        Ok(())
    }

    pub fn import(&mut self, records: Vec<Pair>) -> Result<()> {
        self.writes.extend(records.into_iter().map(|(key, value)| (Key(key), Some(value.into()))));
        Ok(())
    }

    pub(super) fn put(&mut self, key: Key, record: &impl Record) {
        self.writes.insert(key, Some(record.encode().into()));
    }

    pub(super) fn remove(&mut self, key: Key) {
        self.writes.insert(key, None);
    }

    pub(super) fn remove_all(&mut self, prefix: &Key) -> Result<()> {
        for (key, _) in merged(
            self.tree,
            &self.writes,
            prefix.clone()..prefix.end(),
            Order::Rising,
            usize::MAX,
        )? {
            self.remove(key);
        }
        Ok(())
    }

    pub(super) fn get<R: Record>(&mut self, key: &Key) -> Result<Option<R>> {
        let value = match self.writes.get(key) {
            Some(written) => written.clone(),
            None => self.tree.get(&key.0)?,
        };
        Ok(value.and_then(|value| self.decode(key.clone(), value)))
    }

    pub(super) fn all<R: Record>(&mut self, prefix: &Key) -> Result<Vec<R>> {
        self.scan(prefix.clone()..prefix.end(), Order::Rising, usize::MAX)
    }

    pub(super) fn scan<R: Record>(
        &mut self,
        range: Range<Key>,
        order: Order,
        limit: usize,
    ) -> Result<Vec<R>> {
        let found = merged(self.tree, &self.writes, range, order, limit)?;
        Ok(found.into_iter().filter_map(|(key, value)| self.decode(key, value)).collect())
    }

    /// A damaged record is moved out of the way, and from then on counts as missing.
    fn decode<R: Record>(&mut self, key: Key, value: IVec) -> Option<R> {
        let record = R::decode(&value);
        if record.is_none() {
            tracing::error!(key = %key.0.escape_ascii(), "a record does not decode, and is set aside");
            self.writes.insert(Key::set_aside(&key), Some(value));
            self.remove(key);
        }
        record
    }
}

/// A range of the tree as it would be after the writes.
pub fn merged(
    tree: &sled::Tree,
    writes: &Writes,
    range: Range<Key>,
    order: Order,
    limit: usize,
) -> Result<Vec<(Key, IVec)>> {
    let written = writes.range(range.clone());
    // Enough to fill the limit even if every write is a removal.
    let enough = limit.saturating_add(written.clone().count());
    let stored = tree.range(range.start.0..range.end.0);
    let stored: sled::Result<Vec<_>> = match order {
        Order::Rising => stored.take(enough).collect(),
        Order::Falling => stored.rev().take(enough).collect(),
    };
    let mut found: Writes =
        stored?.into_iter().map(|(key, value)| (Key(key.to_vec()), Some(value))).collect();
    found.extend(written.map(|(key, value)| (key.clone(), value.clone())));
    let found = found.into_iter().filter_map(|(key, value)| Some((key, value?)));
    Ok(match order {
        Order::Rising => found.take(limit).collect(),
        Order::Falling => found.rev().take(limit).collect(),
    })
}
