use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use rustix::process::{Resource, Rlimit, Signal, prlimit};
use serde_json::Value;
use tokio::time::{sleep, timeout};

use crate::support::{Board, INSTANT_WIN, Server, Terminal, eventually, key, run};

#[tokio::test]
async fn under_a_limit_on_file_size_play_goes_on_and_saving_resumes() {
    let server = Server::with(&[("HTTP", "127.0.0.1:0")]);
    let player = key(1);
    let allow_files_of = |current| {
        prlimit(Some(server.pid()), Resource::Fsize, Rlimit { current, maximum: None }).unwrap()
    };
    let mut winner = server.visit(&player, INSTANT_WIN).await;
    let mut saver = server.visit(&player, "expert").await;
    server.ask(&player, "name mika").await;
    allow_files_of(Some(0));
    winner.press(" ", "not saved yet").await;
    saver.press("f", "NOT BEING SAVED").await;
    saver.press("lf", "Moves      2").await;
    server.visit(&key(2), "beginner").await.press("f", "Moves      1").await;
    server.health().await.fails(1, "cannot write");
    assert_eq!(server.get("Score page", "/healthz").await.0, 503);

    allow_files_of(None);
    winner.see("i figures").await;
    saver.lose_sight_of("NOT BEING SAVED").await;
    assert_eq!(server.ask(&player, "me --json").await.json()["wins"], 1);
    server.visit(&player, "expert").await.see("Moves      2").await;
    eventually("health", async || server.health().await.status == Some(0)).await;
}

#[tokio::test]
async fn kill_9_loses_no_move_of_a_crowd_whose_saves_are_in_the_journal() {
    const PLAYERS: u64 = 60;
    const MOVES: usize = 4;
    let unlimited = ["LIMITS__SESSIONS_PER_IP", "LIMITS__CONNECTS_PER_MINUTE_PER_IP"];
    let mut server = Server::with(&unlimited.map(|limit| (limit, "0")));
    let mut terminals = Vec::new();
    for number in 0..PLAYERS {
        terminals.push(server.visit(&key(number), "expert").await);
    }
    for moves in 1..=MOVES {
        for terminal in &mut terminals {
            terminal.press("f", &format!("Moves{moves:7}")).await;
        }
        sleep(Duration::from_secs(1)).await;
    }
    // A save is at most two seconds old.
    sleep(Duration::from_secs(1)).await;
    server.restart(Signal::KILL).await;
    server.logs("taken from the journal").await;
    for number in 0..PLAYERS {
        server.visit(&key(number), "expert").await.see(&format!("Moves{MOVES:7}")).await;
    }
}

/// Each ranks on Beginner's leaderboards. `seen` counts those whose rank was shown.
async fn keep_winning(terminal: &mut Terminal, seen: &mut u64) {
    loop {
        Board::find(terminal, Board::BEGINNER).await.win(terminal).await;
        terminal.see("Rank").await;
        *seen += 1;
        terminal.press("r", "This game").await;
    }
}

/// The same for Surveys, which end far sooner.
async fn keep_surveying(terminal: &mut Terminal, seen: &mut u64) {
    loop {
        terminal.send(" ").await;
        terminal.press("4", "Rank").await;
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

/// A new player in each round, so that their results change the leaderboard.
struct Ranker {
    number: u64,
    board: &'static str,
    seen: u64,
}

impl Ranker {
    async fn arrive(server: &Server, number: u64) -> (Self, Terminal) {
        let board = if number.is_multiple_of(2) { "beginner-ng" } else { "survey-beginner-5" };
        server.ask(&key(number), &format!("name player{number}")).await;
        (Self { number, board, seen: 0 }, server.visit(&key(number), board).await)
    }

    async fn play(&mut self, terminal: &mut Terminal) {
        match self.board {
            "beginner-ng" => keep_winning(terminal, &mut self.seen).await,
            _ => keep_surveying(terminal, &mut self.seen).await,
        }
    }

    /// Their history, tally and leaderboard all have each result that they saw, once.
    async fn check(&self, server: &Server) {
        let player = key(self.number);
        let export = server.ask(&player, "export").await.json();
        let games = export["games"].as_array().unwrap();
        assert!((self.seen..=self.seen + 1).contains(&(games.len() as u64)));
        assert_eq!(export["profile"]["games"], games.len());

        let order = |game: &Value| match game["score"].as_i64() {
            Some(score) => -score,
            None => game["time_ms"].as_i64().unwrap(),
        };
        let scores = format!("scores {} --json --limit", self.board);
        let listed = server.ask(&player, &format!("{scores} 1000")).await.json()["own"].take();
        assert_eq!(listed.is_object().then(|| order(&listed)), games.iter().map(order).min());
        // Beyond the rows that are asked for, a rank comes from the leaderboard's counts.
        let counted = server.ask(&player, &format!("{scores} 1")).await.json()["own"].take();
        assert_eq!(counted, listed);
    }
}

/// Flags for ever in one game, which is resumed in each round.
#[derive(Default)]
struct Saver {
    saved: usize,
    /// When each move since was seen.
    made_at: Vec<Instant>,
}

#[tokio::test]
#[ignore = "takes two seconds for each of KILL_ROUNDS, 20 unless set"]
async fn kill_9_in_the_midst_of_play_loses_and_doubles_nothing() {
    const PAIRS: u64 = 4;
    let rounds: u64 = std::env::var("KILL_ROUNDS").map_or(20, |rounds| rounds.parse().unwrap());
    let mut server = Server::start();
    let mut rng = ChaCha8Rng::seed_from_u64(9);
    let mut savers: Vec<Saver> = (0..PAIRS).map(|_| Saver::default()).collect();
    let mut results = 0;
    let mut killed_at = Instant::now();
    let mut oldest_lost = Duration::ZERO;
    for round in 1..=rounds {
        let mut pairs = Vec::new();
        for (number, saver) in (0..).zip(&mut savers) {
            let mut terminal = server.visit(&key(number), "expert").await;
            let moves: usize = terminal.word_after("Moves").await.parse().unwrap();
            let kept = moves.checked_sub(saver.saved).expect("a save went backwards");
            if let Some(&first_lost) = saver.made_at.get(kept) {
                oldest_lost = oldest_lost.max(killed_at - first_lost);
            }
            *saver = Saver { saved: moves, made_at: Vec::new() };
            terminal.send(if moves > 0 { "p" } else { "l" }).await;
            pairs.push((Ranker::arrive(&server, PAIRS * round + number).await, saver, terminal));
        }
        let play = pairs.iter_mut().map(async |((ranker, ranking), saver, saving)| {
            tokio::join!(
                ranker.play(ranking),
                keep_flagging(saving, saver.saved, &mut saver.made_at)
            )
        });
        let until_the_kill = Duration::from_millis(rng.random_range(100..2600));
        timeout(until_the_kill, futures_util::future::join_all(play)).await.ok();
        killed_at = Instant::now();
        server.restart(Signal::KILL).await;
        for ((ranker, _), ..) in &pairs {
            ranker.check(&server).await;
            results += ranker.seen;
        }
    }
    server.stop(Signal::KILL).await;
    assert_eq!(run(server.command().args(["verify", "--json"]), b"").json()["ok"], true);
    println!(
        "{rounds} rounds, {results} ranked results; the oldest move lost was made {oldest_lost:.2?} before its kill"
    );
    assert!(results >= rounds && oldest_lost <= Duration::from_secs(2));
}
