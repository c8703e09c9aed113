//! The admins' keys, read again whenever their file changes.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
    sync::Mutex,
    time::SystemTime,
};

use russh::keys::ssh_key::public::KeyData;

use super::key_list::KeyList;
use crate::support::{sync::lock, text};

const LARGEST_FILE: u64 = 1 << 20;
/// A file of something else would fill the log.
const MOST_FAULTS: usize = 20;

/// A file's time of change and its length.
type Stamp = Option<(SystemTime, u64)>;

/// The keys that may use the admin commands, read again whenever their file changes.
pub struct Admins {
    path: PathBuf,
    known: Mutex<(Stamp, Vec<KeyData>)>,
}

impl Admins {
    pub fn new(path: &Path) -> Self {
        Self { path: path.into(), known: Mutex::default() }
    }

    pub(super) fn include(&self, key: &KeyData) -> bool {
        let stamp = fs::metadata(&self.path)
            .ok()
            .and_then(|file| Some((file.modified().ok()?, file.len())));
        let mut known = lock(&self.known);
        if known.0 != stamp {
            let (keys, faults) = self.read();
            for fault in faults {
                tracing::warn!("{fault}");
            }
            *known = (stamp, keys);
        }
        known.1.contains(key)
    }

    /// What is wrong with the file. It need not exist.
    pub fn faults(&self) -> Vec<String> {
        self.read().1
    }

    /// A bad line must not lock out the admins on the good ones.
    fn read(&self) -> (Vec<KeyData>, Vec<String>) {
        let path = self.path.display();
        let list = match read_bytes(&self.path) {
            Ok(bytes) => KeyList::parse(&text::decode(&bytes)),
            Err(error) if error.kind() == ErrorKind::NotFound => KeyList::default(),
            Err(error) => return (Vec::new(), vec![format!("cannot read {path}: {error}")]),
        };
        let faults = list.faults.iter().take(MOST_FAULTS);
        let faults = faults.map(|(number, flaw)| format!("{path}, line {number}: {flaw}"));
        (list.keys, faults.collect())
    }
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(io::Error::other("it is over 1 MiB"));
    }
    Ok(bytes)
}
