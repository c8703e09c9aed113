//! Trying the database out on a copy. Opening a damaged one would destroy what might still be saved.

use std::{fs, io, path::PathBuf};

use anyhow::Context;

use super::{error::SledError, folder::Folder, tree::Sled};
use crate::{store::operations::RecordKey, support::paths};

/// A larger database is read through after the start, and not before it.
const LARGEST_READ_AT_START: u64 = 128 << 20;

/// How much of a database a trial reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// It opens, and has its latest write.
    Opening,
    EveryRecord,
}

impl Depth {
    /// Every record of a small or suspect database; otherwise only its opening.
    pub fn at_start(folder: &Folder) -> io::Result<Self> {
        let is_small = folder.size()? <= LARGEST_READ_AT_START;
        Ok(if is_small || folder.damage_note().exists() {
            Self::EveryRecord
        } else {
            Self::Opening
        })
    }
}

/// Removed when it is dropped.
pub struct Trial<'a> {
    folder: &'a Folder,
    copy: PathBuf,
}

impl<'a> Trial<'a> {
    /// `None` if there is room for a copy neither beside the database nor among the temporary files.
    pub fn prepare(folder: &'a Folder) -> io::Result<Option<Self>> {
        let size = folder.size()?;
        let beside = folder.path.join("checking");
        // A kill may have left one.
        fs::remove_dir_all(&beside).ok();
        let name = format!("ssh-arcade-checking-{:016x}", rand::random::<u64>());
        for copy in [beside, std::env::temp_dir().join(name)] {
            let spare = copy.parent().and_then(|parent| paths::spare_bytes(parent).ok());
            if spare.is_some_and(|spare| spare > size) && paths::make_folder(&copy).is_ok() {
                let trial = Self { folder, copy };
                trial.copy_files()?;
                return Ok(Some(trial));
            }
        }
        Ok(None)
    }

    fn copy_files(&self) -> io::Result<()> {
        paths::make_folder(&self.copy.join("blobs"))?;
        for file in self.folder.files()? {
            let mut original = fs::File::open(self.folder.database().join(&file))?;
            io::copy(&mut original, &mut fs::File::create(self.copy.join(&file))?)?;
        }
        Ok(())
    }

    pub fn run(
        self,
        depth: Depth,
        visit: &mut dyn FnMut(&RecordKey, &[u8]),
    ) -> Result<(), SledError> {
        let expected = self.folder.expected().map_err(SledError::Hindered)?;
        let tree = Sled::open(&self.copy)?;
        let checksum = tree.checksum(expected)?;
        if depth == Depth::EveryRecord || checksum.is_none() {
            let contents = tree.read_all(visit)?;
            if let Some(checksum) = checksum {
                contents.must_be(checksum.contents)?;
            }
        }
        Ok(())
    }
}

impl Drop for Trial<'_> {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.copy).ok();
    }
}

/// Reads every record of a database that is not running, and changes nothing in it.
pub fn read_stopped(
    folder: &Folder,
    visit: &mut dyn FnMut(&RecordKey, &[u8]),
) -> anyhow::Result<()> {
    let trial = Trial::prepare(folder).map_err(paths::explain)?;
    let trial = trial.context("there is no room for a copy to check; free some, or set TMPDIR")?;
    trial.run(Depth::EveryRecord, visit).map_err(SledError::into_error)
}
