//! Backups that make themselves while people play.

use std::{
    fs::{self, File, TryLockError},
    io::Write,
    time::Duration,
};

use anyhow::{Context, ensure};
use jiff::Timestamp;
use tokio::{runtime::Handle, task::spawn_blocking, time::sleep};

use super::{Backup, BackupFolder, file::Reader};
use crate::{
    config::Backups,
    paths::{self, NewFile},
    store::Store,
};

/// The folder says when the last one was made, so that restarts and nodes that share it agree.
const LOOK_EVERY: Duration = Duration::from_secs(60);
const TRY_AGAIN_AFTER: Duration = Duration::from_secs(5 * 60);

#[derive(Clone)]
pub struct Schedule {
    pub store: Store,
    pub host_key: Vec<u8>,
    pub folder: BackupFolder,
    pub rules: Backups,
}

impl Schedule {
    pub async fn run(self) {
        if self.rules.every_minutes == 0 {
            return;
        }
        loop {
            let schedule = self.clone();
            let wait = match spawn_blocking(move || schedule.back_up_if_due()).await {
                Ok(Ok(())) => self.due_in().clamp(Duration::from_secs(1), LOOK_EVERY),
                Ok(Err(error)) => {
                    let folder = self.folder.path.display();
                    tracing::error!(%folder, error = format!("{error:#}"), "no backup was made");
                    TRY_AGAIN_AFTER.min(self.interval())
                }
                Err(_) => TRY_AGAIN_AFTER,
            };
            sleep(wait).await;
        }
    }

    fn interval(&self) -> Duration {
        Duration::from_secs(60) * self.rules.every_minutes
    }

    fn due_in(&self) -> Duration {
        let newest = self.folder.newest();
        newest.map_or(Duration::ZERO, |newest| self.interval().saturating_sub(newest.age()))
    }

    fn back_up_if_due(&self) -> anyhow::Result<()> {
        paths::make_folder(&self.folder.path).map_err(paths::explain)?;
        let lock = File::open(&self.folder.path)?;
        let is_anothers_turn = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        if is_anothers_turn || !self.due_in().is_zero() {
            return Ok(());
        }
        self.folder.remove_unfinished()?;
        self.make_room()?;

        let file = self.folder.file_at(Timestamp::now());
        let mut new = NewFile::begin(&file.path).map_err(paths::explain)?;
        let runtime = Handle::current();
        let mut backup = runtime.block_on(Backup::begin(&self.store, &self.host_key, None))?;
        while let Some(piece) = runtime.block_on(backup.next())? {
            let has_room = paths::spare_bytes(&self.folder.path)? > piece.len() as u64;
            ensure!(
                has_room,
                "it would leave too little of the disk; free some, or set backups.dir"
            );
            new.file.write_all(&piece)?;
        }
        Reader::check(new.read_back()?).context("it does not read back")?;
        new.commit()?;
        tracing::info!(file = %file.path.display(), bytes = file.size(), "made a backup");
        Ok(self.folder.rotate(&self.rules)?)
    }

    /// Gives up the oldest backups if that makes room for a new one, but never the newest. If it
    /// can, it also makes room for the copy on which a start tries the store.
    fn make_room(&self) -> anyhow::Result<()> {
        let files = self.folder.files();
        let Some((newest, older)) = files.split_first() else { return Ok(()) };
        let for_backup = newest.size() + newest.size() / 10;
        let for_both = for_backup + self.folder.store_bytes_beside();
        let available: u64 = older.iter().map(|file| file.size()).sum();
        let mut lacking = paths::bytes_lacking(&self.folder.path, for_both)?;
        if lacking > available {
            lacking = paths::bytes_lacking(&self.folder.path, for_backup)?;
        }
        if lacking > available {
            return Ok(());
        }
        for file in older.iter().rev() {
            if lacking == 0 {
                break;
            }
            lacking = lacking.saturating_sub(file.size());
            fs::remove_file(&file.path)?;
            tracing::warn!(file = %file.path.display(), "removed a backup to make room for a new one");
        }
        Ok(())
    }
}
