//! Waiting writes on this node's disk. Nodes may share the data folder, so each has a folder of its
//! own in `waiting/`, locked while it runs. A start takes over those that nobody has locked.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use super::{file, write::NodeWrite};
use crate::support::paths;

const FILE: &str = "writes";

/// This node's folder of waiting writes, locked against other processes.
pub struct Spool {
    folder: PathBuf,
    _lock: File,
}

impl Spool {
    /// Also gives the writes that stopped nodes left behind.
    pub fn open(data_dir: &Path) -> io::Result<(Self, Vec<NodeWrite>)> {
        let all = data_dir.join("waiting");
        let folder = all.join(format!("{:016x}", rand::random::<u64>()));
        let _one_start_at_a_time = paths::lock_folder_of(&folder)?;
        let mut writes = Vec::new();
        let mut taken_over = Vec::new();
        for entry in fs::read_dir(&all)? {
            let other = entry?.path();
            if !other.is_dir() || File::open(&other)?.try_lock().is_err() {
                continue;
            }
            match read(&other) {
                Ok(left) => {
                    writes.extend(left);
                    taken_over.push(other);
                }
                Err(error) => {
                    let folder = other.display();
                    tracing::error!(%folder, %error, "waiting writes cannot be read, and are left there");
                }
            }
        }
        paths::make_folder(&folder)?;
        let lock = File::open(&folder)?;
        lock.try_lock().ok();
        let spool = Self { folder, _lock: lock };
        spool.replace(&writes)?;
        for other in taken_over {
            fs::remove_dir_all(other)?;
        }
        Ok((spool, writes))
    }

    /// Makes these the only writes on disk.
    pub fn replace(&self, writes: &[NodeWrite]) -> io::Result<()> {
        let path = self.folder.join(FILE);
        if !writes.is_empty() {
            return paths::create(&path, &file::encode(writes));
        }
        match fs::remove_file(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            removed => removed,
        }
    }
}

fn read(folder: &Path) -> anyhow::Result<Vec<NodeWrite>> {
    match fs::read(folder.join(FILE)) {
        Ok(bytes) => file::decode(&bytes),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
        Err(error) => Err(error.into()),
    }
}
