use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use rustix::process::{Resource, Rlimit, Signal, prlimit};
use tokio::time::{sleep, timeout};

use crate::support::{Server, Terminal, eventually, key};

/// Won by its first move.
const INSTANT_WIN: &str = "custom 3x3/8";

#[tokio::test]
async fn with_a_full_disk_play_goes_on_and_saving_resumes() {
    let (server, player) = (Server::with(&[("HTTP", "127.0.0.1:0")]), key(1));
    let allow_files_of = |current| {
        prlimit(Some(server.pid()), Resource::Fsize, Rlimit { current, maximum: None }).unwrap()
    };
    let (mut winner, mut saver) =
        (server.visit(&player, INSTANT_WIN).await, server.visit(&player, "expert").await);
    server.ask(&player, "name mika").await;
    allow_files_of(Some(0));
    winner.press(" ", "not saved yet").await;
    saver.press("f", "NOT BEING SAVED").await;
    saver.press("lf", "Moves      2").await;
    server.visit(&key(2), "beginner").await.press("f", "Moves      1").await;
    server.health().await.fails(1, "cannot write");
    assert_eq!(server.get("Score page", "/healthz").await.0, 503);

    allow_files_of(None);
    winner.see("3BV").await;
    saver
        .until("saving again", |terminal| terminal.find("NOT BEING SAVED").is_none().then_some(()))
        .await;
    assert_eq!(server.ask(&player, "me --json").await.json()["wins"], 1);
    server.visit(&player, "expert").await.see("Moves      2").await;
    eventually("health", async || server.health().await.status == Some(0)).await;
}

async fn keep_winning(terminal: &mut Terminal, seen: &mut u64) {
    loop {
        terminal.press(" ", "3BV").await;
        *seen += 1;
        terminal.press("r", "This game").await;
    }
}

async fn keep_flagging(terminal: &mut Terminal, before: usize, made_at: &mut Vec<Instant>) {
    loop {
        terminal.press("f", &format!("Moves{:7}", before + made_at.len() + 1)).await;
        made_at.push(Instant::now());
        sleep(Duration::from_millis(20)).await;
    }
}

#[tokio::test]
#[ignore = "takes a second and a half for each of KILL_ROUNDS, 20 unless set"]
async fn kill_9_in_the_midst_of_play_loses_and_doubles_nothing() {
    const PAIRS: u64 = 4;
    let rounds = std::env::var("KILL_ROUNDS").map_or(20, |rounds| rounds.parse().unwrap());
    let (mut server, mut rng) = (Server::start(), ChaCha8Rng::seed_from_u64(9));
    // For each pair of players: wins seen, moves saved, and when each move since was seen.
    let mut pairs = vec![(0, 0, Vec::<Instant>::new()); PAIRS as usize];
    let (mut killed_at, mut oldest_lost) = (Instant::now(), Duration::ZERO);
    for _ in 0..=rounds {
        let mut terminals = Vec::new();
        for (number, (seen, saved, made_at)) in (0..).zip(&mut pairs) {
            let stored =
                server.ask(&key(number), "me --json").await.json()["wins"].as_u64().unwrap();
            assert!((*seen..=*seen + 1).contains(&stored), "{stored} wins stored, and {seen} seen");
            let mut saver = server.visit(&key(PAIRS + number), "expert").await;
            let moves: usize = saver.word_after("Moves").await.parse().unwrap();
            let first_lost = made_at.get(moves.checked_sub(*saved).expect("a save went backwards"));
            oldest_lost = oldest_lost.max(first_lost.map_or(Duration::ZERO, |&at| killed_at - at));
            (*seen, *saved, *made_at) = (stored, moves, Vec::new());
            saver.send(if moves > 0 { "p" } else { "l" }).await;
            terminals.push((server.visit(&key(number), INSTANT_WIN).await, saver));
        }
        let play = terminals.iter_mut().zip(&mut pairs).map(
            async |((winner, saver), (seen, saved, made_at))| {
                tokio::join!(keep_winning(winner, seen), keep_flagging(saver, *saved, made_at))
            },
        );
        timeout(
            Duration::from_millis(rng.random_range(100..2600)),
            futures_util::future::join_all(play),
        )
        .await
        .ok();
        killed_at = Instant::now();
        server.restart(Signal::KILL).await;
    }
    let wins: u64 = pairs.iter().map(|pair| pair.0).sum();
    println!(
        "{rounds} rounds, {wins} wins; the oldest move lost was made {oldest_lost:.2?} before its kill"
    );
    assert!(oldest_lost <= Duration::from_secs(2));
}
