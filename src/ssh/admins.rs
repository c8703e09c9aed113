//! The admins' keys, read again whenever their file changes.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Mutex,
    time::SystemTime,
};

use russh::keys::ssh_key::{authorized_keys::Entry, public::KeyData};

use crate::support::sync::lock;

const LARGEST_FILE: u64 = 1 << 20;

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
        let mut keys = Vec::new();
        let mut faults = Vec::new();
        let path = self.path.display();
        let text = match fs::metadata(&self.path) {
            Err(_) => Ok(Vec::new()),
            Ok(file) if file.len() > LARGEST_FILE => Err("it is over 1 MiB".into()),
            Ok(_) => fs::read(&self.path).map_err(|error| error.to_string()),
        };
        let text = text
            .inspect_err(|why| faults.push(format!("cannot read {path}: {why}")))
            .unwrap_or_default();
        for (number, line) in (1..).zip(String::from_utf8_lossy(&text).lines()) {
            let line = line
                .trim_start_matches('\u{feff}')
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ");
            match line.parse::<Entry>() {
                _ if line.is_empty() || line.starts_with('#') => {}
                // Ignoring `from=` or `cert-authority` would grant more than the line says.
                Ok(entry) if !entry.config_opts().is_empty() => {
                    faults.push(format!("{path}, line {number}: options are not supported"))
                }
                Ok(entry) => keys.push(entry.public_key().key_data().clone()),
                Err(_) => faults.push(format!("{path}, line {number}: not a public key")),
            }
        }
        (keys, faults)
    }
}
