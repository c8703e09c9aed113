//! The backup file, which is the same for every kind of store.
//!
//! After a first line with the version come byte strings, each after its length as a big-endian
//! u32: the host key, then every record's key and value, then an empty one. The SHA-256 of all
//! that ends the file.

use std::{
    fs,
    io::{BufReader, Read},
    path::Path,
};

use anyhow::{Context, bail, ensure};
use sha2::{Digest, Sha256};

use super::{
    Result, Store,
    engine::{Engine, Queue},
    ledger::{Key, Pair},
    postgres::{Restoration, Snapshot},
    promptly, sled,
};
use crate::{
    config::{Config, StoreKind},
    database::Database,
    limits::Pass,
};

const NAME: &[u8] = b"ssh-arcade backup ";
const VERSION: &[u8] = b"1\n";
const LONGEST_STRING: usize = 4 << 20;
const RECORDS_AT_ONCE: usize = 2000;

/// The store as it was when this began, a piece at a time, while play goes on.
pub struct Backup {
    source: Source,
    /// `None` once the last piece has been given.
    hash: Option<Sha256>,
    piece: Vec<u8>,
    _only_one: Pass,
}

enum Source {
    Sled(sled::Reading),
    Postgres(Box<Snapshot>),
}

impl Backup {
    pub(super) async fn begin(store: &Store, host_key: &[u8], only_one: Pass) -> Result<Self> {
        let source = match &*store.engine {
            Engine::Sled(owner) => Source::Sled(owner.snapshot().await?),
            Engine::Postgres(pool) => {
                Source::Postgres(Snapshot::begin(&pool.database).await?.into())
            }
        };
        let mut backup = Self {
            source,
            hash: Some(Sha256::new()),
            piece: [NAME, VERSION].concat(),
            _only_one: only_one,
        };
        backup.push(host_key);
        Ok(backup)
    }

    fn push(&mut self, string: &[u8]) {
        self.piece.extend((string.len() as u32).to_be_bytes());
        self.piece.extend(string);
    }

    pub async fn next(&mut self) -> Result<Option<Vec<u8>>> {
        let Some(mut hash) = self.hash.take() else { return Ok(None) };
        let records = match &mut self.source {
            Source::Sled(reading) => promptly(reading.read(RECORDS_AT_ONCE)).await?,
            Source::Postgres(snapshot) => snapshot.read(RECORDS_AT_ONCE).await?,
        };
        for (key, value) in records.iter().filter(|(key, _)| !key.is_claim()) {
            self.push(&key.0);
            self.push(value);
        }
        if records.is_empty() {
            self.push(&[]);
            hash.update(&self.piece);
            self.piece.extend(hash.finalize());
        } else {
            hash.update(&self.piece);
            self.hash = Some(hash);
        }
        Ok(Some(std::mem::take(&mut self.piece)))
    }
}

struct Reader<R> {
    source: BufReader<R>,
    hash: Sha256,
}

impl<R: Read> Reader<R> {
    fn bytes(&mut self, count: usize) -> anyhow::Result<Vec<u8>> {
        ensure!(count <= LONGEST_STRING, "it is damaged");
        let mut bytes = Vec::new();
        (&mut self.source).take(count as u64).read_to_end(&mut bytes)?;
        ensure!(bytes.len() == count, "it is cut short or damaged");
        self.hash.update(&bytes);
        Ok(bytes)
    }

    fn string(&mut self) -> anyhow::Result<Vec<u8>> {
        let length =
            self.bytes(4)?.into_iter().fold(0, |length, byte| length << 8 | usize::from(byte));
        self.bytes(length)
    }

    fn record(&mut self) -> anyhow::Result<Option<Pair>> {
        let key = self.string()?;
        Ok(if key.is_empty() { None } else { Some((Key(key), self.string()?)) })
    }

    /// Hands every record to `add`, some at a time, and checks the end of the file.
    async fn copy(
        mut self,
        mut add: impl AsyncFnMut(Vec<Pair>) -> Result<()>,
    ) -> anyhow::Result<()> {
        loop {
            let records = std::iter::from_fn(|| self.record().transpose()).take(RECORDS_AT_ONCE);
            let records = records.collect::<anyhow::Result<Vec<Pair>>>()?;
            let is_last = records.len() < RECORDS_AT_ONCE;
            add(records).await?;
            if is_last {
                return self.check_end();
            }
        }
    }

    fn check_end(mut self) -> anyhow::Result<()> {
        let hash = self.hash.clone().finalize();
        ensure!(
            self.bytes(hash.len())? == hash[..] && self.bytes(1).is_err(),
            "it is damaged: its checksum is wrong"
        );
        Ok(())
    }
}

/// Fills a store that has no players. Nothing changes until the whole file has been checked and
/// `keep_host_key` has succeeded.
pub async fn restore(
    config: &Config,
    file: impl Read,
    keep_host_key: impl FnOnce(&[u8]) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let mut reader = Reader { source: BufReader::new(file), hash: Sha256::new() };
    ensure!(
        reader.bytes(NAME.len()).is_ok_and(|name| name == NAME),
        "it is not an ssh-arcade backup"
    );
    ensure!(reader.bytes(VERSION.len())? == VERSION, "it is damaged, or from a newer version");
    let host_key = reader.string()?;
    let keep_host_key = || keep_host_key(&host_key);
    let StoreKind::Postgres(url) = &config.store else {
        return restore_folder(&config.data_dir, reader, keep_host_key).await;
    };
    let mut restoration = Restoration::begin(&Database::open(url).await?).await?;
    reader.copy(async |records| restoration.add(records).await).await?;
    keep_host_key()?;
    Ok(restoration.commit().await?)
}

/// The new store is built beside the old one, and then takes its place.
async fn restore_folder(
    folder: &Path,
    reader: Reader<impl Read>,
    keep_host_key: impl FnOnce() -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    // Held to the end, so that no server starts meanwhile.
    let old = Store::in_folder(folder)?;
    if old.read(Queue::Any, |txn| txn.has_players()).await? {
        bail!("{} has players already; restore into an empty data folder", folder.display());
    }
    let workshop = folder.join("restoring");
    fs::remove_dir_all(&workshop).ok();
    let restored = async {
        let new = Store::in_folder(&workshop)?;
        reader
            .copy(async |records| new.write(Queue::Any, move |txn| txn.import(&records)).await)
            .await?;
        drop(new);
        keep_host_key()?;
        sled::swap_in(&workshop, folder).context("cannot put the new store in place")
    };
    let result = restored.await;
    fs::remove_dir_all(&workshop).ok();
    result
}
