//! What every kind of store must do. Each test in `on_both!` runs on sled and on PostgreSQL.

use std::{sync::Arc, time::Duration};

use futures_util::future::{join_all, try_join_all};
use jiff::{SignedDuration, Timestamp};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use tempfile::TempDir;

use super::{job::Queue, *};
use crate::{
    cabinet::{Daily, Entry, LeaderboardId, LevelId, Measure, Move, Outcome, Status, Summary},
    config::{Config, StoreKind},
    games::catalogue,
    leaderboards::{Category, Ladder, Page, Period, Scope},
    players::{Code, KeyPrint, Player, Profile},
    referee::{Finished, GameId, Marks, Save},
};

macro_rules! on_both {
    ($($test:ident,)*) => {
        mod on_sled {$(
            #[tokio::test]
            async fn $test() {
                let folder = tempfile::tempdir().unwrap();
                super::$test(super::Store::in_folder(folder.path()).unwrap()).await;
            }
        )*}

        mod on_postgres {$(
            #[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn $test() {
                let postgres = crate::testing::postgres::Postgres::start();
                let store = super::StoreKind::Postgres(postgres.url().parse().unwrap());
                let store = super::Store::open(&super::Config { store, ..Default::default() }).await.unwrap();
                super::$test(super::Store { node: super::NodeId::ALONE, ..store }).await;
            }
        )*}
    };
}

mod batches;
mod friends;
mod logbooks;
mod world;

on_both! {
    a_game_begun_in_an_outage_claims_its_level_unless_that_was_opened_since,
    a_guest_who_only_looks_leaves_no_claim,
    a_save_grows_in_chunks_and_a_finished_game_never_comes_back_or_counts_twice,
    a_visitor_who_came_during_an_outage_finds_their_save_and_cannot_overwrite_it_blindly,
    marks_and_dates_decide_where_a_win_is_listed,
    a_daily_ranks_only_a_first_try_by_a_player_with_an_earlier_win,
    ranks_equal_a_sort_with_ties_to_the_earlier,
    a_name_is_unique_whatever_its_case_and_free_again_once_changed,
    a_code_links_a_fresh_key_but_asks_about_one_with_games,
    the_last_way_in_cannot_be_unlinked,
    a_damaged_record_is_set_aside_and_the_rest_opens,
    a_record_of_a_newer_version_is_neither_moved_nor_overwritten,
    races_that_end_together_each_count_for_a_rating_and_a_repeat_does_not,
    a_mark_stays_on_its_game_whoever_saves_or_finishes_it,
    a_game_follows_its_key_into_another_account_without_displacing_a_save,
    a_clock_that_ran_ahead_keeps_nobody_off_a_board,
    a_paused_snake_is_listed_among_all_games_only,
    a_saved_room_holds_the_seats_of_those_who_did_not_leave,
    a_backup_is_unmoved_by_writes_during_it,
    a_node_that_lost_a_save_cannot_change_it_even_once_it_has_it_back,
    a_late_result_counts_once_unless_its_game_has_gone_on_elsewhere,
    a_room_that_was_taken_up_is_closed_to_its_old_host,
    writes_at_the_same_moment_lose_no_rank_and_share_no_name,
}

async fn saved(store: &Store, player: &Player) -> Vec<Entry> {
    store.take(player, expert()).await.unwrap().saved.unwrap().1
}

async fn rest_of(mut backup: Backup) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Some(piece) = backup.next().await.unwrap() {
        bytes.extend(piece);
    }
    bytes
}

fn expert() -> LevelId {
    LevelId("expert".into())
}

fn keyed(key: &str) -> Player {
    Player::draft(Some(KeyPrint(key.into())), None)
}

fn log(length: u8) -> Vec<Entry> {
    (0..length)
        .map(|i| Entry::unsigned(Duration::from_millis(i.into()), Move([i].into())))
        .collect()
}

/// Each one ends later than the one before.
fn win(millis: u64) -> Finished {
    std::thread::sleep(Duration::from_millis(1));
    Finished {
        id: GameId::random(),
        level: expert(),
        measure: Measure::Time,
        leaderboards: vec![LeaderboardId("expert".into())],
        summary: Summary::new(Status::Over(Outcome::Won), Duration::from_millis(millis), 9),
        marks: Marks::default(),
        ended_at: Timestamp::now(),
    }
}

fn progress(id: GameId, from: u8, to: u8) -> Progress {
    let clock = Duration::from_secs(1);
    let marks = Marks::default();
    let save = Save { id, level: expert(), clock, marks, saved_at: Timestamp::now() };
    Progress {
        save,
        from: from.into(),
        entries: log(to).split_off(from.into()),
        is_open: true,
        lease: Lease::Held(0),
    }
}

async fn page(store: &Store, period: Period, view: Category, viewer: &Player) -> Page {
    let ladder =
        Ladder { board: LeaderboardId("expert".into()), period, view, scope: Scope::Everybody };
    store.scores(ladder, 10, Some(viewer.id)).await.unwrap()
}

async fn times(store: &Store, period: Period, view: Category) -> Vec<u128> {
    let rows = page(store, period, view, &keyed("")).await.rows;
    rows.iter().map(|row| row.game.summary.time.as_millis()).collect()
}

async fn profile(store: &Store, player: &Player) -> Profile {
    store.profile(player).await.unwrap().unwrap().1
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

async fn marks_and_dates_decide_where_a_win_is_listed(store: Store) {
    let player = keyed("a");
    let none = Marks::default();
    let games = [
        Finished { ended_at: Timestamp::now() - SignedDuration::from_hours(24 * 8), ..win(50) },
        win(60),
        win(70),
        Finished { marks: Marks { paused: true, ..none }, ..win(40) },
        Finished { marks: Marks { machine: true, ..none }, ..win(30) },
        Finished { marks: Marks { hinted: true, ..none }, ..win(20) },
        Finished { marks: Marks { practice: true, ..none }, ..win(10) },
    ];
    let mut placed = Vec::new();
    for game in games {
        let placing = store.finish(&player, game, log(1)).await.unwrap();
        placed.push(placing.map(|placing| (placing.view, placing.is_best)));
    }
    let first = Some((Category::Unbroken, true));
    let slower = Some((Category::Unbroken, false));
    let paused = Some((Category::All, true));
    let machine = Some((Category::Machine, true));
    assert_eq!(placed, [first, slower, slower, paused, machine, None, None]);
    assert_eq!(times(&store, Period::All, Category::Unbroken).await, [50]);
    assert_eq!(times(&store, Period::Week, Category::Unbroken).await, [60]);
    assert_eq!(times(&store, Period::Today, Category::All).await, [40]);
    assert_eq!(times(&store, Period::All, Category::Machine).await, [30]);
    assert_eq!(profile(&store, &player).await.levels[&expert()].best, Some(50));
}

async fn a_daily_ranks_only_a_first_try_by_a_player_with_an_earlier_win(store: Store) {
    let newcomer = keyed("a");
    let regular = keyed("b");
    let today = crate::games::catalogue::today();
    let level = Daily { series: "daily", day: today }.id();
    let daily = |millis| Finished {
        level: level.clone(),
        leaderboards: vec![LeaderboardId(level.0.clone())],
        ..win(millis)
    };
    let yesterday =
        Finished { ended_at: Timestamp::now() - SignedDuration::from_hours(24), ..win(9) };
    store.finish(&regular, yesterday, log(1)).await.unwrap();
    store.finish(&newcomer, win(9), log(1)).await.unwrap();
    assert!(!profile(&store, &regular).await.may_see(&level, today));

    assert_eq!(store.finish(&newcomer, daily(10), log(1)).await.unwrap(), None);
    assert!(store.finish(&regular, daily(30), log(1)).await.unwrap().unwrap().is_best);
    assert!(!store.finish(&regular, daily(20), log(1)).await.unwrap().unwrap().is_best);
    let profile = profile(&store, &regular).await;
    let tomorrow = today.tomorrow().unwrap();
    let streaks =
        [today, tomorrow, tomorrow.tomorrow().unwrap()].map(|day| profile.daily_streak(day));
    assert_eq!((profile.may_see(&level, today), streaks), (true, [1, 1, 0]));
}

#[test]
fn a_week_starts_on_monday() {
    let week = |date: &str| Period::Week.number(date.parse().unwrap());
    assert_eq!(week("2026-12-21T00:00:00Z"), week("2026-12-27T23:59:59Z"));
    assert_ne!(week("2026-12-21T00:00:00Z"), week("2026-12-20T23:59:59Z"));
}

async fn ranks_equal_a_sort_with_ties_to_the_earlier(store: Store) {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let players: Vec<Player> = (0..40).map(|i| keyed(&i.to_string())).collect();
    let mut bests = vec![(u64::MAX, 0); players.len()];
    for turn in 0..160 {
        let millis = [1, 200, 70_000][rng.random_range(..3usize)] * rng.random_range(1..5);
        let who = turn % players.len();
        store.finish(&players[who], win(millis), log(1)).await.unwrap();
        bests[who] = bests[who].min((millis, turn));
    }
    for (player, best) in players.iter().zip(&bests) {
        let rank = 1 + bests.iter().filter(|other| *other < best).count() as u32;
        assert_eq!(
            page(&store, Period::All, Category::Unbroken, player).await.own.unwrap().rank.unwrap(),
            rank
        );
    }
}

async fn a_name_is_unique_whatever_its_case_and_free_again_once_changed(store: Store) {
    let a = keyed("a");
    let b = keyed("b");
    let rename = |player, name: &str| store.rename(player, name.parse().unwrap());
    rename(&a, "Mika").await.unwrap();
    assert!(matches!(rename(&b, "mIKA").await, Err(Error::Refused(_))));
    rename(&a, "MIKA").await.unwrap();
    rename(&a, "noor").await.unwrap();
    assert_eq!(rename(&b, "mika").await.unwrap().name.as_str(), "mika");
}

async fn a_code_links_a_fresh_key_but_asks_about_one_with_games(store: Store) {
    let code = Code::random().hash();
    let guest = Player::draft(None, Some(code));
    let fresh = keyed("fresh");
    let veteran = keyed("veteran");
    assert!(store.sign_in(code, None).await.unwrap().is_none());
    store.finish(&guest, win(90), log(1)).await.unwrap();
    store.arrive(&fresh).await.unwrap();
    store.finish(&veteran, win(80), log(1)).await.unwrap();
    store.save(&veteran, progress(GameId(1), 0, 3)).await.unwrap();

    let sign_in =
        async |key: &Player| store.sign_in(code, key.keys.first().cloned()).await.unwrap().unwrap();
    assert!(sign_in(&fresh).await.key_owner.is_none());
    assert_eq!(store.arrive(&keyed("fresh")).await.unwrap().id, guest.id);
    assert_eq!(sign_in(&veteran).await.key_owner.unwrap().id, veteran.id);
    assert_eq!(store.arrive(&keyed("veteran")).await.unwrap().id, veteran.id);

    assert_eq!(store.merge(veteran.id, &guest).await.unwrap().keys.len(), 2);
    assert_eq!(profile(&store, &guest).await.overall.streak, 2);
    assert_eq!(times(&store, Period::All, Category::Unbroken).await, [80]);
    assert_eq!(saved(&store, &guest).await, log(3));

    store.replace_code(&guest, Code::random().hash()).await.unwrap();
    assert!(store.sign_in(code, None).await.unwrap().is_none());
}

async fn the_last_way_in_cannot_be_unlinked(store: Store) {
    let player = keyed("a");
    assert!(matches!(store.unlink(&player, player.keys[0].clone()).await, Err(Error::Refused(_))));
    store.replace_code(&player, Code::random().hash()).await.unwrap();
    assert_eq!(store.unlink(&player, player.keys[0].clone()).await.unwrap().keys, []);
}

async fn a_damaged_record_is_set_aside_and_the_rest_opens(store: Store) {
    let player = keyed("a");
    let damaged = win(1);
    for game in [damaged.clone(), win(2)] {
        store.finish(&player, game, log(1)).await.unwrap();
    }
    let key = [&b"g"[..], &damaged.id.0.to_be_bytes()].concat();
    let record = (operations::RecordKey(key.clone()), vec![1, 255, 255]);
    store.write(Queue::Any, move |txn| txn.import(std::slice::from_ref(&record))).await.unwrap();
    assert_eq!(store.history(&player, None, 10).await.unwrap().len(), 1);

    let backup = rest_of(Backup::on_request(&store, b"key").await.unwrap()).await;
    let has = |bytes: Vec<u8>| backup.windows(bytes.len()).any(|window| window == bytes);
    assert!(has([&[0, 0, 0, 10, b'?'][..], &key, &[0, 0, 0, 3, 1, 255, 255]].concat()));
    assert!(!has([&[0, 0, 0, 9][..], &key].concat()));
}

async fn plant(store: &Store, key: operations::RecordKey, value: &[u8]) {
    let records = [(key, value.to_vec())];
    store.write(Queue::Any, move |txn| txn.import(&records)).await.unwrap();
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
    let before = rest_of(Backup::on_request(&store, b"key").await.unwrap()).await;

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
    assert!(rest_of(Backup::on_request(&store, b"key").await.unwrap()).await == before);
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

async fn a_game_follows_its_key_into_another_account_without_displacing_a_save(store: Store) {
    let node = other_node(&store);
    let code = Code::random().hash();
    let account = Player::draft(None, Some(code));
    let [linked, late, merged] = ["linked", "late", "merged"].map(keyed);
    store.arrive(&account).await.unwrap();
    let with = |lease, game, to| Progress { lease, ..progress(GameId(game), 0, to) };
    let leases = [take(&node, &linked).await, take(&node, &late).await];
    for player in [&linked, &late] {
        store.sign_in(code, player.keys.first().cloned()).await.unwrap();
    }
    let first = with(leases[0], 1, 2);
    let mut at_the_same_moment = with(leases[1], 2, 1);
    at_the_same_moment.save.saved_at = first.save.saved_at;
    node.save(&linked, first).await.unwrap();
    assert_eq!(node.save(&late, at_the_same_moment).await, Err(Error::Occupied));
    store.unlink(&account, linked.keys[0].clone()).await.unwrap();
    node.save(&linked, with(leases[0], 1, 3)).await.unwrap();
    assert_eq!(saved(&node, &account).await, log(3));
    assert_eq!(
        store.save(&keyed("stranger"), progress(GameId(1), 0, 3)).await,
        Err(Error::Superseded)
    );
    assert_eq!(node.save(&late, with(leases[1], 2, 1)).await, Err(Error::Occupied));

    let far = other_node(&store);
    let lease = take(&far, &merged).await;
    far.save(&merged, with(lease, 3, 4)).await.unwrap();
    store.merge(merged.id, &account).await.unwrap();
    assert_eq!(store.holder(&account, expert()).await, Ok(far.node));
    far.save(&merged, with(lease, 3, 5)).await.unwrap();
    assert_eq!(saved(&node, &account).await, log(5));
    assert_eq!(far.save(&merged, with(lease, 3, 6)).await, Err(Error::Superseded));
}

async fn a_clock_that_ran_ahead_keeps_nobody_off_a_board(store: Store) {
    let player = keyed("a");
    let next_year = Timestamp::now() + SignedDuration::from_hours(365 * 24);
    store.finish(&player, Finished { ended_at: next_year, ..win(50) }, log(1)).await.unwrap();
    let mut save = progress(GameId(1), 0, 1);
    save.save.saved_at = next_year;
    store.save(&player, save).await.unwrap();
    let today = catalogue::today();
    assert!(profile(&store, &player).await.overall.has_won_before(today));

    store.finish(&player, win(70), log(1)).await.unwrap();
    store.finish(&player, win(80), log(1)).await.unwrap();
    assert_eq!(times(&store, Period::Today, Category::Unbroken).await, [70]);
    assert_eq!(times(&store, Period::Week, Category::All).await, [70]);
    assert_eq!(times(&store, Period::All, Category::Unbroken).await, [50]);
    let level = Daily { series: "daily", day: today }.id();
    let daily = Finished { leaderboards: vec![LeaderboardId(level.0.clone())], level, ..win(5) };
    assert!(store.finish(&player, daily, log(1)).await.unwrap().is_some());
    store.save(&player, progress(GameId(2), 0, 2)).await.unwrap();
    assert_eq!(saved(&store, &player).await, log(2));
}

async fn a_paused_snake_is_listed_among_all_games_only(store: Store) {
    let player = keyed("a");
    let board = catalogue::leaderboard("snake").unwrap();
    for (score, paused) in [(5, false), (9, true)] {
        let mut game =
            Finished { measure: Measure::Score, leaderboards: vec![board.id.clone()], ..win(1) };
        game.summary.score = Some(score);
        game.marks.paused = paused;
        store.finish(&player, game, log(1)).await.unwrap();
    }
    store.catch_up().await.unwrap();
    for (view, score) in [(Category::Unbroken, 5), (Category::All, 9)] {
        let page = store.scores(Ladder::new(&board, Period::Today, view), 9, None).await.unwrap();
        assert_eq!((page.rows.len(), page.rows[0].game.summary.score), (1, Some(score)));
    }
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
    let expected = rest_of(Backup::on_request(&store, b"key").await.unwrap()).await;

    let mut backup = Backup::on_request(&store, b"key").await.unwrap();
    store.delete(&players[0]).await.unwrap();
    let first = backup.next().await.unwrap().unwrap();
    for millis in (0..100).rev() {
        store.finish(&players[1], win(millis), log(1)).await.unwrap();
    }
    assert!(first.len() < expected.len() && [first, rest_of(backup).await].concat() == expected);
}

/// The same store, as another node has it.
fn other_node(store: &Store) -> Store {
    Store { node: NodeId::random(), ..store.clone() }
}

async fn take(node: &Store, player: &Player) -> Lease {
    node.arrive(player).await.unwrap();
    node.take(player, expert()).await.unwrap().lease
}

async fn a_node_that_lost_a_save_cannot_change_it_even_once_it_has_it_back(store: Store) {
    let [cut_off, other] = [(); 2].map(|()| other_node(&store));
    let player = keyed("a");
    let game = GameId(1);
    let with = |lease, to| Progress { lease, ..progress(game, 0, to) };
    let old = take(&cut_off, &player).await;
    cut_off.save(&player, with(old, 3)).await.unwrap();
    let new = take(&other, &player).await;
    other.save(&player, with(new, 4)).await.unwrap();
    assert_eq!(cut_off.holder(&player, expert()).await, Ok(other.node));

    let another_game = Progress { lease: old, ..progress(GameId(2), 0, 9) };
    for stale in [with(old, 9), with(Lease::Unclaimed(Timestamp::now()), 9), another_game] {
        assert_eq!(cut_off.save(&player, stale).await, Err(Error::Superseded));
    }
    assert_eq!(cut_off.discard(&player, with(old, 0).save).await, Err(Error::Superseded));
    assert_eq!(saved(&cut_off, &player).await, log(4));
    assert_eq!(cut_off.save(&player, with(old, 9)).await, Err(Error::Superseded));
}

async fn a_game_begun_in_an_outage_claims_its_level_unless_that_was_opened_since(store: Store) {
    let [cut_off, other] = [(); 2].map(|()| other_node(&store));
    let player = keyed("a");
    let begun = |seconds| {
        let lease = Lease::Unclaimed(Timestamp::now() + SignedDuration::from_secs(seconds));
        Progress { lease, ..progress(GameId(1), 0, 3) }
    };
    let lease = take(&other, &player).await;
    assert_eq!(cut_off.save(&player, begun(-1)).await, Err(Error::Superseded));
    cut_off.save(&player, begun(1)).await.unwrap();
    assert_eq!(
        other.save(&player, Progress { lease, ..progress(GameId(2), 0, 1) }).await,
        Err(Error::Superseded)
    );
}

async fn a_guest_who_only_looks_leaves_no_claim(store: Store) {
    let node = other_node(&store);
    let guest = Player::draft(None, None);
    let lease = node.take(&guest, expert()).await.unwrap().lease;
    assert_eq!(node.holder(&guest, expert()).await, Ok(NodeId::ALONE));
    for game in [1, 2] {
        node.save(&guest, Progress { lease, ..progress(GameId(game), 0, 1) }).await.unwrap();
    }
    assert_eq!(node.holder(&guest, expert()).await, Ok(node.node));
}

async fn a_late_result_counts_once_unless_its_game_has_gone_on_elsewhere(store: Store) {
    let [cut_off, other] = [(); 2].map(|()| other_node(&store));
    let player = keyed("a");
    let overtaken = win(10);
    let merely_opened = win(20);
    let with = |game: &Finished, lease, to| Progress { lease, ..progress(game.id, 0, to) };
    other.save(&player, with(&overtaken, take(&other, &player).await, 5)).await.unwrap();
    let diverged = [log(4), log(3)].concat();
    assert_eq!(cut_off.finish(&player, overtaken, diverged).await, Err(Error::Superseded));

    let lease = take(&other, &player).await;
    other.save(&player, with(&merely_opened, lease, 2)).await.unwrap();
    assert!(cut_off.finish(&player, merely_opened.clone(), log(6)).await.unwrap().is_some());
    assert_eq!(other.save(&player, with(&merely_opened, lease, 3)).await, Err(Error::Superseded));
    let again = Finished { id: merely_opened.id, ..win(5) };
    assert_eq!(other.finish(&player, again, log(6)).await, Err(Error::Superseded));
    assert_eq!(times(&store, Period::All, Category::Unbroken).await, [20]);
    assert_eq!(profile(&store, &player).await.overall.games, 1);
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

async fn writes_at_the_same_moment_lose_no_rank_and_share_no_name(store: Store) {
    let players: Vec<Player> = (0..60).map(|i| keyed(&i.to_string())).collect();
    let wins: Vec<Finished> = (0..60).map(|i| win(100 + i)).collect();
    let finishes = players
        .iter()
        .zip(wins)
        .map(|(player, game)| other_node(&store).finish(player, game, log(1)));
    assert!(join_all(finishes).await.iter().all(Result::is_ok));
    for (rank, player) in (1..).zip(&players) {
        assert_eq!(
            page(&store, Period::Week, Category::All, player).await.own.unwrap().rank.unwrap(),
            rank
        );
    }
    let renamed =
        join_all(players.iter().map(|player| store.rename(player, "mika".parse().unwrap()))).await;
    let refused = renamed.iter().filter(|result| matches!(result, Err(Error::Refused(_)))).count();
    assert_eq!((renamed.iter().flatten().count(), refused), (1, 59));
}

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
