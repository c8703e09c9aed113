//! The open database, and the writes that it has not been given yet.
//!
//! sled ends its write buffer before and after each batch, which costs far more than the records
//! in it. So the operations between two flushes make one batch, and read each other's writes here.

use std::{fs::File, ops::Range, path::Path};

use super::{folder, snapshot::Snapshot};
use crate::{
    paths,
    store::{
        Error, Result,
        ledger::{Key, Order, Overlay, Pair, Tree, Txn, Writes},
    },
};

/// sled's default is 1 GiB.
const CACHE_BYTES: u64 = 16 << 20;

/// Opening reads all that was written since sled was last opened, for only then does it write its
/// index down. So it is opened afresh after this many records, and a start never reads more.
const REOPEN_AFTER_RECORDS: usize = 500_000;

pub struct Database {
    tree: sled::Db,
    file: File,
    pending: Writes,
    records_written: usize,
    fault: Option<Error>,
    snapshot: Option<Snapshot>,
}

impl Database {
    pub fn open(folder: &Path) -> sled::Result<Self> {
        let path = folder::database(folder);
        let tree = sled::Config::new()
            .path(&path)
            .cache_capacity(CACHE_BYTES)
            .flush_every_ms(Some(2000))
            .open()?;
        let file = File::open(path.join("db"))?;
        Ok(Self {
            tree,
            file,
            pending: Writes::new(),
            records_written: 0,
            fault: None,
            snapshot: None,
        })
    }

    pub fn run<T>(&mut self, operation: impl FnOnce(&mut Txn) -> Result<T>) -> Result<T> {
        let result = Txn::run(&Overlay { tree: &self.tree, writes: &self.pending }, operation);
        if let Err(error @ Error::Unavailable(_)) = &result {
            self.fault = Some(error.clone());
        }
        result.map(|(value, writes)| {
            self.pending.extend(writes);
            value
        })
    }

    pub fn needs_flush(&self) -> bool {
        !self.pending.is_empty() || self.fault.is_some()
    }

    /// After an error the database has to be opened again.
    pub fn flush(&mut self) -> Result<()> {
        self.fault.clone().map_or(Ok(()), Err)?;
        if self.pending.is_empty() {
            return Ok(());
        }
        if let Some(snapshot) = &mut self.snapshot
            && !snapshot.preserve(&self.tree, &self.pending)?
        {
            self.snapshot = None;
        }
        self.records_written += self.pending.len();
        let mut batch = sled::Batch::default();
        for (Key(key), value) in std::mem::take(&mut self.pending) {
            match value {
                Some(value) => batch.insert(key, value),
                None => batch.remove(key),
            }
        }
        self.tree.apply_batch(batch)?;
        self.tree.flush()?;
        // sled's own flush does not fsync.
        Ok(self.file.sync_data().map_err(sled::Error::Io)?)
    }

    /// To be asked just after a flush.
    pub fn is_due_to_reopen(&self) -> bool {
        self.records_written >= REOPEN_AFTER_RECORDS && self.snapshot.is_none()
    }

    /// Of what has been flushed.
    pub fn begin_snapshot(&mut self) {
        self.snapshot = Some(Snapshot::default());
    }

    pub fn read_snapshot(&mut self, limit: usize) -> Result<Vec<Pair>> {
        Snapshot::read(self.snapshot.as_mut(), &self.tree, limit)
    }

    pub fn end_snapshot(&mut self) {
        self.snapshot = None;
    }
}

impl Tree for sled::Db {
    fn get(&self, key: &Key) -> Result<Option<Vec<u8>>> {
        Ok(sled::Tree::get(self, &key.0)?.map(|value| value.to_vec()))
    }

    fn range(&self, range: Range<Key>, order: Order, limit: usize) -> Result<Vec<Pair>> {
        let found = sled::Tree::range(self, range.start.0..range.end.0)
            .map(|found| Ok(found.map(|(key, value)| (Key(key.to_vec()), value.to_vec()))?));
        match order {
            Order::Rising => found.take(limit).collect(),
            Order::Falling => found.rev().take(limit).collect(),
        }
    }
}

impl From<sled::Error> for Error {
    fn from(error: sled::Error) -> Self {
        Self::Unavailable(error.to_string())
    }
}

pub fn explain(error: sled::Error) -> anyhow::Error {
    match error {
        sled::Error::Io(error) if error.to_string().contains("could not acquire lock") => {
            anyhow::anyhow!(
                "another ssh-arcade is using it; stop that one, or choose another --data-dir"
            )
        }
        sled::Error::Io(error) => paths::explain(error),
        error => error.into(),
    }
}
