//! What only sled has: a folder with a format, and an index file.

use tempfile::TempDir;

use super::*;

#[test]
fn a_newer_store_is_refused_untouched() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("format"), "3\n").unwrap();
    let error = format!("{:#}", Store::in_folder(folder.path()).err().unwrap());
    assert!(error.contains("it has format 3"), "{error}");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[tokio::test]
#[ignore = "writes half a million records"]
async fn sled_writes_its_index_down_as_it_grows_and_loses_nothing_by_that() {
    let folder = TempDir::new().unwrap();
    let player = keyed("a");
    let store = Store::in_folder(folder.path()).unwrap();
    let indices = || {
        let names = std::fs::read_dir(folder.path().join("sled"))
            .unwrap()
            .map(|file| file.unwrap().file_name());
        names.filter(|name| name.to_string_lossy().starts_with("snap.")).collect::<Vec<_>>()
    };
    let before = indices();
    let game = GameId(1);
    for round in 0..=250u8 {
        let filler: Vec<_> = (0..2000u16)
            .map(|i| (operations::RecordKey(vec![b'%', round]).bytes(&i.to_be_bytes()), vec![0]))
            .collect();
        let saved = store.save(&player, progress(game, round, round + 1));
        store.write(Queue::Any, move |txn| txn.import(&filler)).await.and(saved.await).unwrap();
    }
    assert_ne!(indices(), before);
    assert_eq!(saved(&store, &player).await, log(251));
}
