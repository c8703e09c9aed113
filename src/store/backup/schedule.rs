//! Backups that make themselves while people play.

use std::{
    fs::{self, File, TryLockError},
    io::Write,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use jiff::Timestamp;
use tokio::{runtime::Handle, task::spawn_blocking, time::sleep};

use super::{
    file::{Backup, Reader},
    folder::BackupFolder,
};
use crate::{
    config::{Backups, Config},
    store::{Store, retry_queue::with_timeout},
    support::{
        paths::{self, NewFile},
        sync::lock,
    },
};

/// The folder says when the last one was made, so that restarts and nodes that share it agree.
const LOOK_EVERY: Duration = Duration::from_secs(60);
const SHORTEST_WAIT: Duration = Duration::from_secs(5);
const TRY_AGAIN_AFTER: Duration = Duration::from_secs(5 * 60);

/// A new arcade's first backup is empty, so the next follows after this, and each wait then doubles.
const FIRST_INTERVAL: Duration = Duration::from_secs(60);

/// Makes the automatic backups.
pub struct Schedule {
    pub folder: BackupFolder,
    store: Store,
    host_key: Vec<u8>,
    rules: Backups,
    /// Why the latest try made no backup.
    failure: Mutex<Option<String>>,
}

impl Schedule {
    pub fn new(config: &Config, store: Store, host_key: Vec<u8>) -> Self {
        let folder = BackupFolder::of(config);
        Self { folder, store, host_key, rules: config.backups.clone(), failure: Mutex::default() }
    }

    pub fn is_on(&self) -> bool {
        self.rules.every_minutes > 0
    }

    /// Why the latest try made no backup.
    pub fn failure(&self) -> Option<String> {
        lock(&self.failure).clone()
    }

    pub async fn run(self: Arc<Self>) {
        if !self.is_on() {
            return;
        }
        let schedule = self.clone();
        spawn_blocking(move || schedule.set_aside_if_damaged()).await.ok();
        let usual = Duration::from_secs(60) * self.rules.every_minutes;
        let is_new = self.folder.newest().is_none();
        let began = Instant::now();
        loop {
            let interval =
                if is_new { (began.elapsed() / 2).clamp(FIRST_INTERVAL, usual) } else { usual };
            let schedule = self.clone();
            let tried = spawn_blocking(move || schedule.back_up_if_due(interval)).await;
            let failure = tried.unwrap_or_else(|panic| Err(panic.into())).err();
            let failure = failure.map(|error| format!("{error:#}"));
            let wait = match &failure {
                None => self.due_in(interval).clamp(SHORTEST_WAIT, LOOK_EVERY),
                Some(error) => {
                    tracing::error!(folder = %self.folder.path.display(), error, "no backup was made");
                    TRY_AGAIN_AFTER.min(interval)
                }
            };
            *lock(&self.failure) = failure;
            sleep(wait).await;
        }
    }

    /// A damaged one must not count as the latest.
    fn set_aside_if_damaged(&self) {
        let Some(newest) = self.folder.newest() else { return };
        if let Ok(Err(error)) = File::open(&newest.path).map(Reader::check) {
            tracing::error!(file = %newest.path.display(), %error, "the newest backup is set aside");
            fs::rename(&newest.path, newest.path.with_added_extension("damaged")).ok();
        }
    }

    fn due_in(&self, interval: Duration) -> Duration {
        self.folder.newest().map_or(Duration::ZERO, |newest| interval.saturating_sub(newest.age()))
    }

    fn back_up_if_due(&self, interval: Duration) -> anyhow::Result<()> {
        self.folder.check()?;
        paths::make_folder(&self.folder.path).map_err(paths::explain)?;
        let turn = File::open(&self.folder.path)?;
        let is_anothers_turn = matches!(turn.try_lock(), Err(TryLockError::WouldBlock));
        if is_anothers_turn || !self.due_in(interval).is_zero() {
            return Ok(());
        }
        let runtime = Handle::current();
        // The store may be empty by mistake, and must then not push the real backups out.
        if self.folder.newest().is_some()
            && !runtime.block_on(with_timeout(self.store.has_players()))?
        {
            return Ok(());
        }
        self.folder.remove_unfinished()?;
        self.make_room()?;

        let file = self.folder.file_at(Timestamp::now());
        let mut new = NewFile::begin(&file.path).map_err(paths::explain)?;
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
