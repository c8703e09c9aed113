//! Reading a store or a backup through, without changing it.

use std::io::Read;

use anyhow::Context;

use super::file::{RECORDS_AT_ONCE, Reader};
use crate::{
    config::{Config, StoreKind},
    database::Database,
    store::{
        operations::Audit,
        postgres::PostgresSnapshot,
        sled::{self, Folder},
    },
};

/// On sled, the server must be stopped. The error is a `Damage` if the records cannot all be had.
pub async fn verify_store(config: &Config) -> anyhow::Result<Audit> {
    let mut audit = Audit::default();
    match &config.store {
        StoreKind::Sled => {
            let folder = Folder::lock(&config.data_dir).with_context(|| {
                format!("cannot open the data folder {}", config.data_dir.display())
            })?;
            audit.doubt = folder.doubt();
            sled::read_stopped(&folder, &mut |key, value| audit.add(key, value))?;
        }
        StoreKind::Postgres(url) => {
            let mut snapshot = PostgresSnapshot::begin(&Database::open_to_read(url).await?).await?;
            loop {
                let records = snapshot.read(RECORDS_AT_ONCE).await?;
                if records.is_empty() {
                    break;
                }
                for (key, value) in &records {
                    audit.add(key, value);
                }
            }
        }
    }
    Ok(audit)
}

pub fn verify_backup(file: impl Read) -> anyhow::Result<Audit> {
    let (mut reader, _) = Reader::begin(file)?;
    let mut audit = Audit::default();
    while let Some(records) = reader.next()? {
        for (key, value) in &records {
            audit.add(key, value);
        }
    }
    Ok(audit)
}
