//! Two nodes on one PostgreSQL: the delay of a move between them, and the database's load.

use std::time::{Duration, Instant};

use tokio::time::sleep;

use crate::{
    STANDARD, crowd, play,
    player::Player,
    postgres::Postgres,
    spread,
    subject::{Kind, Subject, cpu_of},
};

const SAMPLES: usize = 300;

pub async fn measure(players: usize) {
    let postgres = Postgres::start();
    let nodes = [(); 2].map(|()| Subject::with(Kind::Arcade, &[("ARCADE_STORE", &postgres.url())]));
    delays(&postgres, &nodes).await;
    load(&postgres, &nodes, players).await;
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

async fn load(postgres: &Postgres, nodes: &[Subject; 2], count: usize) {
    let before = totals(postgres);
    let start = Instant::now();
    let mut players = crowd(&nodes[0], 10..10 + count / 2, STANDARD, "expert").await;
    players.extend(crowd(&nodes[1], 10 + count / 2..10 + count, STANDARD, "expert").await);
    let rate = count as f64 / start.elapsed().as_secs_f64();
    let cpu = totals(postgres)[0] - before[0];
    println!(
        "{count} players: {rate:.0} logins a second, each {:.2} ms of the database's CPU",
        1e3 * cpu / count as f64
    );
    for player in &mut players {
        player.begin().await;
    }
    // One key in five is a move, and a game is saved a second after its first unsaved move.
    for (pace, keys_a_second) in
        [("no moves", 0.0), ("a move every ten seconds", 0.5), ("a move every second", 5.0)]
    {
        sleep(Duration::from_secs(3)).await;
        let before = totals(postgres);
        let start = Instant::now();
        let latency = match keys_a_second {
            0.0 => (sleep(crate::PHASE).await, String::new()).1,
            _ => spread(&play(&mut players, keys_a_second).await),
        };
        let seconds = start.elapsed().as_secs_f64();
        let after = totals(postgres);
        let [cpu, commits, log] = [0, 1, 2].map(|index| (after[index] - before[index]) / seconds);
        println!(
            "  {pace}: {:.1}% of a core, {commits:.0} commits and {:.0} KB of log a second; {latency}",
            100.0 * cpu,
            log / 1e3
        );
    }
}
