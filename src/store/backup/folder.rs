//! The folder of scheduled backups. Each is named for its moment, and no other file there is touched.

use std::{
    fs::{self, File},
    io,
    os::unix::fs::MetadataExt,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::ensure;
use jiff::{Timestamp, civil::DateTime, tz::Offset};

use super::verify::verify_backup;
use crate::{
    config::{Backups, Config},
    store::{operations::Audit, sled},
    support::wall_clock::is_in_future,
};

const NAME: &str = "arcade-%Y%m%dT%H%M%SZ.backup";

#[derive(Clone)]
pub struct BackupFolder {
    pub path: PathBuf,
    data_dir: PathBuf,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BackupFile {
    pub path: PathBuf,
    pub made_at: Timestamp,
}

impl BackupFile {
    pub fn age(&self) -> Duration {
        Timestamp::now().duration_since(self.made_at).try_into().unwrap_or_default()
    }

    /// Reads the whole file, and counts what it holds.
    pub fn check(&self) -> anyhow::Result<Audit> {
        verify_backup(File::open(&self.path)?)
    }

    pub fn size(&self) -> u64 {
        fs::metadata(&self.path).map_or(0, |file| file.len())
    }
}

impl BackupFolder {
    pub fn of(config: &Config) -> Self {
        let path = config.backups.dir.clone();
        let path = path.unwrap_or_else(|| config.data_dir.join("backups"));
        Self { path, data_dir: config.data_dir.clone() }
    }

    /// Whether the setting can work, as far as that shows without writing.
    pub fn check(&self) -> anyhow::Result<()> {
        let path = self.path.display();
        let nearest = self.path.ancestors().find(|path| path.exists());
        ensure!(
            nearest.is_none_or(Path::is_dir),
            "backups.dir must be a folder, and {path} cannot be one"
        );
        ensure!(
            !self.path.starts_with(self.data_dir.join("sled")),
            "backups.dir must be outside sled's own folder, not {path}"
        );
        Ok(())
    }

    /// The size of the sled store, if it is on the same disk.
    pub fn store_bytes_beside(&self) -> u64 {
        let disk = |path: &PathBuf| fs::metadata(path).map(|folder| folder.dev()).ok();
        if disk(&self.path) == disk(&self.data_dir) {
            sled::database_bytes(&self.data_dir)
        } else {
            0
        }
    }

    pub fn file_at(&self, made_at: Timestamp) -> BackupFile {
        BackupFile { path: self.path.join(made_at.strftime(NAME).to_string()), made_at }
    }

    /// The newest first. Those that a wrong clock dated in the future count as the oldest.
    pub fn files(&self) -> Vec<BackupFile> {
        let file = |entry: io::Result<fs::DirEntry>| {
            let path = entry.ok()?.path();
            let made_at = DateTime::strptime(NAME, path.file_name()?.to_str()?).ok()?;
            Some(BackupFile { made_at: Offset::UTC.to_timestamp(made_at).ok()?, path })
        };
        let entries = fs::read_dir(&self.path).into_iter().flatten();
        let mut files: Vec<BackupFile> = entries.filter_map(file).collect();
        files.sort_by_key(|file| (is_in_future(file.made_at), std::cmp::Reverse(file.made_at)));
        files
    }

    pub fn newest(&self) -> Option<BackupFile> {
        self.files().into_iter().next().filter(|file| !is_in_future(file.made_at))
    }

    /// Keeps the latest few, and the last of each of the latest days that have any.
    pub fn rotate(&self, rules: &Backups) -> io::Result<()> {
        let mut days = Vec::new();
        for (index, file) in self.files().into_iter().enumerate() {
            let day = Offset::UTC.to_datetime(file.made_at).date();
            if !days.contains(&day) && days.len() < rules.keep_days as usize {
                days.push(day);
            } else if index >= rules.keep_latest.get() as usize {
                fs::remove_file(file.path)?;
            }
        }
        Ok(())
    }

    /// Removes what a kill left of a backup.
    pub fn remove_unfinished(&self) -> io::Result<()> {
        for entry in fs::read_dir(&self.path)? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with("arcade-") && name.ends_with(".backup.partial") {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use jiff::SignedDuration;

    use super::*;

    #[test]
    fn rotation_keeps_the_latest_and_one_a_day_and_nothing_else_is_touched() {
        let path = tempfile::tempdir().unwrap();
        let folder = BackupFolder { path: path.path().into(), data_dir: PathBuf::new() };
        let noon: Timestamp = "2026-03-20T12:00:00Z".parse().unwrap();
        let ago = |hours: i64| folder.file_at(noon - SignedDuration::from_hours(hours));
        for hours in (0..100).chain([-24 * 365 * 100]) {
            fs::write(ago(hours).path, "").unwrap();
        }
        fs::write(folder.path.join("mine.backup"), "").unwrap();
        assert_eq!(folder.newest(), Some(ago(0)));

        let keep_latest = 2.try_into().unwrap();
        folder.rotate(&Backups { keep_latest, keep_days: 3, ..Config::default().backups }).unwrap();
        assert_eq!(folder.files(), [0, 1, 13, 37].map(ago));
        assert!(folder.path.join("mine.backup").exists());
    }
}
