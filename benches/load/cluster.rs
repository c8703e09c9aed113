//! Several nodes on one PostgreSQL: the delay of a move between them, and the database's load.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use tokio::time::{sleep, sleep_until};

use crate::{
    STANDARD, crowd, play,
    player::{Player, begin_all, blank_screen},
    postgres::Postgres,
    spread,
    subject::{Kind, Subject, cpu_of},
};

const SAMPLES: usize = 300;
const FIRST_OF_CROWD: usize = 10;
/// Too few to reach the top.
const RACE_KEYS: u32 = 72;
/// A race's own, and a little more.
const COUNTDOWN: Duration = Duration::from_secs(5);

/// With its keys a second. One key in five is a move, and a game is saved a second after its first
/// unsaved move.
type Pace = (&'static str, f64);
const PACES: [Pace; 3] =
    [("no moves", 0.0), ("a move every ten seconds", 0.5), ("a move every second", 5.0)];

fn start_nodes<const COUNT: usize>(postgres: &Postgres) -> [Subject; COUNT] {
    std::array::from_fn(|_| Subject::with(Kind::Arcade, &[("ARCADE_STORE", &postgres.url())]))
}

pub async fn measure(players: usize) {
    let postgres = Postgres::start();
    let nodes = start_nodes(&postgres);
    delays(&postgres, &nodes).await;
    load(&postgres, &nodes, players, &PACES).await;
}

/// Two cores cannot carry so many at the fastest pace.
pub async fn measure_four_nodes(players: usize) {
    let postgres = Postgres::start();
    load(&postgres, &start_nodes::<4>(&postgres), players, &PACES[..2]).await;
}

async fn one(node: &Subject, number: usize, command: &str) -> Player {
    Player::arrive(Kind::Arcade, node.port, number, STANDARD, command).await
}

/// From a flag to the viewer's frame, or to the mover's own.
async fn delay(mover: &mut Player, mut viewer: Option<Player>) -> String {
    let mut delays = Vec::new();
    for _ in 0..SAMPLES {
        sleep(Duration::from_millis(20)).await;
        let sent = Instant::now();
        mover.send(b"f").await;
        delays.extend(viewer.as_mut().unwrap_or(mover).frame_after(sent).await);
    }
    delays.sort();
    let dropped = SAMPLES - delays.len();
    spread(&(delays, dropped))
}

async fn delays(postgres: &Postgres, [near, far]: &[Subject; 2]) {
    one(near, 0, "name star").await;
    let mut star = one(near, 0, "expert").await;
    sleep(Duration::from_secs(1)).await;
    for (place, node) in [("the same node", near), ("the other node", far)] {
        println!(
            "a watcher on {place}: {}",
            delay(&mut star, Some(one(node, 1, "watch star").await)).await
        );
    }
    for (number, place, node) in [(2, "the board's node", near), (4, "the other node", far)] {
        let mut host = one(near, number, "coop").await;
        sleep(Duration::from_secs(1)).await;
        let code =
            postgres.sql("SELECT code FROM arcade_rooms WHERE jsonb_array_length(seated) = 1");
        let mut member = one(node, number + 1, &format!("join {code}")).await;
        host.send(b"\r").await;
        sleep(Duration::from_secs(1)).await;
        println!("a co-op member's own move, on {place}: {}", delay(&mut member, None).await);
    }
}

/// The database's processor time, commits and bytes of write-ahead log so far.
fn totals(postgres: &Postgres) -> [f64; 3] {
    let processes = postgres.sql("SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()");
    let cpu: Duration = processes.lines().map(|process| cpu_of(process.parse().unwrap())).sum();
    let figure = |sql| postgres.sql(sql).parse().unwrap();
    [
        cpu.as_secs_f64(),
        figure("SELECT pg_snapshot_xmax(pg_current_snapshot())"),
        figure("SELECT pg_current_wal_lsn() - '0/0'"),
    ]
}

async fn load(postgres: &Postgres, nodes: &[Subject], count: usize, paces: &[Pace]) {
    let before = totals(postgres);
    let start = Instant::now();
    let mut players = Vec::new();
    let each = count / nodes.len();
    for (index, node) in nodes.iter().enumerate() {
        let first = FIRST_OF_CROWD + index * each;
        players.extend(crowd(node, first..first + each, STANDARD, "expert").await);
    }
    let rate = count as f64 / start.elapsed().as_secs_f64();
    let cpu = totals(postgres)[0] - before[0];
    println!(
        "{count} players: {rate:.0} logins a second, each {:.2} ms of the database's CPU",
        1e3 * cpu / count as f64
    );
    begin_all(&mut players).await;
    let nodes_cpu = || nodes.iter().map(Subject::cpu).sum::<Duration>();
    for &(pace, keys_a_second) in paces {
        sleep(Duration::from_secs(3)).await;
        let before = totals(postgres);
        let nodes_before = nodes_cpu();
        let start = Instant::now();
        if keys_a_second == 0.0 {
            sleep(Duration::from_secs(10)).await;
        } else {
            println!("  {pace}: {}", spread(&play(&mut players, keys_a_second).await));
        }
        let seconds = start.elapsed().as_secs_f64();
        let after = totals(postgres);
        let [cpu, commits, log] = [0, 1, 2].map(|index| (after[index] - before[index]) / seconds);
        println!(
            "  {pace}: the nodes {:.0}% of a core; the database {:.1}%, {commits:.0} commits and {:.0} KB of log a second",
            100.0 * (nodes_cpu() - nodes_before).as_secs_f64() / seconds,
            100.0 * cpu,
            log / 1e3
        );
    }
    let saves = postgres.sql("SELECT count(*) FROM arcade_records WHERE key >= 's' AND key < 't'");
    let memory: usize = nodes.iter().map(Subject::memory_kib).sum();
    println!("  {saves} games are saved; the nodes have {} MiB", memory >> 10);
}

/// Races of two, with the guests on their hosts' node and then on the other.
pub async fn measure_races(count: usize) {
    for (place, guests_node) in [("the race's node", 0), ("the other node", 1)] {
        let postgres = Postgres::start();
        let nodes: [Subject; 2] = start_nodes(&postgres);
        let mut rooms = Vec::new();
        for number in 0..count {
            rooms.push(open_race(&nodes[0], &nodes[guests_node], 2 * number).await);
        }
        let start = Instant::now() + Duration::from_secs(1);
        let races = rooms.into_iter().enumerate().map(|(index, racers)| {
            tokio::spawn(race(racers, start + Duration::from_secs(1) * index as u32 / count as u32))
        });
        sleep(Duration::from_secs(1)).await;
        let races: Vec<_> = races.collect();
        sleep(COUNTDOWN).await;
        let before = totals(&postgres);
        let began = Instant::now();
        let all = join_all(races).await.into_iter().flat_map(Result::unwrap);
        let mut answered: Vec<Duration> = all.flatten().collect();
        let cpu = (totals(&postgres)[0] - before[0]) / began.elapsed().as_secs_f64();
        answered.sort();
        let dropped = count * RACE_KEYS as usize - answered.len();
        println!("{count} races, a guest on {place}: {}", spread(&(answered, dropped)));
        println!("  the database: {:.0}% of a core", 100.0 * cpu);
    }
}

async fn open_race(home: &Subject, away: &Subject, number: usize) -> [Player; 2] {
    let screen = blank_screen();
    let host = Player::with_screen(home.port, number, "race blocks", screen.clone()).await;
    let code = |_: &Instant| {
        let contents = screen.lock().unwrap().screen().contents();
        Some(contents.split_once("Code: ")?.1.get(..5)?.to_owned())
    };
    let shown = *host.frames().wait_for(|at| code(at).is_some()).await.unwrap();
    let join = format!("join {}", code(&shown).unwrap());
    [host, Player::with_screen(away.port, number + 1, &join, blank_screen()).await]
}

/// Gives the guest's times. The two take turns, so that neither's frame is taken for the other's.
async fn race([mut host, mut guest]: [Player; 2], start: Instant) -> Vec<Option<Duration>> {
    const GAP: Duration = Duration::from_millis(200);
    sleep_until(start.into()).await;
    host.send(b"\r").await;
    let mut latencies = Vec::new();
    for turn in 0..RACE_KEYS {
        let key = if turn % 12 == 11 { b" " } else { [b"h", b"l"][turn as usize % 2] };
        sleep_until((start + COUNTDOWN + GAP * turn).into()).await;
        host.send(key).await;
        sleep(GAP / 2).await;
        latencies.push(guest.time(key).await);
    }
    latencies
}
