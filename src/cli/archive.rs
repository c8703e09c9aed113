//! Backing up and restoring from the command line.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, anyhow, ensure};

use crate::{
    cabinet::tool::open_input,
    config::{Config, StoreKind},
    ssh::HostKey,
    store::{self, Backup, Damage, Store},
    support::paths::{self, NewFile},
};

/// Fails where opening the store would make a new, empty one.
pub fn must_exist(config: &Config) -> anyhow::Result<()> {
    ensure!(
        config.store != StoreKind::Sled || Store::exists(&config.data_dir),
        "there is no store in {}; give its --data-dir",
        config.data_dir.display()
    );
    Ok(())
}

/// If the store is damaged, the error says what to do about it.
pub async fn open_store(config: &Config) -> anyhow::Result<Store> {
    Store::open(config).await.map_err(|why| {
        if why.is::<Damage>() { anyhow!("{why:#}; {}", store::advice(config)) } else { why }
    })
}

pub async fn backup(config: &Config, path: &Path) -> anyhow::Result<()> {
    must_exist(config)?;
    let key = HostKey::load(&config.host_key)?.with_context(|| {
        format!("there is no host key at {}; give its --host-key", config.host_key.display())
    })?;
    let store = open_store(config).await.map_err(|why| {
        if format!("{why:#}").contains("is using it") {
            return anyhow!(
                "{why:#}; a running server is backed up with: ssh play@host admin backup"
            );
        }
        why
    })?;
    let mut backup = Backup::on_request(&store, &key.to_bytes()?).await?;
    let mut copy = async |out: &mut dyn Write| {
        while let Some(piece) = backup.next().await? {
            out.write_all(&piece)?;
        }
        anyhow::Ok(out.flush()?)
    };
    if path == "-" {
        return copy(&mut io::stdout()).await;
    }
    let to_file = async {
        let mut new = NewFile::begin(path)?;
        copy(&mut new.file).await?;
        anyhow::Ok(new.commit()?)
    };
    to_file.await.with_context(|| format!("cannot write {}", path.display()))
}

pub async fn restore(config: &Config, path: &Path) -> anyhow::Result<()> {
    let keep_host_key = |key: &[u8]| {
        HostKey::parse(key).context("its host key cannot be used")?;
        // A first start has usually made another key, which is put aside and not destroyed.
        if let Some(other) = fs::read(&config.host_key).ok().filter(|other| other != key) {
            paths::create(&config.host_key.with_added_extension("replaced"), &other)
                .map_err(paths::explain)?;
        }
        paths::create(&config.host_key, key).map_err(paths::explain)
    };
    let restore = async { store::restore(config, open_input(path)?, keep_host_key).await };
    let damaged = restore.await.with_context(|| format!("cannot restore {}", path.display()))?;
    writeln!(io::stdout(), "Restored the store and the host key.")?;
    if let Some(damaged) = damaged {
        writeln!(io::stdout(), "The damaged store is kept in {}.", damaged.display())?;
    }
    Ok(())
}
