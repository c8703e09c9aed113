//! Whether the database is open, and the way back after a failure.

use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::{database::SledDb, error::SledError, folder::Folder, trial::Depth};
use crate::store::{Error, Result, damage::Damage};

const REOPEN_EVERY: Duration = Duration::from_secs(1);

/// The database, or why it is closed and when to try it again.
pub struct WriterState {
    database: Result<SledDb>,
    /// `None` while it is open, and for good once it is known to be damaged.
    reopen_at: Option<Instant>,
    damage: watch::Sender<Option<Damage>>,
    /// Last, so that it stays locked until the database has closed.
    folder: Folder,
}

impl WriterState {
    pub fn new(folder: Folder, database: SledDb, damage: watch::Sender<Option<Damage>>) -> Self {
        Self { database: Ok(database), reopen_at: None, damage, folder }
    }

    pub fn database(&mut self) -> Result<&mut SledDb> {
        self.database.as_mut().map_err(|error| error.clone())
    }

    pub fn reopen_at(&self) -> Option<Instant> {
        self.reopen_at
    }

    pub fn flush(&mut self) -> Result<()> {
        let flushed = self.database()?.flush();
        if let Err(error) = &flushed {
            self.close(error.clone());
        }
        flushed
    }

    /// Spares the next start a recovery. If it fails, that start makes one.
    pub fn stop(mut self) {
        self.database().and_then(SledDb::empty_journal).ok();
    }

    fn close(&mut self, error: Error) {
        tracing::error!(%error, "nothing is being saved");
        self.database = Err(error);
        self.reopen_at = Some(Instant::now() + REOPEN_EVERY);
    }

    /// The failure may have been damage, so every record is checked first.
    pub fn reopen_if_due(&mut self) {
        let began = Instant::now();
        if self.reopen_at.take_if(|due| *due <= began).is_none() {
            return;
        }
        self.folder.wait_until_closed();
        match SledDb::check_and_open(&self.folder, Depth::EveryRecord) {
            Ok(database) => {
                tracing::info!("the store can be written again");
                self.database = Ok(database);
            }
            Err(SledError::Damaged(damage)) => {
                self.folder.note_damage(&damage);
                self.database = Err(Error::Unavailable(damage.to_string()));
                self.damage.send_replace(Some(damage));
            }
            Err(hindered) => {
                let error = Error::from(hindered);
                if self.database.as_ref().err() != Some(&error) {
                    tracing::error!(%error, "the store cannot be reopened yet");
                }
                self.database = Err(error);
                self.reopen_at = Some(Instant::now() + REOPEN_EVERY.max(began.elapsed()));
            }
        }
    }

    /// Has sled write its index down. To be called just after a flush.
    pub fn renew_if_due(&mut self) {
        if !self.database.as_ref().is_ok_and(SledDb::is_due_to_reopen) {
            return;
        }
        if let Err(error) = self.database().and_then(SledDb::empty_journal) {
            return self.close(error);
        }
        self.database = Err(Error::Unavailable("it is being reopened".into()));
        self.folder.wait_until_closed();
        match SledDb::renew(&self.folder) {
            Ok(database) => self.database = Ok(database),
            Err(fault) => self.close(fault.into()),
        }
    }
}
