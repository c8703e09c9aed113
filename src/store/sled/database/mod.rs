//! The open database, and the writes that it has not been given yet.
//!
//! sled ends its write buffer before and after each batch, which costs far more than the records
//! in it. So the operations between two flushes make one batch, and read each other's writes here.

mod journal_writes;

use std::{collections::HashMap, fs::File, path::PathBuf};

use super::{
    checked_tree::CheckedTree,
    checksum::{Checksum, Receipt},
    error::SledError,
    folder::{self, Folder},
    journal::{Journal, JournalWork},
    snapshot::{Snapshot, SnapshotId},
    tree::Sled,
    trial::{Depth, Trial},
};
use crate::store::{
    Error, Result,
    operations::{Overlay, Pair, RecordKey, Txn, Writes},
};

/// Opening reads all that was written since sled was last opened, for only then does it write its
/// index down. So it is opened afresh after this many records, and a start never reads more.
const REOPEN_AFTER_RECORDS: usize = 500_000;

pub struct SledDb {
    /// Every record was checked before it was opened.
    pub is_checked: bool,
    /// Of the data folder.
    path: PathBuf,
    tree: Sled,
    file: File,
    checksum: Checksum,
    /// `None` in format 1, which lasts until the first write, so that a backup does not end it.
    receipt: Option<Receipt>,
    pending: Writes,
    /// What the tree has under each pending key, for the checksum and the snapshots.
    replaced: Writes,
    journal: Journal,
    /// How many operations have written anything.
    pub writing_operations: u64,
    records_written: usize,
    fault: Option<Error>,
    snapshots: HashMap<SnapshotId, Snapshot>,
}

impl SledDb {
    /// Leaves a damaged database untouched, wherever there is room to try a copy of it first.
    pub fn check_and_open(folder: &Folder, depth: Depth) -> Result<Self, SledError> {
        folder.try_writing()?;
        let Some(trial) = Trial::prepare(folder)? else {
            tracing::warn!(
                "there is no room to check a copy of the store, so it is checked in place"
            );
            let opened = Self::check_in_place(folder, depth);
            if let Err(SledError::Damaged(damage)) = &opened {
                folder.note_damage(damage);
            }
            return opened;
        };
        trial.run(depth, &mut |_, _| ())?;
        // The copy was whole, so whatever goes wrong now is the disk's doing.
        let database = Self::open(folder).map_err(|fault| match fault {
            SledError::Damaged(damage) => SledError::Hindered(anyhow::anyhow!(damage.0)),
            hindered => hindered,
        })?;
        std::fs::remove_file(folder.damage_note()).ok();
        Ok(Self { is_checked: depth == Depth::EveryRecord, ..database })
    }

    /// Opens a database that was closed in good order a moment ago. Everybody waits for this, so a
    /// large one is not copied first.
    pub fn renew(folder: &Folder) -> Result<Self, SledError> {
        match Depth::at_start(folder)? {
            Depth::EveryRecord => Self::check_and_open(folder, Depth::Opening),
            Depth::Opening => Self::open(folder),
        }
    }

    fn check_in_place(folder: &Folder, depth: Depth) -> Result<Self, SledError> {
        let mut database = Self::open(folder)?;
        if depth == Depth::EveryRecord {
            database.tree.read_all(&mut |_, _| ())?.must_be(database.checksum.contents)?;
            database.is_checked = true;
            std::fs::remove_file(folder.damage_note()).ok();
        }
        Ok(database)
    }

    fn open(folder: &Folder) -> Result<Self, SledError> {
        let expected = folder.expected().map_err(SledError::Hindered)?;
        folder.remove_unfinished_snapshots()?;
        let tree = Sled::open(&folder.database())?;
        let file = File::open(folder.database().join("db"))?;
        // After a kill, the last batch may be in the system's cache only.
        file.sync_data()?;
        let (checksum, receipt) = match tree.checksum(expected)? {
            Some(checksum) => (checksum, Some(Receipt::create(&folder.path, checksum)?)),
            None => (Checksum { batches: 0, contents: tree.read_all(&mut |_, _| ())? }, None),
        };
        let is_new = receipt.is_none() && checksum.contents.records == 0;
        let mut database = Self {
            is_checked: false,
            path: folder.path.clone(),
            tree,
            file,
            checksum,
            receipt,
            pending: Writes::new(),
            replaced: Writes::new(),
            journal: Journal::default(),
            writing_operations: 0,
            records_written: 0,
            fault: None,
            snapshots: HashMap::new(),
        };
        if is_new {
            database.write_pending()?;
        }
        database.recover_journal()?;
        Ok(database)
    }

    /// The operation is run again if it has read a save that the journal has moves for.
    pub fn run<T>(&mut self, operation: impl Fn(&mut Txn) -> Result<T>) -> Result<T> {
        loop {
            self.check_for_fault()?;
            let tree = Overlay { tree: &self.tree, writes: &self.pending };
            let checked = CheckedTree::new(&tree, &self.journal);
            let result = Txn::run(&checked, &operation);
            let stale_saves = checked.into_stale_saves();
            if !stale_saves.is_empty() {
                self.take_out_of_journal(&stale_saves)?;
                continue;
            }
            let (value, writes) = self.note_fault(result)?;
            let changed_saves = self.journal.saves_changed_by(&writes);
            self.add_to_batch(writes)?;
            self.take_out_of_journal(&changed_saves)?;
            return Ok(value);
        }
    }

    fn add_to_batch(&mut self, writes: Writes) -> Result<()> {
        let replaced = self.read_replaced(&writes);
        let replaced = self.note_fault(replaced)?;
        self.writing_operations += u64::from(!writes.is_empty());
        self.pending.extend(writes);
        self.replaced.extend(replaced);
        Ok(())
    }

    /// The tree's values under the keys that are not pending yet. They are read now and not at the
    /// flush, since the operation has just brought them into the processor's cache.
    fn read_replaced(&self, writes: &Writes) -> Result<Writes> {
        let new_keys = writes.keys().filter(|key| !self.pending.contains_key(key));
        new_keys.map(|key| Ok((key.clone(), self.tree.value(key)?))).collect()
    }

    fn note_fault<T>(&mut self, result: Result<T>) -> Result<T> {
        if let Err(error @ Error::Unavailable(_)) = &result {
            self.fault = Some(error.clone());
        }
        result
    }

    /// After a fault, moves may have left the journal and not have reached their saves.
    fn check_for_fault(&self) -> Result<()> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    pub fn needs_flush(&self) -> bool {
        !self.pending.is_empty() || self.journal.has_new_pages() || self.fault.is_some()
    }

    /// After an error the database has to be opened again.
    pub fn flush(&mut self) -> Result<()> {
        if !self.needs_flush() {
            return Ok(());
        }
        let work = self.journal.take_work(self.journal.games_due());
        self.flush_with(work)
    }

    fn flush_with(&mut self, work: JournalWork) -> Result<()> {
        self.check_for_fault()?;
        self.do_journal_work(work)?;
        if self.pending.is_empty() {
            return Ok(());
        }
        let written = self.write_pending().map_err(Error::from);
        self.note_fault(written)
    }

    fn write_pending(&mut self) -> Result<(), SledError> {
        let mut writes = std::mem::take(&mut self.pending);
        for (key, old) in std::mem::take(&mut self.replaced) {
            if let Some(old) = &old {
                self.checksum.contents.remove(&key, old);
            }
            self.snapshots.retain(|_, snapshot| snapshot.preserve(&key, &old));
        }
        for (key, new) in &writes {
            if let Some(new) = new {
                self.checksum.contents.add(key, new);
            }
        }
        self.checksum.batches += 1;
        self.records_written += writes.len();
        writes.insert(RecordKey::checksum(), Some(self.checksum.encode()));
        self.tree.write(writes)?;
        self.file.sync_data()?;
        match &self.receipt {
            Some(receipt) => receipt.write(self.checksum)?,
            None => {
                self.receipt = Some(Receipt::create(&self.path, self.checksum)?);
                folder::write_format(&self.path)?;
            }
        }
        Ok(())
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
