//! Real SSH clients against the arcade and its baselines, each in a process of its own on loopback.
//!
//! `cargo bench --bench load [-- MODE] [COUNT]`. It reads /proc, so it needs Linux. `PROGRAM` names
//! another build of the arcade to measure.
//!
//! | mode | measures |
//! | --- | --- |
//! | none | all baselines and the arcade, with a tenth of the players and with all |
//! | `compare`; `arcade` | the ticking floor and the arcade; the arcade alone |
//! | `turns` | the ticking floor and the arcade by turns, which evens out the machine's changes of speed |
//! | `mixed` | a crowd at every cabinet |
//! | `blocks`, `endless`, `fair`, `web`, `watchers`, `hostile`, `churn` | that case |
//! | `cluster`, `races`, `world`; `nodes` | two nodes on Debian's PostgreSQL; four |

mod baselines;
mod blocks;
mod cluster;
mod compare;
mod endless;
mod fair;
#[path = "../../tests/e2e/support/http.rs"]
mod http;
#[path = "../../tests/e2e/support/minefield.rs"]
mod minefield;
mod mixed;
mod player;
#[path = "../../tests/e2e/support/postgres.rs"]
mod postgres;
#[path = "../../tests/e2e/support/stacker.rs"]
mod stacker;
mod subject;
mod turns;
mod web;

use std::time::{Duration, Instant};

use futures_util::{StreamExt, future::join_all, stream};
use player::Player;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use subject::{Kind, Subject};
use tokio::{net::TcpStream, time::sleep};

const PHASE: Duration = Duration::from_secs(20);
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
        Some("arcade") => compare::measure(&[Kind::Arcade], players).await,
        Some("compare") => compare::measure(&[Kind::Ticking, Kind::Arcade], players).await,
        Some("turns") => turns::measure(players).await,
        Some("mixed") => mixed::measure(count.unwrap_or(5000).min(10_000)).await,
        Some("nodes") => cluster::measure_four_nodes(players).await,
        Some("races") => cluster::measure_races(count.unwrap_or(100).min(500)).await,
        Some("world") => endless::measure_across_nodes(count.unwrap_or(200).min(2000)).await,
        Some("cluster") => cluster::measure(count.unwrap_or(1000).min(10_000)).await,
        Some("blocks") => blocks::measure(count.unwrap_or(1000).min(5000)).await,
        Some("endless") => endless::measure(count.unwrap_or(1000).min(2000)).await,
        Some("fair") => fair::measure().await,
        Some("web") => web::measure().await,
        Some("hostile") => hostile().await,
        Some("watchers") => watchers().await,
        Some("churn") => churn(count.unwrap_or(100_000).min(1_000_000)).await,
        _ => compare::measure_all(players).await,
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

async fn play(players: &mut Vec<Player>, keys_a_second: f64) -> (Vec<Duration>, usize) {
    play_for(PHASE, players, keys_a_second).await
}

/// Each presses keys at this rate. Returns the latencies, sorted, and the keys unanswered.
async fn play_for(
    length: Duration,
    players: &mut Vec<Player>,
    keys_a_second: f64,
) -> (Vec<Duration>, usize) {
    let start = Instant::now();
    let count = players.len();
    let gap = Duration::from_secs_f64(1.0 / keys_a_second);
    let turns = players.drain(..).enumerate().map(|(index, mut player)| {
        tokio::spawn(async move {
            let mut due = start + gap.mul_f64(index as f64 / count as f64);
            let mut latencies = Vec::new();
            while due < start + length {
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
