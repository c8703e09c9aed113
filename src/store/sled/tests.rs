//! The checksum, and damage to sled's own files.

use std::{
    fs,
    path::{Path, PathBuf},
};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use tempfile::TempDir;

use super::{
    database::SledDb, error::SledError, folder::Folder, snapshot::SnapshotId, trial::Depth,
};
use crate::{
    store::operations::{Order, Pair, RecordKey},
    testing::{Files, files, folder_with},
};

fn open(folder: &Path) -> Result<SledDb, SledError> {
    SledDb::check_and_open(&Folder::lock(folder).unwrap(), Depth::EveryRecord)
}

fn keys(database: &mut SledDb) -> Vec<RecordKey> {
    database.run(|txn| txn.keys(RecordKey::default().onwards(), Order::Rising, usize::MAX)).unwrap()
}

/// A database that has been opened twice, so that it has both a snapshot and a log after it.
fn written(rng: &mut ChaCha8Rng) -> (Files, Vec<RecordKey>) {
    let mut written = (Files::new(), Vec::new());
    for _ in 0..2 {
        let folder = folder_with(&written.0);
        let mut database = open(folder.path()).unwrap();
        for _ in 0..150 {
            let record =
                |_| (RecordKey(vec![b'%', rng.random(), rng.random_range(..8)]), vec![1; 150]);
            let records: Vec<Pair> = (0..10).map(record).collect();
            database.run(|txn| txn.import(&records)).unwrap();
            database.flush().unwrap();
        }
        written = (files(folder.path()), keys(&mut database));
    }
    written
}

/// False if the damage was harmless.
fn is_found(damaged: &Files, expected: &[RecordKey]) -> bool {
    let folder = folder_with(damaged);
    match open(folder.path()) {
        Ok(mut database) => {
            assert!(keys(&mut database) == expected, "records were lost in silence");
            false
        }
        Err(SledError::Damaged(_)) => {
            assert!(files(folder.path()) == *damaged, "the damaged store was changed");
            true
        }
        Err(SledError::Hindered(why)) => panic!("damage was taken for something else: {why:#}"),
    }
}

#[test]
fn a_flipped_bit_is_harmless_or_found_and_left_untouched() {
    let flips = std::env::var("FLIPS").map_or(40, |flips| flips.parse().unwrap());
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let (whole, expected) = written(&mut rng);
    let db = Path::new("sled/db");
    let others: Vec<&Path> =
        whole.keys().map(PathBuf::as_path).filter(|&name| name != db && name != "format").collect();
    let mut found = 0;
    for flip in 0..flips {
        let mut damaged = whole.clone();
        let name = if flip % 10 == 0 { others[flip / 10 % others.len()] } else { db };
        let bytes = damaged.get_mut(name).unwrap();
        let at = rng.random_range(..bytes.len());
        bytes[at] ^= 1 << rng.random_range(0..8);
        found += usize::from(is_found(&damaged, &expected));
    }
    println!("{found} of {flips} flipped bits did harm, and were found");
    assert!(found > 0);
}

#[test]
fn a_file_that_is_cut_missing_or_old_is_found() {
    let (whole, expected) = written(&mut ChaCha8Rng::seed_from_u64(2));
    let db = Path::new("sled/db");
    assert!(!is_found(&whole, &expected));
    for percent in [0, 10, 50, 90] {
        let mut cut = whole.clone();
        let used = whole[db].iter().rposition(|&byte| byte == 1).unwrap();
        cut.get_mut(db).unwrap().truncate(used * percent / 100);
        assert!(is_found(&cut, &expected), "{percent}%");
    }

    let folder = folder_with(&whole);
    let mut database = open(folder.path()).unwrap();
    database.run(|txn| txn.touch()).and_then(|()| database.flush()).unwrap();
    let mut old = whole.clone();
    old.insert("receipt".into(), fs::read(folder.path().join("receipt")).unwrap());
    assert!(is_found(&old, &expected));
}

#[test]
fn a_snapshot_that_a_kill_left_unfinished_is_ignored() {
    let (mut files, expected) = written(&mut ChaCha8Rng::seed_from_u64(3));
    files.insert("sled/snap.00000000FFFFFFFF.generating".into(), vec![0; 40]);
    assert!(!is_found(&files, &expected));
}

#[test]
fn a_backup_does_not_end_well_if_a_record_is_missing() {
    let (files, expected) = written(&mut ChaCha8Rng::seed_from_u64(4));
    let folder = folder_with(&files);
    let tree = super::tree::Sled::open(&folder.path().join("sled")).unwrap();
    tree.write([(expected[7].clone(), None)].into()).unwrap();
    let folder = folder_with(&self::files(folder.path()));

    let locked = Folder::lock(folder.path()).unwrap();
    let mut database = SledDb::check_and_open(&locked, Depth::Opening).unwrap();
    let id = super::snapshot::SnapshotId(1);
    database.begin_snapshot(id);
    assert_eq!(database.read_snapshot(id, usize::MAX).unwrap().len(), expected.len() - 1);
    let error = database.read_snapshot(id, usize::MAX).unwrap_err().to_string();
    assert!(error.contains("should hold"), "{error}");
    assert!(database.flush().is_err());
}

#[test]
fn a_record_that_changes_twice_in_a_batch_leaves_the_checksum_and_a_backup_right() {
    let folder = TempDir::new().unwrap();
    let mut database = open(folder.path()).unwrap();
    let record = |key: u8, value: u8| (RecordKey(vec![b'%', key]), vec![value]);
    let write = |database: &mut SledDb, key, value| {
        database.run(|txn| txn.import(&[record(key, value)])).unwrap();
    };
    write(&mut database, 1, 10);
    database.flush().unwrap();
    write(&mut database, 1, 11);
    write(&mut database, 2, 20);
    database.begin_snapshot(SnapshotId(0));
    write(&mut database, 1, 12);
    write(&mut database, 2, 21);
    database.flush().unwrap();

    let mut backed_up = database.read_snapshot(SnapshotId(0), 100).unwrap();
    backed_up.retain(|(key, _)| key.0[0] == b'%');
    assert_eq!(backed_up, [record(1, 10)]);
    assert_eq!(database.read_snapshot(SnapshotId(0), 100).unwrap(), []);
    drop(database);
    assert!(open(folder.path()).is_ok_and(|database| database.is_checked));
}
