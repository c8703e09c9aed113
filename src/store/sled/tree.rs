//! sled itself, as a tree that gives errors and never panics.

use std::{ops::Range, path::Path};

use super::{
    checksum::{Checksum, Contents},
    error::{SledError, guarded},
    folder::Expected,
};
use crate::store::{
    self,
    damage::Damage,
    operations::{Order, Pair, RecordKey, Tree, Writes},
};

/// sled's default is 1 GiB.
const CACHE_BYTES: u64 = 16 << 20;
const RECORDS_AT_ONCE: usize = 2000;

pub struct Sled(sled::Db);

impl Sled {
    /// Runs sled's recovery, which overwrites all that follows a damaged place in its log.
    pub fn open(path: &Path) -> Result<Self, SledError> {
        let config =
            sled::Config::new().path(path).cache_capacity(CACHE_BYTES).flush_every_ms(Some(2000));
        guarded(|| config.open()).map(Self)
    }

    /// `None` if the database is not expected to have one.
    pub fn checksum(&self, expected: Expected) -> Result<Option<Checksum>, SledError> {
        let Expected::Checksum(receipt) = expected else { return Ok(None) };
        let stored = self.value(&RecordKey::checksum())?.and_then(|bytes| Checksum::decode(&bytes));
        let stored =
            stored.ok_or_else(|| Damage("it is empty, or has lost its checksum".into()))?;
        if let Some(receipt) = receipt {
            stored.must_reach(receipt)?;
        }
        Ok(Some(stored))
    }

    pub fn read_all(
        &self,
        visit: &mut dyn FnMut(&RecordKey, &[u8]),
    ) -> Result<Contents, SledError> {
        let mut contents = Contents::default();
        let mut next = RecordKey::default();
        loop {
            let records = self.records(next.onwards(), Order::Rising, RECORDS_AT_ONCE)?;
            for (key, value) in &records {
                contents.add(key, value);
                visit(key, value);
            }
            let Some((last, _)) = records.last() else { return Ok(contents) };
            next = last.successor();
        }
    }

    /// All or nothing. This does not fsync.
    pub fn write(&self, writes: Writes) -> Result<(), SledError> {
        let mut batch = sled::Batch::default();
        for (RecordKey(key), value) in writes {
            match value {
                Some(value) => batch.insert(key, value),
                None => batch.remove(key),
            }
        }
        guarded(|| self.0.apply_batch(batch))?;
        guarded(|| self.0.flush()).map(drop)
    }

    pub fn value(&self, key: &RecordKey) -> Result<Option<Vec<u8>>, SledError> {
        guarded(|| Ok(self.0.get(&key.0)?.map(|value| value.to_vec())))
    }

    fn records(
        &self,
        range: Range<RecordKey>,
        order: Order,
        limit: usize,
    ) -> Result<Vec<Pair>, SledError> {
        guarded(|| {
            let found = self.0.range(range.start.0..range.end.0);
            let found = found
                .map(|found| found.map(|(key, value)| (RecordKey(key.to_vec()), value.to_vec())));
            match order {
                Order::Rising => found.take(limit).collect(),
                Order::Falling => found.rev().take(limit).collect(),
            }
        })
    }
}

impl Tree for Sled {
    fn get(&self, key: &RecordKey) -> store::Result<Option<Vec<u8>>> {
        Ok(self.value(key)?)
    }

    fn range(
        &self,
        range: Range<RecordKey>,
        order: Order,
        limit: usize,
    ) -> store::Result<Vec<Pair>> {
        Ok(self.records(range, order, limit)?)
    }
}
