//! Real SSH clients against the arcade and its baselines, each in a process of its own on loopback.
//!
//! `cargo bench --bench load [-- PLAYERS]` compares them, with a tenth of the players and with all; `-- arcade`, `-- hostile`,
//! `-- fair`, `-- web`, `-- watchers` and `-- churn [VISITS]` measure the arcade alone. `-- cluster [PLAYERS]`
//! measures two nodes, and needs Debian's PostgreSQL. `-- blocks [PLAYERS]` measures Blocks beside the
//! floor, and `-- endless [PLAYERS]` the endless minefield at two sizes. It reads /proc, so it needs Linux.
//! `PROGRAM` names another build of the arcade to measure.

mod baselines;
mod blocks;
mod cluster;
mod endless;
mod fair;
#[path = "../../tests/e2e/support/http.rs"]
mod http;
#[path = "../../tests/e2e/support/minefield.rs"]
mod minefield;
mod player;
#[path = "../../tests/e2e/support/postgres.rs"]
mod postgres;
#[path = "../../tests/e2e/support/stacker.rs"]
mod stacker;
mod subject;
mod web;

use std::{
    sync::atomic::Ordering::Relaxed,
    time::{Duration, Instant},
};

use futures_util::{StreamExt, future::join_all, stream};
use player::{BYTES_RECEIVED, Player};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use subject::{Kind, Subject};
use tokio::{net::TcpStream, time::sleep};

const KEYS_A_SECOND_EACH: f64 = 0.5;
const PHASE: Duration = Duration::from_secs(10);
const STANDARD: (u32, u32) = (80, 24);

#[tokio::main]
async fn main() {
    let files = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files }).unwrap();
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let count = arguments.last().and_then(|word| word.parse::<usize>().ok());
    let players = count.unwrap_or(10_000).min(20_000);
    match arguments.first().map(String::as_str) {
        Some("floor") => baselines::serve(Kind::Floor).await,
        Some("ticking") => baselines::serve(Kind::Ticking).await,
        Some("textbook") => baselines::serve(Kind::Textbook).await,
        Some("arcade") => compare(Kind::Arcade, players).await,
        Some("cluster") => cluster::measure(count.unwrap_or(1000).min(10_000)).await,
        Some("blocks") => blocks::measure(count.unwrap_or(1000).min(5000)).await,
        Some("endless") => endless::measure(count.unwrap_or(1000).min(2000)).await,
        Some("fair") => fair::measure().await,
        Some("web") => web::measure().await,
        Some("hostile") => hostile().await,
        Some("watchers") => watchers().await,
        Some("churn") => churn(count.unwrap_or(100_000).min(1_000_000)).await,
        _ => {
            for (kind, players) in [players / 10, players].into_iter().flat_map(|players| {
                [Kind::Floor, Kind::Ticking, Kind::Textbook, Kind::Arcade]
                    .map(|kind| (kind, players))
            }) {
                compare(kind, players).await;
            }
            let subject = Subject::start(Kind::Arcade);
            let before = subject.memory_kib();
            let large = crowd(&subject, 0..players / 5, (200, 60), "expert").await;
            println!(
                "arcade at 200x60: {} KiB a player",
                (subject.memory_kib() - before) / large.len()
            );
        }
    }
}

async fn crowd(
    subject: &Subject,
    numbers: std::ops::Range<usize>,
    window: (u32, u32),
    command: &'static str,
) -> Vec<Player> {
    let kind = subject.kind;
    let port = subject.port;
    let arrive = |number| tokio::spawn(Player::arrive(kind, port, number, window, command));
    stream::iter(numbers).map(arrive).buffer_unordered(64).map(Result::unwrap).collect().await
}

/// Each presses keys at this rate for a phase. Returns the latencies, sorted, and the keys unanswered.
async fn play(players: &mut Vec<Player>, keys_a_second: f64) -> (Vec<Duration>, usize) {
    let start = Instant::now();
    let count = players.len();
    let gap = Duration::from_secs_f64(1.0 / keys_a_second);
    let turns = players.drain(..).enumerate().map(|(index, mut player)| {
        tokio::spawn(async move {
            let mut due = start + gap.mul_f64(index as f64 / count as f64);
            let mut latencies = Vec::new();
            while due < start + PHASE {
                tokio::time::sleep_until(due.into()).await;
                latencies.push(player.press().await);
                due += gap;
            }
            (player, latencies)
        })
    });
    let mut all = Vec::new();
    for (player, latencies) in
        join_all(turns.collect::<Vec<_>>()).await.into_iter().map(Result::unwrap)
    {
        players.push(player);
        all.extend(latencies);
    }
    let mut answered: Vec<Duration> = all.iter().flatten().copied().collect();
    answered.sort();
    let dropped = all.len() - answered.len();
    (answered, dropped)
}

fn spread((latencies, dropped): &(Vec<Duration>, usize)) -> String {
    let median = latencies[latencies.len() / 2];
    let p99 = latencies[latencies.len() * 99 / 100];
    format!(
        "key to frame median {median:.2?}, p99 {p99:.2?}; {dropped} of {} keys dropped",
        latencies.len() + dropped
    )
}

async fn compare(kind: Kind, count: usize) {
    let subject = Subject::start(kind);
    let memory = subject.memory_kib();
    let start = Instant::now();
    let mut players = crowd(&subject, 0..count, STANDARD, "expert").await;
    println!(
        "{kind:?}, {count} players\n  {:.0} logins a second",
        count as f64 / start.elapsed().as_secs_f64()
    );
    // The share of a core, and the same in words with the wake-ups and bytes.
    let without_keys = async || {
        sleep(Duration::from_secs(3)).await;
        let cpu = subject.cpu();
        let wake_ups = subject.wake_ups();
        let bytes = BYTES_RECEIVED.load(Relaxed);
        sleep(PHASE / 2).await;
        let share = (subject.cpu() - cpu).div_duration_f64(PHASE / 2);
        let wake_ups = subject.wake_ups().saturating_sub(wake_ups);
        let bytes = BYTES_RECEIVED.load(Relaxed) - bytes;
        (
            share,
            format!(
                "{:.1}% of a core, {wake_ups} wake-ups and {bytes} bytes in {:?}",
                100.0 * share,
                PHASE / 2
            ),
        )
    };
    println!("  still screens: {}", without_keys().await.1);
    for (index, player) in players.iter_mut().enumerate() {
        player.begin().await;
        if index % 4 == 0 {
            sleep(Duration::from_millis(1)).await;
        }
    }
    let (ticking, words) = without_keys().await;
    println!("  games begun, no keys: {words}");

    let before = subject.cpu();
    let start = Instant::now();
    let played = play(&mut players, KEYS_A_SECOND_EACH).await;
    let cpu = subject.cpu() - before;
    let keys = played.0.len() as u32;
    let beyond_clocks = cpu.saturating_sub(start.elapsed().mul_f64(ticking));
    println!(
        "  CPU a key: {:.0?} in all, {:.0?} beyond the clocks\n  {}",
        cpu / keys,
        beyond_clocks / keys,
        spread(&played)
    );
    println!("  {} KiB a player", (subject.memory_kib() - memory) / count);
    if kind == Kind::Arcade {
        let start = Instant::now();
        println!("  SIGTERM: {} after {:.1?}", subject.terminate().await, start.elapsed());
    }
}

async fn hostile() {
    let subject = Subject::start(Kind::Arcade);
    let mut players = crowd(&subject, 0..200, STANDARD, "expert").await;
    println!("200 players alone: {}", spread(&play(&mut players, 5.0).await));
    let _silent = join_all((0..200).map(|_| TcpStream::connect(("127.0.0.1", subject.port)))).await;
    let _stalled = join_all((200..400).map(|number| Player::stall(subject.port, number))).await;
    println!("beside 200 stalled and 200 silent: {}", spread(&play(&mut players, 5.0).await));
}

async fn watchers() {
    let subject = Subject::start(Kind::Arcade);
    crowd(&subject, 0..1, STANDARD, "name star").await;
    let mut star = crowd(&subject, 0..1, STANDARD, "expert").await;
    println!("unwatched: {}", spread(&play(&mut star, 10.0).await));
    let _watchers = crowd(&subject, 1..1001, STANDARD, "watch star").await;
    println!("with 1000 watchers: {}", spread(&play(&mut star, 10.0).await));
}

/// A hundred players come, look around and leave, again and again. They make no move, since that
/// would grow the store and its cache, and hide a leak.
async fn churn(visits: usize) {
    let subject = Subject::start(Kind::Arcade);
    for done in (100..=visits).step_by(100) {
        let players = crowd(&subject, 0..100, STANDARD, "expert").await;
        join_all(players.into_iter().map(Player::leave)).await;
        if [visits / 100, visits / 10, visits / 2, visits].contains(&done) {
            sleep(Duration::from_secs(3)).await;
            println!(
                "after {done} visits: {} KiB, {} descriptors, {} tasks",
                subject.memory_kib(),
                subject.descriptors(),
                subject.tasks().await
            );
        }
    }
}
