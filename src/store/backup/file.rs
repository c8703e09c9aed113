//! The backup file, which is the same for every kind of store.
//!
//! After a first line with the version come byte strings, each after its length as a big-endian
//! u32: the host key, then every record's key and value, then an empty one. The SHA-256 of all
//! that ends the file.

use std::io::{BufReader, Read};

use anyhow::ensure;
use sha2::{Digest, Sha256};

use crate::{
    store::{
        Error, Result, Store,
        engine::Engine,
        operations::{Pair, RecordKey},
        postgres::PostgresSnapshot,
        retry_queue::with_timeout,
        sled,
    },
    support::limits::Pass,
};

const NAME: &[u8] = b"ssh-arcade backup ";
const VERSION: &[u8] = b"1\n";
const LONGEST_STRING: usize = 4 << 20;
pub const RECORDS_AT_ONCE: usize = 2000;

/// The store as it was when this began, a piece at a time, while play goes on.
pub struct Backup {
    source: Source,
    /// `None` once the last piece has been given.
    hash: Option<Sha256>,
    piece: Vec<u8>,
    _turn: Option<Pass>,
}

enum Source {
    Sled(sled::SnapshotReader),
    Postgres(Box<PostgresSnapshot>),
}

impl Backup {
    /// For an admin, of whom one at a time may take one.
    pub async fn on_request(store: &Store, host_key: &[u8]) -> Result<Self> {
        let turn =
            store.backups.enter().ok_or(Error::Refused("another backup is being taken".into()))?;
        Self::begin(store, host_key, Some(turn)).await
    }

    pub async fn begin(store: &Store, host_key: &[u8], turn: Option<Pass>) -> Result<Self> {
        let source = match &*store.engine {
            Engine::Sled(owner) => Source::Sled(owner.snapshot().await?),
            Engine::Postgres(pool) => {
                Source::Postgres(PostgresSnapshot::begin(&pool.database).await?.into())
            }
        };
        let mut backup = Self {
            source,
            hash: Some(Sha256::new()),
            piece: [NAME, VERSION].concat(),
            _turn: turn,
        };
        backup.push(host_key);
        Ok(backup)
    }

    fn push(&mut self, string: &[u8]) {
        self.piece.extend((string.len() as u32).to_be_bytes());
        self.piece.extend(string);
    }

    /// The next piece of the file; `None` after the last.
    pub async fn next(&mut self) -> Result<Option<Vec<u8>>> {
        let Some(mut hash) = self.hash.take() else { return Ok(None) };
        let records = match &mut self.source {
            Source::Sled(reading) => with_timeout(reading.read(RECORDS_AT_ONCE)).await?,
            Source::Postgres(snapshot) => snapshot.read(RECORDS_AT_ONCE).await?,
        };
        for (key, value) in records.iter().filter(|(key, _)| !key.is_local()) {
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

/// Reads a backup file, and checks it on the way.
pub struct Reader<R> {
    source: BufReader<R>,
    hash: Sha256,
    has_ended: bool,
}

impl<R: Read> Reader<R> {
    /// Reads as far as the host key, and gives that too.
    pub fn begin(file: R) -> anyhow::Result<(Self, Vec<u8>)> {
        let mut reader =
            Self { source: BufReader::new(file), hash: Sha256::new(), has_ended: false };
        ensure!(
            reader.bytes(NAME.len()).is_ok_and(|name| name == NAME),
            "it is not an ssh-arcade backup"
        );
        ensure!(reader.bytes(VERSION.len())? == VERSION, "it is damaged, or from a newer version");
        let host_key = reader.string()?;
        Ok((reader, host_key))
    }

    /// Whether the file is whole.
    pub fn check(file: R) -> anyhow::Result<()> {
        let (mut reader, _) = Self::begin(file)?;
        while reader.next()?.is_some() {}
        Ok(())
    }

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
        Ok(if key.is_empty() { None } else { Some((RecordKey(key), self.string()?)) })
    }

    /// The next records. They count only once this has given `None`, after the checksum.
    pub fn next(&mut self) -> anyhow::Result<Option<Vec<Pair>>> {
        if self.has_ended {
            return Ok(None);
        }
        let records = std::iter::from_fn(|| self.record().transpose()).take(RECORDS_AT_ONCE);
        let records = records.collect::<anyhow::Result<Vec<Pair>>>()?;
        if records.len() < RECORDS_AT_ONCE {
            self.check_end()?;
            self.has_ended = true;
        }
        Ok(Some(records))
    }

    fn check_end(&mut self) -> anyhow::Result<()> {
        let hash = self.hash.clone().finalize();
        ensure!(
            self.bytes(hash.len())? == hash[..] && self.bytes(1).is_err(),
            "it is damaged: its checksum is wrong"
        );
        Ok(())
    }
}
