//! The open database, and the writes that it has not been given yet.
//!
//! sled ends its write buffer before and after each batch, which costs far more than the records
//! in it. So the operations between two flushes make one batch, and read each other's writes here.

use std::{collections::HashMap, fs::File};

use super::{
    checksum::{Checksum, Receipt},
    fault::Fault,
    folder::Folder,
    snapshot::{Snapshot, SnapshotId},
    tree::Sled,
    trial::{Depth, Trial},
};
use crate::store::{
    Error, Result,
    ledger::{Key, Overlay, Pair, Txn, Writes},
};

/// Opening reads all that was written since sled was last opened, for only then does it write its
/// index down. So it is opened afresh after this many records, and a start never reads more.
const REOPEN_AFTER_RECORDS: usize = 500_000;

pub struct Database {
    /// Every record was checked before it was opened.
    pub is_checked: bool,
    tree: Sled,
    file: File,
    checksum: Checksum,
    receipt: Receipt,
    pending: Writes,
    records_written: usize,
    fault: Option<Error>,
    snapshots: HashMap<SnapshotId, Snapshot>,
}

impl Database {
    /// Leaves a damaged database untouched, wherever there is room to try a copy of it first.
    pub fn check_and_open(folder: &Folder, depth: Depth) -> Result<Self, Fault> {
        folder.try_writing()?;
        let Some(trial) = Trial::prepare(folder)? else {
            tracing::warn!(
                "there is no room to check a copy of the store, so it is checked in place"
            );
            let mut database = Self::open(folder)?;
            if depth == Depth::EveryRecord {
                database.tree.read_all(&mut |_, _| ())?.must_be(database.checksum.contents)?;
                database.is_checked = true;
            }
            return Ok(database);
        };
        trial.run(depth, &mut |_, _| ())?;
        // The copy was whole, so whatever goes wrong now is the disk's doing.
        let database = Self::open(folder).map_err(|fault| match fault {
            Fault::Damaged(damage) => Fault::Hindered(anyhow::anyhow!(damage.0)),
            hindered => hindered,
        })?;
        std::fs::remove_file(folder.damage_note()).ok();
        Ok(Self { is_checked: depth == Depth::EveryRecord, ..database })
    }

    pub fn open(folder: &Folder) -> Result<Self, Fault> {
        let expected = folder.expected().map_err(Fault::Hindered)?;
        folder.remove_unfinished_snapshots()?;
        let tree = Sled::open(&folder.database())?;
        let file = File::open(folder.database().join("db"))?;
        let stored = tree.checksum(expected)?;
        let checksum = match stored {
            Some(checksum) => checksum,
            None => {
                let checksum = Checksum { batches: 0, contents: tree.read_all(&mut |_, _| ())? };
                tree.write(Writes::from([(Key::checksum(), Some(checksum.encode()))]))?;
                checksum
            }
        };
        // After a kill, the last batch may be in the system's cache only.
        file.sync_data()?;
        let receipt = Receipt::create(&folder.path, checksum)?;
        if stored.is_none() {
            folder.write_format()?;
        }
        Ok(Self {
            is_checked: false,
            tree,
            file,
            checksum,
            receipt,
            pending: Writes::new(),
            records_written: 0,
            fault: None,
            snapshots: HashMap::new(),
        })
    }

    pub fn run<T>(&mut self, operation: impl FnOnce(&mut Txn) -> Result<T>) -> Result<T> {
        let result = Txn::run(&Overlay { tree: &self.tree, writes: &self.pending }, operation);
        let (value, writes) = self.note_fault(result)?;
        self.pending.extend(writes);
        Ok(value)
    }

    fn note_fault<T>(&mut self, result: Result<T>) -> Result<T> {
        if let Err(error @ Error::Unavailable(_)) = &result {
            self.fault = Some(error.clone());
        }
        result
    }

    pub fn needs_flush(&self) -> bool {
        !self.pending.is_empty() || self.fault.is_some()
    }

    /// After an error the database has to be opened again.
    pub fn flush(&mut self) -> Result<()> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        if !self.pending.is_empty() {
            self.write_pending()?;
        }
        Ok(())
    }

    fn write_pending(&mut self) -> Result<(), Fault> {
        let mut writes = std::mem::take(&mut self.pending);
        for (key, new) in &writes {
            let old = self.tree.value(key)?;
            if let Some(old) = &old {
                self.checksum.contents.remove(key, old);
            }
            if let Some(new) = new {
                self.checksum.contents.add(key, new);
            }
            self.snapshots.retain(|_, snapshot| snapshot.preserve(key, &old));
        }
        self.checksum.batches += 1;
        self.records_written += writes.len();
        writes.insert(Key::checksum(), Some(self.checksum.encode()));
        self.tree.write(writes)?;
        self.file.sync_data()?;
        Ok(self.receipt.write(self.checksum)?)
    }

    /// To be asked just after a flush.
    pub fn is_due_to_reopen(&self) -> bool {
        self.records_written >= REOPEN_AFTER_RECORDS && self.snapshots.is_empty()
    }

    /// Of what has been flushed.
    pub fn begin_snapshot(&mut self, id: SnapshotId) {
        self.snapshots.insert(id, Snapshot::new(self.checksum.contents));
    }

    pub fn read_snapshot(&mut self, id: SnapshotId, limit: usize) -> Result<Vec<Pair>> {
        let Some(snapshot) = self.snapshots.get_mut(&id) else {
            return Err(Error::Refused(
                "the backup was interrupted, or too slow; try again".into(),
            ));
        };
        let records = snapshot.read(&self.tree, limit);
        self.note_fault(records)
    }

    pub fn end_snapshot(&mut self, id: SnapshotId) {
        self.snapshots.remove(&id);
    }
}
