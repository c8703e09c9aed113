//! One operation's view of the tree: it reads its own writes, and commits all or nothing.

use std::{
    collections::BTreeSet,
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
};

use super::{
    keys::RecordKey,
    records::{Record, Unreadable, is_newer},
    tree::{Order, Overlay, Pair, Tree, Writes},
};
use crate::{
    players::PlayerId,
    store::{Error, Result},
};

pub struct Txn<'a> {
    tree: &'a dyn Tree,
    writes: Writes,
    /// A list has left out a record of a newer version, so nothing may be written on its strength.
    has_skipped: bool,
    /// The players who have something new to read.
    alerted: BTreeSet<PlayerId>,
}

impl<'a> Txn<'a> {
    /// Gives the operation's value, and the writes that are to be made all or not at all.
    pub fn run<T>(
        tree: &'a dyn Tree,
        operation: impl FnOnce(&mut Txn) -> Result<T>,
    ) -> Result<(T, Writes)> {
        let mut txn =
            Self { tree, writes: Writes::new(), has_skipped: false, alerted: BTreeSet::new() };
        let value = catch_unwind(AssertUnwindSafe(|| operation(&mut txn)))
            .unwrap_or_else(|_| Err(Error::Refused("the store could not do that".into())))?;
        if txn.has_skipped && !txn.writes.is_empty() {
            return Err(Error::Newer);
        }
        Ok((value, txn.writes))
    }

    fn view(&self) -> Overlay<'_> {
        Overlay { tree: self.tree, writes: &self.writes }
    }

    /// A write with no meaning, to see whether writing works.
    pub fn touch(&mut self) -> Result<()> {
        self.put(RecordKey::heartbeat(), &rand::random::<u32>());
        Ok(())
    }

    pub fn import(&mut self, records: &[Pair]) -> Result<()> {
        self.writes.extend(records.iter().cloned().map(|(key, value)| (key, Some(value))));
        Ok(())
    }

    /// Has a player's visits told, once this operation is done, that their mailbox has changed.
    pub(super) fn alert(&mut self, player: PlayerId) {
        self.alerted.insert(player);
    }

    pub fn alerted(&self) -> Vec<PlayerId> {
        self.alerted.iter().copied().collect()
    }

    pub(super) fn put(&mut self, key: RecordKey, record: &impl Record) {
        self.writes.insert(key, Some(record.encode()));
    }

    pub(super) fn remove(&mut self, key: RecordKey) {
        self.writes.insert(key, None);
    }

    pub(super) fn remove_all(&mut self, prefix: &RecordKey) -> Result<()> {
        for (key, value) in self.view().range(prefix.family(), Order::Rising, usize::MAX)? {
            if is_newer(&value) {
                return Err(Error::Newer);
            }
            self.remove(key);
        }
        Ok(())
    }

    pub(super) fn prefetch(&self, keys: impl IntoIterator<Item = RecordKey>) -> Result<()> {
        self.tree.prefetch(&mut keys.into_iter())
    }

    /// Moves a record that cannot be used out of the way. From then on it counts as missing.
    pub(super) fn set_aside(&mut self, key: RecordKey, value: Vec<u8>, why: &str) {
        if !self.tree.will_run_again() {
            tracing::error!(key = %key.0.escape_ascii(), "{why}, and is set aside");
        }
        self.writes.insert(RecordKey::set_aside(&key), Some(value));
        self.remove(key);
    }

    /// Whether any key starts with this one, whatever its record holds.
    pub(super) fn has_any(&self, prefix: &RecordKey) -> Result<bool> {
        Ok(!self.view().range(prefix.family(), Order::Rising, 1)?.is_empty())
    }

    pub(super) fn get<R: Record>(&mut self, key: &RecordKey) -> Result<Option<R>> {
        match self.view().get(key)? {
            Some(value) => self.decode(key.clone(), value),
            None => Ok(None),
        }
    }

    /// For an entry of a list, which can do without one of a newer version.
    pub(super) fn get_or_skip<R: Record>(&mut self, key: &RecordKey) -> Result<Option<R>> {
        let found = self.get(key);
        self.skip_newer(found)
    }

    /// Fails on a record of a newer version, which `scan` would leave out.
    pub(super) fn all<R: Record>(&mut self, prefix: &RecordKey) -> Result<Vec<R>> {
        let mut records = Vec::new();
        for (key, value) in self.view().range(prefix.family(), Order::Rising, usize::MAX)? {
            records.extend(self.decode(key, value)?);
        }
        Ok(records)
    }

    pub(super) fn scan<R: Record>(
        &mut self,
        range: Range<RecordKey>,
        order: Order,
        limit: usize,
    ) -> Result<Vec<R>> {
        let mut records = Vec::new();
        for (key, value) in self.view().range(range, order, limit)? {
            let record = self.decode(key, value);
            records.extend(self.skip_newer(record)?);
        }
        Ok(records)
    }

    pub fn keys(
        &self,
        range: Range<RecordKey>,
        order: Order,
        limit: usize,
    ) -> Result<Vec<RecordKey>> {
        let found = self.view().range(range, order, limit)?;
        Ok(found.into_iter().map(|(key, _)| key).collect())
    }

    fn skip_newer<R>(&mut self, found: Result<Option<R>>) -> Result<Option<R>> {
        if matches!(found, Err(Error::Newer)) {
            self.has_skipped = true;
            return Ok(None);
        }
        found
    }

    /// A damaged record is set aside. One of a newer version is left alone.
    fn decode<R: Record>(&mut self, key: RecordKey, value: Vec<u8>) -> Result<Option<R>> {
        match R::decode(&value) {
            Ok(record) => Ok(Some(record)),
            Err(Unreadable::Newer) => Err(Error::Newer),
            Err(Unreadable::Damaged) => {
                self.set_aside(key, value, "a record does not decode");
                Ok(None)
            }
        }
    }
}
