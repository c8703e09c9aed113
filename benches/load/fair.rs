//! One player's waits, alone and beside others who ask for as much as they can.

use std::time::{Duration, Instant};

use tokio::time::sleep;

use crate::{
    STANDARD, crowd, play,
    player::{Player, Script},
    spread,
    subject::{Kind, Subject},
};

const LONGEST_GAME: usize = 200_000;
const VIEWERS: usize = 20;

pub async fn measure() {
    searches().await;
    replays().await;
}

async fn first_clicks(player: &mut Player) -> String {
    let mut waits = Vec::new();
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(5) {
        player.send(b"r").await;
        sleep(Duration::from_millis(40)).await;
        let sent = Instant::now();
        player.send(b" ").await;
        waits.push(player.frame_after(sent).await.unwrap());
    }
    waits.sort();
    format!("median {:.1?}, slowest {:.1?}", waits[waits.len() / 2], waits[waits.len() - 1])
}

async fn searches() {
    let subject = Subject::start(Kind::Arcade);
    let mut player = crowd(&subject, 0..1, STANDARD, "expert").await.remove(0);
    println!("a first click, alone: {}", first_clicks(&mut player).await);
    let mut searchers = crowd(&subject, 1..9, STANDARD, "custom 100x100/5000 --no-guess").await;
    for searcher in &mut searchers {
        searcher.send(&[b' '; 100]).await;
    }
    println!("beside eight searches from its address: {}", first_clicks(&mut player).await);
    for searcher in searchers {
        searcher.leave().await;
    }
    let before = subject.cpu();
    sleep(Duration::from_secs(5)).await;
    println!("CPU in the five seconds after they left: {:?}", subject.cpu() - before);
}

/// The player with this number is in the middle of the longest game that there can be. It is played
/// as text, since a screen would take so many keys for a paste. The subject must not limit inputs.
pub async fn in_longest_game(subject: &Subject, number: usize) -> Script {
    const LINES_AT_ONCE: usize = 2500;
    let mut author = Script::log_in(subject.port, number).await;
    author.run("expert --text", "Type help").await;
    let lines = "flag 1 1\n".repeat(LINES_AT_ONCE) + "help";
    for _ in 0..LONGEST_GAME / LINES_AT_ONCE {
        author.say(&lines, "save and leave").await;
    }
    author
}

/// Plays it to its end, and gives its id.
pub async fn longest_game(subject: &Subject, number: usize) -> String {
    let mut author = in_longest_game(subject, number).await;
    author.say("resign\nhelp", "save and leave").await;
    sleep(Duration::from_secs(3)).await;
    let history = Script::log_in(subject.port, number).await.run("history --json", "games").await;
    let history: serde_json::Value = serde_json::from_str(&history).unwrap();
    let game = &history["games"][0];
    assert_eq!(game["moves"], LONGEST_GAME);
    game["id"].as_str().unwrap().into()
}

async fn replays() {
    let subject = Subject::with(Kind::Arcade, &[("ARCADE_LIMITS__INPUTS_PER_SECOND", "0")]);
    let command = format!("replay {}", longest_game(&subject, 0).await).leak();

    let mut others = crowd(&subject, 1..11, STANDARD, "expert").await;
    println!("ten players alone: {}", spread(&play(&mut others, 10.0).await));
    let mut viewers = crowd(&subject, 11..12, STANDARD, command).await;
    let before = subject.memory_kib();
    for number in 12..12 + VIEWERS {
        viewers.extend(crowd(&subject, number..number + 1, STANDARD, command).await);
    }
    let each = subject.memory_kib().saturating_sub(before) / VIEWERS;
    println!("each further viewer of a replay of {LONGEST_GAME} moves: {each} KiB");
    let step_back = async {
        for _ in 0..10 {
            for viewer in &mut viewers[..2] {
                viewer.send(&[b"\x1b[F", &[b'h'; 200][..]].concat()).await;
            }
            sleep(Duration::from_secs(1)).await;
        }
    };
    let (played, ()) = tokio::join!(play(&mut others, 10.0), step_back);
    println!("beside two viewers who step back 200 times a second: {}", spread(&played));
}
