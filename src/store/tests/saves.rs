//! Saves, and the results that end them.

use super::*;

on_both! {
    a_save_grows_in_chunks_and_a_finished_game_never_comes_back_or_counts_twice,
    a_visitor_who_came_during_an_outage_finds_their_save_and_cannot_overwrite_it_blindly,
    a_mark_stays_on_its_game_whoever_saves_or_finishes_it,
}

async fn a_save_grows_in_chunks_and_a_finished_game_never_comes_back_or_counts_twice(store: Store) {
    let player = keyed("a");
    let game = win(5000);
    for (from, to) in [(0, 3), (3, 5), (0, 6), (0, 2)] {
        store.save(&player, progress(game.id, from, to)).await.unwrap();
    }
    assert!(matches!(store.save(&player, progress(game.id, 8, 9)).await, Err(Error::Refused(_))));
    assert_eq!(saved(&store, &player).await, log(6));
    assert!(store.recording(game.id).await.unwrap().is_none());

    for _ in 0..2 {
        assert_eq!(store.finish(&player, game.clone(), log(7)).await.unwrap().unwrap().rank, 1);
        assert_eq!(store.save(&player, progress(game.id, 0, 6)).await, Err(Error::Superseded));
    }
    let (stored, profile) = store.profile(&player).await.unwrap().unwrap();
    assert_eq!((stored.at_game, profile.saves.len(), profile.overall.games), (None, 0, 1));
    assert_eq!(store.finished_log(game.id).await, Ok(log(7)));
}

async fn a_visitor_who_came_during_an_outage_finds_their_save_and_cannot_overwrite_it_blindly(
    store: Store,
) {
    let player = keyed("a");
    let draft = keyed("a");
    store.save(&player, progress(GameId(1), 0, 3)).await.unwrap();
    let blind = Progress { lease: Lease::Unclaimed(Timestamp::now()), ..progress(GameId(2), 0, 1) };
    assert_eq!(store.save(&draft, blind).await, Err(Error::Occupied));
    assert_eq!(saved(&store, &draft).await, log(3));
    store.delete(&draft).await.unwrap();
    assert_eq!(store.profile(&player).await.unwrap(), None);
}

async fn a_mark_stays_on_its_game_whoever_saves_or_finishes_it(store: Store) {
    let player = keyed("a");
    let game = win(10);
    let mut hinted = progress(game.id, 0, 2);
    hinted.save.marks.hinted = true;
    for save in [progress(game.id, 0, 3), hinted, progress(game.id, 3, 4)] {
        store.save(&player, save).await.unwrap();
    }
    let diverged = [log(2), log(3)].concat();
    assert_eq!(store.finish(&player, game.clone(), diverged).await, Err(Error::Superseded));
    assert_eq!(store.finish(&player, game, log(5)).await, Ok(None));
    assert_eq!(store.history(&player, None, 1).await.unwrap()[0].marks.names(), ["hinted"]);
}
