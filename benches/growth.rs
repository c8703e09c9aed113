//! How costs grow with the store and with a game, each beside its smaller self.
//!
//! `cargo bench --bench growth [-- [postgres] RESULTS]`; `-- boards [RESULTS]` for the results a second
//! that PostgreSQL takes on ten leaderboards.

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

use cabinet::{Entry, LevelId, Measure, Move, Outcome, Status, Summary};
use config::{Config, StoreKind};
use friends::{Circle, CircleChange};
use futures_util::{StreamExt, future::join_all, stream};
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
const LEVELS: [&str; 10] = [
    "expert",
    "intermediate",
    "beginner",
    "sudoku-easy",
    "nonogram-10",
    "freecell",
    "klondike-1",
    "blocks-sprint",
    "2048",
    "snake",
];

#[tokio::main]
async fn main() {
    let most = std::env::args().find_map(|argument| argument.parse().ok());
    if std::env::args().any(|argument| argument == "boards") {
        for (levels, nodes) in [(&LEVELS[..], 1), (&LEVELS, 2), (&LEVELS[..1], 2)] {
            throughput(levels, nodes, most.unwrap_or(30_000)).await;
        }
        return;
    }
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

fn random_win(template: &Finished, rng: &mut ChaCha8Rng) -> Finished {
    let time = Duration::from_millis(rng.random_range(40_000..400_000));
    let mut summary = Summary::new(Status::Over(Outcome::Won), time, 200);
    summary.score = (template.measure == Measure::Score).then(|| rng.random_range(1..20_000));
    // One win in ten has no flags.
    let flags = f64::from(rng.random_range(0..10));
    let pace = 170.0 / time.as_secs_f64();
    let figures = [("flags", flags), ("bbbv_per_second", pace), ("efficiency", rng.random())];
    summary.figures = figures.map(|(name, value)| (name.into(), value)).into();
    Finished { id: GameId::random(), summary, ..template.clone() }
}

fn log_of(moves: usize) -> Vec<Entry> {
    vec![Entry::unsigned(Duration::ZERO, Move::of(&Turn::Hint)); moves]
}

/// So many players at once each finish their games at one level, one after the other.
async fn throughput(levels: &[&str], nodes: usize, results: usize) {
    const PLAYERS_AT_ONCE: usize = 500;
    let postgres = testing::postgres::Postgres::start();
    let store = StoreKind::Postgres(postgres.url().parse().unwrap());
    let config = Config { store, ..Config::default() };
    let stores = join_all((0..nodes).map(|_| Store::open(&config))).await;
    let templates: Vec<Finished> =
        levels.iter().map(|level| play(level).finish(Instant::now(), 0)).collect();
    assert!(templates.iter().all(|template| !template.leaderboards.is_empty()));
    let one_player = async |number: usize| {
        let store = stores[number / levels.len() % nodes].as_ref().unwrap();
        let mut rng = ChaCha8Rng::seed_from_u64(number as u64);
        let player = store.arrive(&Player::draft(None, None)).await.unwrap();
        let mut waits = Vec::new();
        for _ in 0..RESULTS_A_PLAYER {
            let game = random_win(&templates[number % levels.len()], &mut rng);
            let start = Instant::now();
            assert!(store.finish(&player, game, log_of(100)).await.unwrap().is_some());
            waits.push(start.elapsed());
        }
        waits
    };
    let start = Instant::now();
    let players = stream::iter(0..results / RESULTS_A_PLAYER).map(one_player);
    let mut waits: Vec<Duration> = players.buffer_unordered(PLAYERS_AT_ONCE).concat().await;
    let rate = waits.len() as f64 / start.elapsed().as_secs_f64();
    assert_eq!(postgres.sql("SELECT count(*) FROM arcade_games"), waits.len().to_string());
    waits.sort();
    println!(
        "levels {}, nodes {nodes}: {rate:.0} results a second; each waits {:.0?}, p99 {:.0?}",
        levels.len(),
        waits[waits.len() / 2],
        waits[waits.len() * 99 / 100]
    );
}

async fn results(config: &Config, most: usize, bytes: impl Fn() -> u64) {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let expert = play("expert");
    let template = expert.finish(Instant::now(), 0);
    let ladder = Ladder::records(&expert.level.leaderboards[0]);
    let mut win = |store: &Store, player: &Player| {
        store.finish(player, random_win(&template, &mut rng), log_of(1))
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
