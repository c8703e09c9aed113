//! What only PostgreSQL has: locks, shared commits, and the tables for SQL.

use std::pin::pin;

use futures_util::{FutureExt, future::join_all};
use sqlx::query_as;

use super::*;
use crate::{
    database::Link,
    store::operations::{RecordGroup, RecordKey},
};

const OLDER_NODE: &str = "INSERT INTO arcade_nodes VALUES (1, now() + '1 hour', '')";

/// A transaction of somebody else's.
async fn outsider(store: &Store) -> Link {
    let mut link = store.database().unwrap().link();
    link.script("SET idle_in_transaction_session_timeout = 0; BEGIN").await.unwrap();
    link
}

async fn enrolled(store: &Store, count: usize) -> Vec<Player> {
    let drafts: Vec<Player> = (0..count).map(|number| keyed(&number.to_string())).collect();
    try_join_all(drafts.iter().map(|draft| store.arrive(draft))).await.unwrap()
}

fn beginners_win(millis: u64) -> Finished {
    let leaderboards = vec![LeaderboardId("beginner".into())];
    Finished { level: LevelId("beginner".into()), leaderboards, ..win(millis) }
}

async fn strangers_are_served(store: &Store, strangers: &[Player]) {
    let visit = async |player| {
        store.save(player, progress(GameId::random(), 0, 3)).await?;
        store.finish(player, beginners_win(5000), log(1)).await?;
        store.profile(player).await
    };
    try_join_all(strangers.iter().map(visit)).await.unwrap();
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_locked_leaderboard_holds_up_only_its_own_results() {
    let postgres = Postgres::start();
    let store = node_on(&postgres).await;
    let players = enrolled(&store, 40).await;
    let mut frozen_node = outsider(&store).await;
    let board = RecordKey::ladders(&LeaderboardId("expert".into()));
    let RecordGroup::Locked(number) = RecordGroup::of(&board) else { panic!() };
    let lock = query_as("SELECT 1 FROM pg_advisory_xact_lock($1)").bind(number);
    frozen_node.execute(lock).await.unwrap();

    let results = players[..20].iter().map(|player| store.finish(player, win(9000), log(1)));
    let mut results = pin!(try_join_all(results));
    strangers_are_served(&store, &players[20..]).await;
    assert!(results.as_mut().now_or_never().is_none());
    assert!(times(&store, Period::All, Category::All).await.is_empty());
    frozen_node.script("COMMIT").await.unwrap();
    assert!(results.await.unwrap().iter().all(Option::is_some));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_row_that_an_outsider_has_locked_holds_up_only_its_player() {
    let postgres = Postgres::start();
    let store = node_on(&postgres).await;
    let players = enrolled(&store, 20).await;
    let mut psql = outsider(&store).await;
    let lock = query_as("SELECT 1 FROM arcade_records WHERE key = $1 FOR UPDATE");
    psql.execute(lock.bind(RecordKey::player(players[0].id).0)).await.unwrap();

    // In one batch with the strangers' saves.
    let mut held = pin!(store.save(&players[0], progress(GameId::random(), 0, 3)));
    strangers_are_served(&store, &players[1..]).await;
    assert!(held.as_mut().now_or_never().is_none());
    assert_eq!(held.await, Err(Error::Unavailable("its records stay locked".into())));
    psql.script("COMMIT").await.unwrap();
    store.save(&players[0], progress(GameId::random(), 0, 3)).await.unwrap();
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn reading_needs_no_lock_that_a_writer_could_hold() {
    let postgres = Postgres::start();
    let store = node_on(&postgres).await;
    let player = &enrolled(&store, 1).await[0];
    let game = win(9000);
    store.finish(player, game.clone(), log(1)).await.unwrap();
    let mut writer = outsider(&store).await;
    writer.script("LOCK TABLE arcade_gate, arcade_records IN EXCLUSIVE MODE").await.unwrap();

    assert_eq!(store.arrive(&keyed("0")).await.unwrap().id, player.id);
    assert_eq!(profile(&store, player).await.overall.wins, 1);
    assert_eq!(times(&store, Period::All, Category::All).await, [9000]);
    assert!(store.recording(game.id).await.unwrap().is_some());
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn many_saves_share_a_commit_and_one_that_is_refused_spoils_none() {
    let postgres = Postgres::start();
    let store = node_on(&postgres).await;
    let players = enrolled(&store, 100).await;
    let has_gap = |number: usize| number == 50;
    let saves = players.iter().enumerate().map(|(number, player)| {
        store.save(player, progress(GameId::random(), has_gap(number).into(), 3))
    });
    for (number, saved) in join_all(saves).await.iter().enumerate() {
        assert_eq!(saved.is_err(), has_gap(number));
    }
    let counts = "SELECT count(*), count(DISTINCT xmin::text) < 10
        FROM arcade_records WHERE key >= 's' AND key < 't'";
    assert_eq!(postgres.sql(counts), "99|t");
}

/// Every player finishes games on every node at once, with results that tie and overtake.
async fn results_on_several_nodes_all_count(postgres: &Postgres, nodes: &[Store]) {
    let players = enrolled(&nodes[0], 30).await;
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let mut finishes = Vec::new();
    for (store, player) in
        nodes.iter().flat_map(|store| players.iter().map(move |one| (store, one)))
    {
        for game in [win, beginners_win] {
            finishes.push(store.finish(player, game(rng.random_range(100..120)), log(1)));
        }
    }
    let count = finishes.len();
    try_join_all(finishes).await.unwrap();
    let mut ranks = Vec::new();
    for player in &players {
        assert_eq!(profile(&nodes[0], player).await.overall.wins as usize, 2 * nodes.len());
        ranks.extend(page(&nodes[0], Period::All, Category::All, player).await.own.unwrap().rank);
    }
    ranks.sort();
    assert_eq!(ranks, (1..=30).collect::<Vec<_>>());
    assert_eq!(postgres.sql("SELECT count(*) FROM arcade_games"), count.to_string());
    let backup = backup_of(&nodes[0]).await;
    assert_eq!(verify_backup(&backup[..]).unwrap().problems(), [""; 0]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn three_nodes_lose_no_result_or_rank() {
    let postgres = Postgres::start();
    let nodes = [node_on(&postgres).await, node_on(&postgres).await, node_on(&postgres).await];
    results_on_several_nodes_all_count(&postgres, &nodes).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn nodes_lose_nothing_while_an_older_one_is_listed() {
    let postgres = Postgres::start();
    let nodes = [node_on(&postgres).await, node_on(&postgres).await];
    postgres.sql(OLDER_NODE);
    results_on_several_nodes_all_count(&postgres, &nodes).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn an_older_node_cannot_write_on_a_stale_reading_or_while_it_is_unlisted() {
    const BEGIN: &str = "BEGIN ISOLATION LEVEL SERIALIZABLE;
        SELECT count(*) FROM arcade_records WHERE key >= 's' AND key < 't'";
    const WRITE: &str = "INSERT INTO arcade_records VALUES ('g', 'x'); COMMIT";
    let postgres = Postgres::start();
    let store = node_on(&postgres).await;
    let player = &enrolled(&store, 1).await[0];
    let mut older = store.database().unwrap().link();
    older.script(BEGIN).await.unwrap();
    let refusal = older.script(WRITE).await.unwrap_err();
    assert!(crate::database::is_collision(&refusal) && refusal.to_string().contains("listed"));
    older.script("ROLLBACK").await.unwrap();

    // Each reads where the other writes: the save looks for its game among the finished ones.
    postgres.sql(OLDER_NODE);
    older.script(BEGIN).await.unwrap();
    store.save(player, progress(GameId::random(), 0, 3)).await.unwrap();
    let refusal = older.script(WRITE).await.unwrap_err();
    assert!(refusal.to_string().contains("read/write dependencies"), "{refusal}");
    older.script("ROLLBACK").await.unwrap();

    // Its lease runs out in the middle of its transaction.
    older.script(BEGIN).await.unwrap();
    postgres.sql("DELETE FROM arcade_nodes");
    assert!(crate::database::is_collision(&older.script(WRITE).await.unwrap_err()));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn an_operation_with_more_groups_than_there_are_locks_is_done_whole() {
    let postgres = Postgres::start();
    let store = node_on(&postgres).await;
    for count in [1000, 20_000] {
        let chunks: Vec<_> =
            (0..count).map(|game| (RecordKey::chunk(GameId(game), 0), vec![1, 0])).collect();
        store.write(Queue::Any, move |txn| txn.import(&chunks)).await.unwrap();
        assert_eq!(postgres.sql("SELECT count(*) FROM arcade_records"), count.to_string());
    }
}

const ALL_ROWS: &str = "SELECT name, arcade_games.id, level, outcome, time_ms, score,
        (extract(epoch FROM ended_at) * 1000)::bigint
    FROM arcade_players FULL JOIN arcade_games ON player = arcade_players.id ORDER BY time_ms, name";

fn row(name: &str, game: &Finished) -> String {
    let Summary { outcome, time, score, .. } = game.summary;
    let score = score.map(|score| score.to_string()).unwrap_or_default();
    let ended_at = game.ended_at.as_millisecond();
    let id = game.public_id();
    format!("{name}|{id}|expert|{}|{}|{score}|{ended_at}", outcome.name(), time.as_millis())
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_tables_for_sql_follow_every_change_to_players_and_games() {
    let postgres = Postgres::start();
    let store = node_on(&postgres).await;
    let mika = store.rename(&keyed("a"), "mika".parse().unwrap()).await.unwrap();
    let noor = store.rename(&keyed("b"), "noor".parse().unwrap()).await.unwrap();
    let mut games = [win(100), win(200), win(300)];
    games[1].summary.score = Some(u32::MAX);
    games[1].summary.outcome = Outcome::Drawn;
    for (player, game) in [&mika, &mika, &noor].into_iter().zip(&games) {
        store.finish(player, game.clone(), log(1)).await.unwrap();
    }
    let shows = |rows: &[(&str, usize)]| {
        let rows: Vec<String> = rows.iter().map(|&(name, game)| row(name, &games[game])).collect();
        assert_eq!(postgres.sql(ALL_ROWS), rows.join("\n"));
    };
    shows(&[("mika", 0), ("mika", 1), ("noor", 2)]);
    store.rename(&noor, "otto".parse().unwrap()).await.unwrap();
    store.remove_game(games[0].id).await.unwrap();
    shows(&[("mika", 1), ("otto", 2)]);
    store.merge(noor.id, &mika).await.unwrap();
    shows(&[("mika", 1), ("mika", 2)]);
    store.delete(&mika).await.unwrap();
    shows(&[]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_backfill_mends_the_tables_and_is_repeated_once_the_older_node_has_gone() {
    let postgres = Postgres::start();
    let store = node_on(&postgres).await;
    let players = enrolled(&store, 600).await;
    let game = Finished { leaderboards: Vec::new(), ..win(100) };
    let finish =
        |player| store.finish(player, Finished { id: GameId::random(), ..game.clone() }, log(1));
    try_join_all(players.iter().chain(&players).map(finish)).await.unwrap();
    let rows = || postgres.sql(&format!("{ALL_ROWS}, 2"));
    let whole = rows();
    let spoil = "DELETE FROM arcade_games WHERE id < '8'; UPDATE arcade_players SET name = 'old';
        UPDATE arcade_games SET player = 'merged' WHERE id > 'c';
        INSERT INTO arcade_players VALUES ('0000000000000000', 'deleted')";

    postgres.sql(&format!("{OLDER_NODE}; {spoil}"));
    let unfinished =
        crate::store::postgres::fill_sql_tables(store.database().unwrap()).await.unwrap();
    assert!(rows() == whole);
    postgres.sql(&format!("{spoil}; DELETE FROM arcade_nodes"));
    unfinished.unwrap().finish().await.unwrap();
    assert!(rows() == whole);
    assert_eq!(postgres.sql("SELECT count(*) FROM arcade_backfill"), "0");
}
