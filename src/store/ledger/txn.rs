//! One operation's view of the tree: it reads its own writes, and commits all or nothing.

use std::{
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
};

use super::{Key, Order, Overlay, Pair, Tree, Writes, records::Record};
use crate::store::{Error, Result};

pub struct Txn<'a> {
    tree: &'a dyn Tree,
    writes: Writes,
}

impl<'a> Txn<'a> {
    /// Gives the operation's value, and the writes that are to be made all or not at all.
    pub fn run<T>(
        tree: &'a dyn Tree,
        operation: impl FnOnce(&mut Txn) -> Result<T>,
    ) -> Result<(T, Writes)> {
        let mut txn = Self { tree, writes: Writes::new() };
        let value = catch_unwind(AssertUnwindSafe(|| operation(&mut txn)))
            .unwrap_or_else(|_| Err(Error::Refused("the store could not do that".into())))?;
        Ok((value, txn.writes))
    }

    fn view(&self) -> Overlay<'_> {
        Overlay { tree: self.tree, writes: &self.writes }
    }

    /// A write with no meaning, to see whether writing works.
    pub fn touch(&mut self) -> Result<()> {
        self.put(Key::heartbeat(), &rand::random::<u32>());
        Ok(())
    }

    pub fn import(&mut self, records: &[Pair]) -> Result<()> {
        self.writes.extend(records.iter().cloned().map(|(key, value)| (key, Some(value))));
        Ok(())
    }

    pub(super) fn put(&mut self, key: Key, record: &impl Record) {
        self.writes.insert(key, Some(record.encode()));
    }

    pub(super) fn remove(&mut self, key: Key) {
        self.writes.insert(key, None);
    }

    pub(super) fn remove_all(&mut self, prefix: &Key) -> Result<()> {
        for (key, _) in
            self.view().range(prefix.clone()..prefix.end(), Order::Rising, usize::MAX)?
        {
            self.remove(key);
        }
        Ok(())
    }

    pub(super) fn expect(&self, keys: impl IntoIterator<Item = Key>) -> Result<()> {
        self.tree.expect(&mut keys.into_iter())
    }

    pub(super) fn get<R: Record>(&mut self, key: &Key) -> Result<Option<R>> {
        Ok(self.view().get(key)?.and_then(|value| self.decode(key.clone(), value)))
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
        let found = self.view().range(range, order, limit)?;
        Ok(found.into_iter().filter_map(|(key, value)| self.decode(key, value)).collect())
    }

    /// A damaged record is moved out of the way, and from then on counts as missing.
    fn decode<R: Record>(&mut self, key: Key, value: Vec<u8>) -> Option<R> {
        let record = R::decode(&value);
        if record.is_none() {
            tracing::error!(key = %key.0.escape_ascii(), "a record does not decode, and is set aside");
            self.writes.insert(Key::set_aside(&key), Some(value));
            self.remove(key);
        }
        record
    }
}
