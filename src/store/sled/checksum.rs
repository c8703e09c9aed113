//! What the database should hold. sled does not report all damage: after one flipped bit it may open
//! with records missing, or as it was some time ago.
//!
//! Each batch writes the checksum of all records into the database. Once the batch is on disk it is
//! also written to the receipt, a file beside the database, which so is never ahead of it.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    os::unix::fs::FileExt,
    path::{Path, PathBuf},
};

use sha2::{Digest, Sha256};

use crate::{
    store::{damage::Damage, operations::RecordKey},
    support::paths,
};

const VERSION: u8 = 1;

/// Does not depend on the order of the records, so a write changes it without reading the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    pub records: u64,
    sum: u128,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Checksum {
    /// How many batches have been written.
    pub batches: u64,
    pub contents: Contents,
}

fn hash(parts: &[&[u8]]) -> u128 {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.len() as u64).to_be_bytes());
        hash.update(part);
    }
    let digest: [u8; 32] = hash.finalize().into();
    u128::from_be_bytes(std::array::from_fn(|index| digest[index]))
}

impl Contents {
    pub fn add(&mut self, key: &RecordKey, value: &[u8]) {
        if *key != RecordKey::checksum() {
            self.records = self.records.wrapping_add(1);
            self.sum = self.sum.wrapping_add(hash(&[&key.0, value]));
        }
    }

    pub fn remove(&mut self, key: &RecordKey, value: &[u8]) {
        if *key != RecordKey::checksum() {
            self.records = self.records.wrapping_sub(1);
            self.sum = self.sum.wrapping_sub(hash(&[&key.0, value]));
        }
    }

    /// Fails, and says how, if the two differ.
    pub fn must_be(self, expected: Self) -> Result<(), Damage> {
        if self.records != expected.records {
            let why =
                format!("it holds {} records, and should hold {}", self.records, expected.records);
            return Err(Damage(why));
        }
        if self.sum != expected.sum {
            return Err(Damage("some of its records are not as they were written".into()));
        }
        Ok(())
    }
}

impl Checksum {
    /// The version, the three numbers in big-endian order, and a hash of those bytes.
    pub fn encode(self) -> Vec<u8> {
        let mut bytes = vec![VERSION];
        bytes.extend(self.batches.to_be_bytes());
        bytes.extend(self.contents.records.to_be_bytes());
        bytes.extend(self.contents.sum.to_be_bytes());
        bytes.extend(hash(&[&bytes]).to_be_bytes());
        bytes
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let (batches, rest) = bytes.get(1..)?.split_first_chunk()?;
        let (records, rest) = rest.split_first_chunk()?;
        let (sum, _) = rest.split_first_chunk()?;
        let contents =
            Contents { records: u64::from_be_bytes(*records), sum: u128::from_be_bytes(*sum) };
        let checksum = Self { batches: u64::from_be_bytes(*batches), contents };
        (checksum.encode() == bytes).then_some(checksum)
    }

    /// Fails if writes that the receipt confirms are missing.
    pub fn must_reach(self, receipt: Self) -> Result<(), Damage> {
        if self.batches < receipt.batches {
            let lost = receipt.batches - self.batches;
            return Err(Damage(format!("it has lost the last {lost} of its writes")));
        }
        if self.batches == receipt.batches && self != receipt {
            return Err(Damage("it is not the database that was written here".into()));
        }
        Ok(())
    }
}

pub struct Receipt(File);

impl Receipt {
    pub fn path(folder: &Path) -> PathBuf {
        folder.join("receipt")
    }

    /// A receipt that is missing or damaged proves nothing against the database.
    pub fn read(folder: &Path) -> io::Result<Option<Checksum>> {
        match fs::read(Self::path(folder)) {
            Ok(bytes) => Ok(Checksum::decode(&bytes)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub fn create(folder: &Path, checksum: Checksum) -> io::Result<Self> {
        let path = Self::path(folder);
        paths::create(&path, &checksum.encode())?;
        File::options().write(true).open(path).map(Self)
    }

    /// Not synced: a receipt that a power cut leaves behind only proves less.
    pub fn write(&self, checksum: Checksum) -> io::Result<()> {
        self.0.write_all_at(&checksum.encode(), 0)
    }
}
