//! The data folder: a file with the format's version, and sled's own folder.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use anyhow::bail;

use crate::paths;

/// Kept in a file beside the database, because merely opening that writes to it.
const FORMAT: u32 = 1;

pub fn database(folder: &Path) -> PathBuf {
    folder.join("sled")
}

pub fn exists(folder: &Path) -> bool {
    database(folder).exists()
}

/// Moves one folder's database to another, and that one's out of the way.
pub fn swap_in(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(database(to), from.join("replaced"))?;
    fs::rename(database(from), database(to))?;
    File::open(to)?.sync_all()
}

pub fn check_format(folder: &Path) -> anyhow::Result<()> {
    let path = folder.join("format");
    let text = match fs::read_to_string(&path) {
        Ok(text) => text,
        Err(error) if error.kind() == ErrorKind::NotFound => {
            return paths::create(&path, format!("{FORMAT}\n").as_bytes()).map_err(paths::explain);
        }
        Err(error) => return Err(paths::explain(error)),
    };
    match text.trim().parse() {
        Ok(FORMAT) => Ok(()),
        Ok(newer @ FORMAT..) => bail!(
            "it has format {newer}, and this version reads up to {FORMAT}; run a newer ssh-arcade"
        ),
        _ => bail!("its file 'format' should hold a version number, such as {FORMAT}"),
    }
}
