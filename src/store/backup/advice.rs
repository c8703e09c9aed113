//! What an operator is told to do about a damaged store.

use std::path::PathBuf;

use super::folder::{BackupFile, BackupFolder};
use crate::config::Config;

/// It reads the backups, newest first, until one is whole.
pub fn advice(config: &Config) -> String {
    let quoted = |path: &PathBuf| {
        let text = path.to_string_lossy();
        shlex::try_quote(&text).map_or_else(|_| text.to_string(), String::from)
    };
    let usual = Config::default();
    let mut command = String::from("ssh-arcade restore");
    if config.data_dir != usual.data_dir {
        command += &format!(" --data-dir {}", quoted(&config.data_dir));
    }
    if config.host_key != usual.host_key {
        command += &format!(" --host-key {}", quoted(&config.host_key));
    }
    let folder = BackupFolder::of(config);
    let checked = |file: BackupFile| Some((file.check().ok()?, file));
    match folder.files().into_iter().find_map(checked) {
        Some((contents, newest)) => format!(
            "the newest backup is from {} UTC (players {}, games {}); with the server stopped, restore it with: {command} {}",
            newest.made_at.strftime("%Y-%m-%d %H:%M"),
            contents.players(),
            contents.games(),
            quoted(&newest.path),
        ),
        None => format!(
            "{} has no backup; to start empty, move {} away; to restore a backup of your own: {command} FILE",
            folder.path.display(),
            config.data_dir.display(),
        ),
    }
}
