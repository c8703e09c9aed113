//! What the store's tests share. Each test in an `on_both!` runs on sled and on PostgreSQL.

use std::{sync::Arc, time::Duration};

use futures_util::future::{join_all, try_join_all};
use jiff::{SignedDuration, Timestamp};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::{job::Queue, *};
use crate::{
    cabinet::{Daily, Entry, LeaderboardId, LevelId, Measure, Move, Outcome, Status, Summary},
    config::{Config, StoreKind},
    games::catalogue,
    leaderboards::{Category, Ladder, Page, Period, Scope},
    players::{Code, KeyPrint, Player, Profile},
    referee::{Finished, GameId, Marks, Save},
    testing::postgres::Postgres,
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
                let postgres = super::Postgres::start();
                super::$test(super::node_on(&postgres).await).await;
            }
        )*}
    };
}

mod accounts;
mod batches;
mod friends;
mod journal;
mod leaderboards;
mod leases;
mod logbooks;
mod records;
mod rooms;
mod saves;
mod sled_only;
mod world;

/// A store with connections of its own.
async fn node_on(postgres: &Postgres) -> Store {
    let store = StoreKind::Postgres(postgres.url().parse().unwrap());
    let store = Store::open(&Config { store, ..Config::default() }).await.unwrap();
    Store { node: NodeId::ALONE, ..store }
}

/// The log of their save of Expert.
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

async fn backup_of(store: &Store) -> Vec<u8> {
    rest_of(Backup::on_request(store, b"key").await.unwrap()).await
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

/// A win at Expert. Each one ends later than the one before.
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

/// A save of Expert, with the moves `from..to` of `log`.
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

/// The same store, as another node has it.
fn other_node(store: &Store) -> Store {
    Store { node: NodeId::random(), ..store.clone() }
}
