//! The data folder: a file with the format's version, the receipt, and sled's own folder.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::bail;
use jiff::Timestamp;

use super::checksum::{Checksum, Receipt};
use crate::{
    store::damage::Damage,
    support::paths::{self, NewFile},
};

/// Kept in a file beside the database, because merely opening that writes to it.
const FORMAT: u32 = 2;
/// Has no checksum and no journal. The first release would keep neither up to date, and so must refuse format 2.
const FIRST_FORMAT: u32 = 1;

/// No other ssh-arcade can use the folder while this lives.
pub struct Folder {
    pub path: PathBuf,
    _lock: File,
}

/// What the folder says of the database.
#[derive(Clone, Copy)]
pub enum Expected {
    /// It is new, or from before there were checksums.
    Anything,
    /// With the receipt, if that can be read.
    Checksum(Option<Checksum>),
}

pub fn exists(folder: &Path) -> bool {
    folder.join("sled").exists() || Receipt::path(folder).exists()
}

fn read_format(folder: &Path) -> anyhow::Result<u32> {
    let text = match fs::read_to_string(folder.join("format")) {
        Ok(text) => text,
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return Ok(if Receipt::path(folder).exists() { FORMAT } else { FIRST_FORMAT });
        }
        Err(error) => return Err(paths::explain(error)),
    };
    match text.trim().parse() {
        Ok(known @ FIRST_FORMAT..=FORMAT) => Ok(known),
        Ok(newer) if newer > FORMAT => bail!(
            "it has format {newer}, and this version reads up to {FORMAT}; run a newer ssh-arcade"
        ),
        _ => bail!("its file 'format' should hold a version number, such as {FORMAT}"),
    }
}

/// To be called once the database has its checksum.
pub fn write_format(folder: &Path) -> io::Result<()> {
    paths::create(&folder.join("format"), format!("{FORMAT}\n").as_bytes())
}

/// Of sled's file, which is what a copy of the database needs. 0 if there is none.
pub fn database_bytes(folder: &Path) -> u64 {
    fs::metadata(folder.join("sled/db")).map_or(0, |file| file.len())
}

fn lock(path: &Path) -> anyhow::Result<File> {
    let file = File::open(path).map_err(paths::explain)?;
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        bail!("another ssh-arcade is using it; stop that one, or choose another --data-dir");
    }
    Ok(file)
}

impl Folder {
    pub fn lock(path: &Path) -> anyhow::Result<Self> {
        read_format(path)?;
        let database = path.join("sled");
        paths::make_folder(&database).map_err(paths::explain)?;
        let folder = Self { path: path.into(), _lock: lock(&database)? };
        // The first release holds only sled's own lock.
        if database.join("db").exists() {
            lock(&database.join("db"))?;
        }
        Ok(folder)
    }

    /// sled's own threads may write, and hold its lock, for a moment after it has been dropped.
    pub fn wait_until_closed(&self) {
        let file = self.database().join("db");
        let deadline = Instant::now() + Duration::from_secs(1);
        while lock(&file).is_err() && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    pub fn database(&self) -> PathBuf {
        self.path.join("sled")
    }

    /// What the database has to hold, going by the files beside it.
    pub fn expected(&self) -> anyhow::Result<Expected> {
        if read_format(&self.path)? == FIRST_FORMAT {
            return Ok(Expected::Anything);
        }
        Ok(Expected::Checksum(Receipt::read(&self.path).map_err(paths::explain)?))
    }

    /// What the checks cannot rule out.
    pub fn doubt(&self) -> Option<&'static str> {
        let has_no_receipt = matches!(self.expected(), Ok(Expected::Checksum(None)));
        has_no_receipt.then_some("the store's receipt is missing or damaged, so a loss of its latest writes would not show")
    }

    /// Fails where the disk is full or read-only, without troubling the database.
    pub fn try_writing(&self) -> io::Result<()> {
        let mut probe = NewFile::begin(&self.path.join("probe"))?;
        io::Write::write_all(&mut probe.file, &[0; 64 << 10])
    }

    /// sled's files by their paths in its folder, without any unfinished snapshot.
    pub fn files(&self) -> io::Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for folder in ["", "blobs"].map(Path::new) {
            let path = self.database().join(folder);
            if !path.exists() {
                continue;
            }
            for entry in fs::read_dir(path)? {
                let entry = entry?;
                if entry.path().is_file() && !is_unfinished_snapshot(&entry.path()) {
                    files.push(folder.join(entry.file_name()));
                }
            }
        }
        Ok(files)
    }

    pub fn size(&self) -> io::Result<u64> {
        let length = |file: &PathBuf| Ok(fs::metadata(self.database().join(file))?.len());
        self.files()?.iter().map(length).sum()
    }

    /// A full disk or a kill leaves one behind, and sled would take it for its newest snapshot.
    pub fn remove_unfinished_snapshots(&self) -> io::Result<()> {
        for entry in fs::read_dir(self.database())? {
            let path = entry?.path();
            if is_unfinished_snapshot(&path) {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }

    /// Leaves word for the next start that damage was found.
    pub fn note_damage(&self, damage: &Damage) {
        paths::create(&self.damage_note(), format!("{damage}\n").as_bytes()).ok();
    }

    /// Says that damage was found after opening. While it is there, every record is read before a
    /// start, however many there are.
    pub fn damage_note(&self) -> PathBuf {
        self.path.join("damaged")
    }

    /// Takes another folder's database. This one's is moved into the folder that is returned.
    pub fn replace_database(&self, other: &Path) -> io::Result<PathBuf> {
        let stamp = Timestamp::now().strftime("%Y%m%dT%H%M%S%.3fZ");
        let old = self.path.join(format!("replaced-{stamp}"));
        paths::make_folder(&old)?;
        fs::copy(self.path.join("format"), old.join("format")).ok();
        // With the format first, a folder that is left halfway is either whole or refused.
        fs::rename(other.join("format"), self.path.join("format"))?;
        for name in ["sled", "receipt", "damaged"] {
            if self.path.join(name).exists() {
                fs::rename(self.path.join(name), old.join(name))?;
            }
        }
        for name in ["sled", "receipt"] {
            fs::rename(other.join(name), self.path.join(name))?;
        }
        File::open(&self.path)?.sync_all()?;
        Ok(old)
    }
}

fn is_unfinished_snapshot(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "generating")
}
