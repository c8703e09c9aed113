//! Saved co-op boards, and the results of races.

use super::*;

on_both! {
    races_that_end_together_each_count_for_a_rating_and_a_repeat_does_not,
    a_saved_room_holds_the_seats_of_those_who_did_not_leave,
    a_room_that_was_taken_up_is_closed_to_its_old_host,
}

/// A rated race, which the first player wins.
fn race(code: &str, players: [&Player; 2]) -> Arc<RoomResults> {
    let leaderboards = vec![LeaderboardId("race".into())];
    let result = |player: &Player| {
        let game =
            Finished { measure: Measure::Rating, leaderboards: leaderboards.clone(), ..win(10) };
        (player.clone(), game, log(1).into())
    };
    let games = players.map(result).into();
    Arc::new(RoomResults { code: code.into(), board: None, games, places: Some(vec![1, 2]) })
}

async fn races_that_end_together_each_count_for_a_rating_and_a_repeat_does_not(store: Store) {
    let [champion, first, second] = ["a", "b", "c"].map(keyed);
    let races = [race("AAAAA", [&champion, &first]), race("AAAAB", [&champion, &second])];
    let finish = |race: &Arc<RoomResults>| store.finish_room(race.clone());
    let changes = try_join_all(races.iter().map(finish)).await.unwrap();
    let mut own = [changes[0][0], changes[1][0]];
    own.sort_by_key(|change| change.before);
    assert_eq!(own[0].before, 1000);
    assert_eq!(own[1].before, own[0].after);
    assert!(own[0].after > 1000 && own[1].after > own[0].after && changes[0][1].after < 1000);
    assert_eq!(try_join_all(races.iter().map(finish)).await.unwrap(), changes);
}

async fn a_saved_room_holds_the_seats_of_those_who_did_not_leave(store: Store) {
    let players = ["stays", "leaves"].map(keyed);
    let [stays, leaves] = [players[0].id, players[1].id];
    let seats = players.map(|player| (player.id, player.name, 0.5)).into();
    let save = progress(GameId(1), 0, 0).save;
    let room = SavedRoom { code: "ABCDE".into(), save, seats, held: vec![stays, leaves] };
    store.save_room(room.clone(), 0, log(1)).await.unwrap();
    store.save_room(SavedRoom { held: vec![stays], ..room }, 1, Vec::new()).await.unwrap();
    store.catch_up().await.unwrap();
    assert_eq!(store.room_holding(stays).await.unwrap().unwrap().code, "ABCDE");
    assert_eq!(store.room_holding(leaves).await, Ok(None));
    assert_eq!(store.take_room("ABCDE".into()).await.unwrap().unwrap().0.held, [stays]);
    store.expire_rooms(Timestamp::MAX).await.unwrap();
    assert_eq!(store.room_holding(stays).await, Ok(None));
}

async fn a_room_that_was_taken_up_is_closed_to_its_old_host(store: Store) {
    let [old, new] = [(); 2].map(|()| other_node(&store));
    let code = || String::from("ABCDE");
    let room = SavedRoom {
        code: code(),
        save: progress(GameId(1), 0, 0).save,
        seats: Vec::new(),
        held: Vec::new(),
    };
    old.save_room(room.clone(), 0, log(3)).await.unwrap();
    assert_eq!(new.take_room(code()).await.unwrap().unwrap().1, log(3));
    let player = keyed("a");
    let deleted = keyed("b");
    store.delete(&deleted).await.unwrap();
    let results = |millis| {
        let games =
            [&deleted, &player].map(|member| (member.clone(), win(millis), log(4).into())).into();
        Arc::new(RoomResults { code: code(), board: Some(room.save.id), games, places: None })
    };
    assert_eq!(old.finish_room(results(10)).await, Err(Error::Superseded));
    new.finish_room(results(20)).await.unwrap();
    assert_eq!(times(&store, Period::All, Category::Unbroken).await, [20]);
    assert_eq!(old.save_room(room, 0, log(5)).await, Err(Error::Superseded));
    assert_eq!(new.saved_room(code()).await, Ok(None));
}
