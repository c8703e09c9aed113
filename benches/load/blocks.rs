//! Players of Blocks at five keys a second. All play the daily, with the keys that one scout has found
//! for its pieces, so that they clear lines as people do without having to read their screens.

use std::{
    sync::atomic::Ordering::Relaxed,
    time::{Duration, Instant},
};

use futures_util::future::join_all;
use tokio::time::{sleep, sleep_until, timeout};

use crate::{
    STANDARD, crowd,
    player::{BYTES_RECEIVED, Player, blank_screen},
    spread,
    stacker::Stacker,
    subject::{Kind, Subject},
};

const GAP: Duration = Duration::from_millis(200);
const KEYS: usize = 200;
/// They start within this time, so that they do not all clear a line at once.
const STAGGER: Duration = Duration::from_secs(3);

pub async fn measure(count: usize) {
    let arcade = Subject::start(Kind::Arcade);
    let keys = timeout(Duration::from_secs(60), scout(&arcade, count)).await.unwrap();
    for subject in [Subject::start(Kind::Floor), arcade] {
        let memory = subject.memory_kib();
        let players = crowd(&subject, 0..count, STANDARD, "daily blocks").await;
        sleep(Duration::from_secs(3)).await;
        let cpu = subject.cpu();
        let bytes = BYTES_RECEIVED.load(Relaxed);
        let start = Instant::now();
        let games = players.into_iter().enumerate().map(|(index, player)| {
            let first_key = start + STAGGER.mul_f64(index as f64 / count as f64);
            tokio::spawn(play(player, keys.clone(), first_key))
        });
        let results = join_all(games).await.into_iter().map(Result::unwrap);
        let (_players, latencies): (Vec<Player>, Vec<Vec<Option<Duration>>>) = results.unzip();
        let bytes = (BYTES_RECEIVED.load(Relaxed) - bytes) / count;
        let mut answered: Vec<Duration> = latencies.into_iter().flatten().flatten().collect();
        answered.sort();
        let dropped = count * KEYS - answered.len();
        println!("{:?}, {count} players", subject.kind);
        println!("  {}", spread(&(answered, dropped)));
        println!(
            "  {:.0} bytes a second for each",
            bytes as f64 / (GAP * KEYS as u32).as_secs_f64()
        );
        println!("  CPU a key: {:.0?}", (subject.cpu() - cpu) / (count * KEYS) as u32);
        println!("  {} KiB a player", (subject.memory_kib() - memory) / count);
    }
}

async fn scout(arcade: &Subject, number: usize) -> Vec<&'static str> {
    let screen = blank_screen();
    let command = "daily blocks --theme ascii";
    let mut player = Player::with_screen(arcade.port, number, command, screen.clone()).await;
    let mut stacker = Stacker::default();
    let mut keys = Vec::new();
    while keys.len() < KEYS {
        sleep(Duration::from_millis(10)).await;
        let lines: Vec<String> = screen.lock().unwrap().screen().rows(0, 80).collect();
        if let Some(piece) = stacker.piece_on(&lines) {
            let own = stacker.place(piece);
            player.send(own.concat().as_bytes()).await;
            keys.extend(own);
        }
    }
    keys.truncate(KEYS);
    let pieces = keys.iter().filter(|&&key| key == " ").count();
    println!("{KEYS} keys place {pieces} pieces, and clear about {} lines", stacker.lines);
    player.leave().await;
    keys
}

async fn play(
    mut player: Player,
    keys: Vec<&str>,
    first_key: Instant,
) -> (Player, Vec<Option<Duration>>) {
    let mut latencies = Vec::new();
    for (number, key) in (0..).zip(keys) {
        sleep_until((first_key + GAP * number).into()).await;
        latencies.push(player.time(key.as_bytes()).await);
    }
    (player, latencies)
}
