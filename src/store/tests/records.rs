//! Records that cannot be read, and backups.

use super::*;

on_both! {
    a_damaged_record_is_set_aside_and_the_rest_opens,
    a_record_of_a_newer_version_is_neither_moved_nor_overwritten,
    a_backup_is_unmoved_by_writes_during_it,
}

async fn plant(store: &Store, key: operations::RecordKey, value: &[u8]) {
    let records = [(key, value.to_vec())];
    store.write(Queue::Any, move |txn| txn.import(&records)).await.unwrap();
}

async fn a_damaged_record_is_set_aside_and_the_rest_opens(store: Store) {
    let player = keyed("a");
    let damaged = win(1);
    for game in [damaged.clone(), win(2)] {
        store.finish(&player, game, log(1)).await.unwrap();
    }
    let key = [&b"g"[..], &damaged.id.0.to_be_bytes()].concat();
    plant(&store, operations::RecordKey(key.clone()), &[1, 255, 255]).await;
    assert_eq!(store.history(&player, None, 10).await.unwrap().len(), 1);

    let backup = backup_of(&store).await;
    let has = |bytes: Vec<u8>| backup.windows(bytes.len()).any(|window| window == bytes);
    assert!(has([&[0, 0, 0, 10, b'?'][..], &key, &[0, 0, 0, 3, 1, 255, 255]].concat()));
    assert!(!has([&[0, 0, 0, 9][..], &key].concat()));
}

async fn a_record_of_a_newer_version_is_neither_moved_nor_overwritten(store: Store) {
    let players = ["game", "save", "log", "player"].map(keyed);
    let games = [win(1), win(2), win(3), win(4)];
    for (number, (player, game)) in (0..).zip(players.iter().zip(&games)) {
        store.finish(player, game.clone(), log(1)).await.unwrap();
        store.save(player, progress(GameId(number), 0, 3)).await.unwrap();
    }
    let keys = [
        operations::RecordKey::game(games[0].id),
        operations::RecordKey::save(players[1].id, &expert()),
        operations::RecordKey::chunk(GameId(2), 0),
        operations::RecordKey::player(players[3].id),
    ];
    for key in keys {
        plant(&store, key, &[2, 7, 7]).await;
    }
    let before = backup_of(&store).await;

    assert_eq!(times(&store, Period::All, Category::Unbroken).await, [2, 3]);
    assert_eq!(store.history(&players[0], None, 10).await, Ok(Vec::new()));
    assert_eq!(profile(&store, &players[1]).await.overall.wins, 1);
    assert_eq!(store.arrive(&keyed("player")).await, Err(Error::Newer));
    for player in &players[1..] {
        assert_eq!(store.take(player, expert()).await.err(), Some(Error::Newer));
        assert_eq!(store.save(player, progress(GameId(9), 0, 1)).await, Err(Error::Newer));
    }
    for player in &players {
        assert_eq!(store.delete(player).await, Err(Error::Newer));
    }
    assert!(backup_of(&store).await == before);
}

async fn a_backup_is_unmoved_by_writes_during_it(store: Store) {
    let players = ["a", "b", "c"].map(keyed);
    for player in &players {
        store.finish(player, win(500), log(3)).await.unwrap();
    }
    // More than one piece of a backup holds, and ahead of most of what will change.
    let filler: Vec<_> = (0..3000u16)
        .map(|i| (operations::RecordKey(vec![b'%']).bytes(&i.to_be_bytes()), vec![0]))
        .collect();
    store.write(Queue::Any, move |txn| txn.import(&filler)).await.unwrap();
    let expected = backup_of(&store).await;

    let mut backup = Backup::on_request(&store, b"key").await.unwrap();
    store.delete(&players[0]).await.unwrap();
    let first = backup.next().await.unwrap().unwrap();
    for millis in (0..100).rev() {
        store.finish(&players[1], win(millis), log(1)).await.unwrap();
    }
    assert!(first.len() < expected.len() && [first, rest_of(backup).await].concat() == expected);
}
