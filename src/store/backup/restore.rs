//! Filling a store from a backup.

use std::{
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::{Context, bail};

use super::file::Reader;
use crate::{
    config::{Config, StoreKind},
    database::Database,
    store::{
        Store,
        damage::Damage,
        job::Queue,
        operations::Audit,
        postgres::Restoration,
        sled::{self, Folder},
    },
};

/// Fills a store that has no players, or replaces a damaged one and returns where that is kept.
/// Nothing changes until the whole file has been checked and `keep_host_key` has succeeded.
pub async fn restore(
    config: &Config,
    file: impl Read,
    keep_host_key: impl FnOnce(&[u8]) -> anyhow::Result<()>,
) -> anyhow::Result<Option<PathBuf>> {
    let (mut reader, host_key) = Reader::begin(file)?;
    let keep_host_key = || keep_host_key(&host_key);
    let StoreKind::Postgres(url) = &config.store else {
        return restore_folder(&config.data_dir, reader, keep_host_key).await;
    };
    let mut restoration = Restoration::begin(&Database::open(url).await?).await?;
    while let Some(records) = reader.next()? {
        restoration.add(records).await?;
    }
    keep_host_key()?;
    restoration.commit().await?;
    Ok(None)
}

/// The new store is built beside the old one, and then takes its place.
async fn restore_folder(
    path: &Path,
    mut reader: Reader<impl Read>,
    keep_host_key: impl FnOnce() -> anyhow::Result<()>,
) -> anyhow::Result<Option<PathBuf>> {
    // Held to the end, so that no server starts meanwhile.
    let folder = Folder::lock(path)
        .with_context(|| format!("cannot open the data folder {}", path.display()))?;
    let is_damaged = check_replaceable(&folder)?;
    let workshop = path.join("restoring");
    fs::remove_dir_all(&workshop).ok();
    let restored = async {
        let new = Store::in_folder(&workshop)?;
        while let Some(records) = reader.next()? {
            new.write(Queue::Any, move |txn| txn.import(&records)).await?;
        }
        drop(new);
        keep_host_key()?;
        folder.replace_database(&workshop).context("cannot put the new store in place")
    };
    let replaced = restored.await;
    fs::remove_dir_all(&workshop).ok();
    let replaced = replaced?;
    if is_damaged {
        return Ok(Some(replaced));
    }
    fs::remove_dir_all(replaced).ok();
    Ok(None)
}

/// True if the store is damaged, and false if it is empty.
fn check_replaceable(folder: &Folder) -> anyhow::Result<bool> {
    let mut audit = Audit::default();
    match sled::read_stopped(folder, &mut |key, value| audit.add(key, value)) {
        // The note is enough where there is no room for a copy.
        Err(error) if error.is::<Damage>() || folder.damage_note().exists() => Ok(true),
        Err(error) => Err(error),
        Ok(()) if !audit.problems().is_empty() => Ok(true),
        Ok(()) if audit.players() + audit.newer == 0 => Ok(false),
        Ok(()) => {
            bail!(
                "{} has players already; restore into an empty data folder",
                folder.path.display()
            )
        }
    }
}
