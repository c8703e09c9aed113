//! Files that must be whole or absent, and advice when they cannot be had.

use std::{
    fs::{self, DirBuilder, File, OpenOptions},
    io::{self, ErrorKind, Write},
    os::unix::fs::{DirBuilderExt, OpenOptionsExt},
    path::Path,
};

/// Writes a file that only its owner can read, with its folder. A crash never leaves half of it.
pub fn create(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref());
    DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
    let partial = path.with_added_extension("partial");
    let mut file =
        OpenOptions::new().write(true).create(true).truncate(true).mode(0o600).open(&partial)?;
    file.write_all(contents)?;
    file.sync_all()?;
    fs::rename(partial, path)?;
    File::open(folder)?.sync_all()
}

pub fn explain(error: io::Error) -> anyhow::Error {
    if error.kind() != ErrorKind::PermissionDenied {
        return error.into();
    }
    let (user, group) = (rustix::process::geteuid().as_raw(), rustix::process::getegid().as_raw());
    anyhow::anyhow!("{error}; give the folder to this user with: chown -R {user}:{group} FOLDER")
}
