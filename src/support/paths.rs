//! Files that must be whole or absent, and advice when they cannot be had.

use std::{
    fs::{self, DirBuilder, File, OpenOptions},
    io::{self, ErrorKind, Write},
    os::unix::fs::{DirBuilderExt, OpenOptionsExt},
    path::{Path, PathBuf},
};

/// A file that only its owner can read, and that appears under its name only once it is whole.
pub struct NewFile {
    pub file: File,
    path: PathBuf,
    partial: PathBuf,
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref())
}

/// Only its owner can enter a folder that this makes.
pub fn make_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

fn make_folder_of(path: &Path) -> io::Result<()> {
    make_folder(folder_of(path))
}

/// The free bytes of a folder's disk, and how many of them backups and copies must leave to the
/// store: a tenth of the disk, and 1 GiB at most.
fn free_and_reserved(folder: &Path) -> io::Result<(u64, u64)> {
    let disk = rustix::fs::statvfs(folder)?;
    let bytes = |blocks: u64| blocks.saturating_mul(disk.f_frsize);
    Ok((bytes(disk.f_bavail), (bytes(disk.f_blocks) / 10).min(1 << 30)))
}

/// The free space on a folder's disk, less what is kept in reserve.
pub fn spare_bytes(folder: &Path) -> io::Result<u64> {
    let (free, reserved) = free_and_reserved(folder)?;
    Ok(free.saturating_sub(reserved))
}

/// How much has to be freed before so many bytes are spare.
pub fn bytes_lacking(folder: &Path, needed: u64) -> io::Result<u64> {
    let (free, reserved) = free_and_reserved(folder)?;
    Ok(needed.saturating_add(reserved).saturating_sub(free))
}

/// Waits for other processes that hold this lock, where the file system has locks.
pub fn lock_folder_of(path: &Path) -> io::Result<File> {
    make_folder_of(path)?;
    File::open(folder_of(path)).inspect(|folder| _ = folder.lock())
}

impl NewFile {
    pub fn begin(path: &Path) -> io::Result<Self> {
        make_folder_of(path)?;
        let partial = path.with_added_extension("partial");
        let file = OpenOptions::new()
            .write(true)
            .create(true)
            .truncate(true)
            .mode(0o600)
            .open(&partial)?;
        Ok(Self { file, path: path.into(), partial })
    }

    /// What has been written so far, to check it before it counts.
    pub fn read_back(&self) -> io::Result<File> {
        self.file.sync_all()?;
        File::open(&self.partial)
    }

    /// Gives the file its name, durably.
    pub fn commit(self) -> io::Result<()> {
        self.file.sync_all()?;
        fs::rename(&self.partial, &self.path)?;
        File::open(folder_of(&self.path))?.sync_all()
    }
}

impl Drop for NewFile {
    fn drop(&mut self) {
        fs::remove_file(&self.partial).ok();
    }
}

/// Writes a file whole or not at all.
pub fn create(path: &Path, contents: &[u8]) -> io::Result<()> {
    let mut new = NewFile::begin(path)?;
    new.file.write_all(contents)?;
    new.commit()
}

/// Adds what to do about a full disk or a lack of permission.
pub fn explain(error: io::Error) -> anyhow::Error {
    if error.kind() == ErrorKind::StorageFull {
        return anyhow::anyhow!("{error}; free some space on that disk");
    }
    if error.kind() != ErrorKind::PermissionDenied {
        return error.into();
    }
    let user = rustix::process::geteuid().as_raw();
    let group = rustix::process::getegid().as_raw();
    anyhow::anyhow!("{error}; give the folder to this user with: chown -R {user}:{group} FOLDER")
}
