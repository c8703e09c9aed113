//! How costs grow with the store and with a game, each beside its smaller self.
//!
//! `cargo bench --bench growth [-- [postgres] RESULTS]`

// The crate exports nothing but its entry point, so these modules are compiled in here.
#![allow(dead_code, unused_imports)]
#[path = "../src"]
mod source {
    pub mod cabinet;
    pub mod config;
    pub mod database;
    pub mod friends;
    pub mod games;
    pub mod leaderboards;
    pub mod matches;
    pub mod players;
    pub mod referee;
    pub mod sound;
    pub mod store;
    pub mod support;
    pub mod term;
    pub mod testing;
    pub mod ui;
}

use std::time::{Duration, Instant};

use cabinet::{Entry, LevelId, Move, Outcome, Status, Summary};
use config::{Config, StoreKind};
use friends::{Circle, CircleChange};
use futures_util::future::join_all;
use games::{
    catalogue,
    minesweeper::rules::{Cell, Turn},
};
use leaderboards::{Ladder, Scope};
use players::Player;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use referee::{Finished, GameId, Play};
use source::*;
use store::{Progress, Store};

const RESULTS_A_PLAYER: usize = 20;

#[tokio::main]
async fn main() {
    let most = std::env::args().find_map(|argument| argument.parse().ok());
    if std::env::args().any(|argument| argument == "postgres") {
        let postgres = testing::postgres::Postgres::start();
        let store = StoreKind::Postgres(postgres.url().parse().unwrap());
        let bytes =
            || postgres.sql("SELECT pg_total_relation_size('arcade_records')").parse().unwrap();
        return results(&Config { store, ..Config::default() }, most.unwrap_or(20_000), bytes)
            .await;
    }
    moves();
    saving().await;
    let folder = tempfile::tempdir().unwrap();
    let bytes = || std::fs::metadata(folder.path().join("sled/db")).unwrap().len();
    results(
        &Config { data_dir: folder.path().into(), ..Config::default() },
        most.unwrap_or(1_000_000),
        bytes,
    )
    .await;
}

async fn median<T>(mut work: impl AsyncFnMut(usize) -> T) -> Duration {
    let mut timings = Vec::new();
    for index in 0..101 {
        let start = Instant::now();
        work(index).await;
        timings.push(start.elapsed());
    }
    timings.sort();
    timings[50]
}

fn play(level: &str) -> Play {
    Play::new(catalogue::level(&LevelId(level.into())).unwrap())
}

fn mark(play: &mut Play) {
    let turn = if play.log().len().is_multiple_of(2) {
        Turn::Flag(Cell(0))
    } else {
        Turn::Unmark(Cell(0))
    };
    play.play(cabinet::Actor::PLAYER, Move::of(&turn), Instant::now()).unwrap();
}

fn moves() {
    for level in ["beginner", "custom 100x100/2000"] {
        let mut play = play(level);
        let start = Instant::now();
        (0..100_000).for_each(|_| mark(&mut play));
        println!("a flag on {level}: {:.0?}", start.elapsed() / 100_000);
    }
}

async fn saving() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::in_folder(folder.path()).unwrap();
    let player = Player::draft(None, None);
    let mut play = play("expert");
    let mut save = async |moves: usize| {
        let from = play.log().len();
        (0..moves).for_each(|_| mark(&mut play));
        let save = play.save(Instant::now());
        let entries = play.log()[from..].to_vec();
        let saved = store.save(
            &player,
            Progress { save, from, entries, is_open: true, lease: store::Lease::Held(0) },
        );
        // A save by itself would wait for others to share its flush.
        store.flush().await.and(saved.await).unwrap();
    };
    let early = median(async |_| save(5).await).await;
    save(100_000).await;
    println!(
        "saving five moves: {early:.0?} at first, {:.0?} after 100,000",
        median(async |_| save(5).await).await
    );
}

async fn results(config: &Config, most: usize, bytes: impl Fn() -> u64) {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let expert = play("expert");
    let template = expert.finish(Instant::now(), 0);
    let ladder = Ladder::records(&expert.level.leaderboards[0]);
    let mut win = |store: &Store, player: &Player| {
        let mut summary = Summary::new(
            Status::Over(Outcome::Won),
            Duration::from_millis(rng.random_range(40_000..400_000)),
            200,
        );
        // One win in ten has no flags.
        let flags = f64::from(rng.random_range(0..10));
        let pace = 170.0 / summary.time.as_secs_f64();
        let figures = [("flags", flags), ("bbbv_per_second", pace), ("efficiency", rng.random())];
        summary.figures = figures.map(|(name, value)| (name.into(), value)).into();
        let log = vec![Entry::unsigned(Duration::ZERO, Move::of(&Turn::Hint))];
        store.finish(player, Finished { id: GameId::random(), summary, ..template.clone() }, log)
    };
    let mut store = Store::open(config).await.unwrap();
    let mut players = Vec::new();
    for size in [most / 10, most] {
        let filling = Instant::now();
        let before = players.len() * RESULTS_A_PLAYER;
        while players.len() * RESULTS_A_PLAYER < size {
            let newcomers: Vec<Player> = (0..50).map(|_| Player::draft(None, None)).collect();
            let games =
                newcomers.iter().flat_map(|player| std::iter::repeat_n(player, RESULTS_A_PLAYER));
            assert!(
                join_all(games.map(|player| win(&store, player))).await.iter().all(Result::is_ok)
            );
            players.extend(newcomers);
        }
        let rate = (size - before) as f64 / filling.elapsed().as_secs_f64();
        // sled reads what was written since it was last opened, so the second start is the quicker.
        let mut starts = [Duration::ZERO; 2];
        for opening in &mut starts {
            drop(store);
            let start = Instant::now();
            store = Store::open(config).await.unwrap();
            *opening = start.elapsed();
        }
        let anyone = |index: usize| &players[index * 7919 % players.len()];
        let top = median(async |_| store.scores(ladder.clone(), 10, None).await.unwrap()).await;
        let rank = median(async |index| {
            store.scores(ladder.clone(), 0, Some(anyone(index).id)).await.unwrap()
        })
        .await;
        let record = median(async |index| win(&store, anyone(index)).await.unwrap()).await;
        let megabytes = bytes() >> 20;
        println!(
            "{size} results at {rate:.0} a second, {megabytes} MiB: first and second start {starts:.2?}, top ten {top:.0?}, own rank {rank:.0?}, recording {record:.1?}"
        );
    }
    among_friends(&store, &players, ladder).await;
}

/// What a visit reads for a player who follows nobody, and for one who follows all that they can.
async fn among_friends(store: &Store, players: &[Player], ladder: Ladder) {
    let ladder = Ladder { scope: Scope::Friends, ..ladder };
    let own = &players[0];
    for count in [0, Circle::MOST_FOLLOWED] {
        for other in &players[1..=count] {
            let name = store.arrive(other).await.unwrap().name;
            store.change_circle(own, name, CircleChange::Follow).await.unwrap();
        }
        let mailbox = median(async |_| store.mailbox(own).await.unwrap()).await;
        let day = median(async |_| store.friends_day(own, catalogue::today()).await.unwrap()).await;
        let top =
            median(async |_| store.scores(ladder.clone(), 10, Some(own.id)).await.unwrap()).await;
        println!(
            "following {count}: mailbox {mailbox:.1?}, their day {day:.1?}, their top ten {top:.1?}"
        );
    }
}
