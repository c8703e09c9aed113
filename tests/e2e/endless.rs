use std::time::{Duration, Instant};

use rustix::process::Signal;
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::support::{Digger, Disk, Server, Terminal, Text, eventually, key, run};

pub const UNPACED: (&str, &str) = ("LIMITS__SCRIPT_MOVES_PER_SECOND", "0");

/// Where the cursor is in the world.
async fn place(terminal: &mut Terminal) -> (i32, i32) {
    terminal.see("Points").await;
    let strip = terminal.lines()[1].clone();
    let (x, y) = strip.rsplit_once(" at ").unwrap().1.trim().split_once(' ').unwrap();
    (x.parse().unwrap(), y.parse().unwrap())
}

pub async fn walk(terminal: &mut Terminal, (x, y): (i32, i32)) {
    let (from_x, from_y) = place(terminal).await;
    for (steps, keys) in [(x - from_x, ["\x1b[D", "\x1b[C"]), (y - from_y, ["\x1b[A", "\x1b[B"])] {
        terminal.send(keys[usize::from(steps > 0)].repeat(steps.unsigned_abs() as usize)).await;
    }
    let there = format!(" at {x} {y}");
    terminal.until(&there, |now| now.lines()[1].trim_end().ends_with(&there).then_some(())).await;
}

pub async fn sees_flags(terminal: &mut Terminal, count: usize) {
    terminal
        .until("the flags", |now| (now.text().matches('#').count() == count).then_some(()))
        .await;
}

async fn names_and_scores(server: &Server, options: &str) -> Value {
    let scores = server.ask(&key(1), &format!("scores endless {options} --json")).await.json();
    scores["entries"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| json!([row["name"], row["score"]]))
        .collect()
}

#[tokio::test]
async fn a_program_sees_a_window_anywhere_and_is_frozen_by_a_mine_on_every_connection() {
    let server = Server::with(&[UNPACED]);
    let Digger { mut text, mut field } = Digger::enter(&server, &key(1)).await;
    let far = text.ask("LOOK -1000000000, 1000000000").await;
    assert_eq!(far["state"]["rows"], json!(vec![".".repeat(32); 16]));
    assert_eq!([&far["state"]["x"], &far["state"]["y"]], [-1_000_000_000, 1_000_000_000]);
    for (line, why) in [
        ("open 1000000000 -1000000000", "only beside an open one"),
        ("open 2147483648 0", "whole numbers"),
        ("look 0 -9223372036854775808", "whole numbers"),
        ("flag 0 0", "open already"),
        ("open 1", "no move"),
        ("resign", "nothing to give up"),
    ] {
        let answer = text.ask(line).await;
        assert!(answer["error"].as_str().unwrap().contains(why), "{line}: {answer}");
    }

    let (x, y) = field.playable((0, 0), Some(true));
    text.ask(&format!("look {x} {y}")).await;
    let blown = text.ask(&format!("open {x} {y}")).await;
    assert!(blown["state"]["rows"][0].as_str().unwrap().starts_with('X'));
    assert_eq!((&blown["state"]["score"], &blown["your_turn"]), (&json!(-25), &json!(false)));
    let line = field.dig(field.cleared + 1).pop().unwrap();
    let mut again = Text::open(&server, &key(1), "endless").await;
    again.say(&line, "You are frozen for").await;
    let (_, other) = Text::json(&server, &key(2), "endless").await;
    assert_eq!((&other["status"], &other["your_turn"]), (&json!("playing"), &json!(true)));
}

#[tokio::test]
async fn friends_see_each_other_play_beside_a_stalled_viewer_and_come_back_to_their_places() {
    let mut server = Server::with(&[UNPACED]);
    let [mika, noor] = server.mika_and_noor().await;
    let mut field = Digger::enter(&server, &key(3)).await.field;
    let _stalled = server.stall(&key(4), "endless").await;
    let mut first = server.visit(&mika, "endless").await;
    let mut second = server.visit(&noor, "endless").await;
    let mine = field.playable((0, 0), Some(true));
    walk(&mut first, mine).await;
    walk(&mut second, (mine.0 + 50, mine.1)).await;
    second.lose_sight_of("mika").await;
    server.ask(&noor, "follow mika").await;
    second.hang_up().await;
    let mut second = server.visit(&noor, "endless").await;
    assert_eq!(place(&mut second).await, (mine.0 + 50, mine.1));
    second.press("g", "You are beside mika").await;
    first.see(" noor ").await;

    first.press("f", "A new badge: Claim staked").await;
    first.see("Points 5").await;
    sees_flags(&mut second, 1).await;
    second.press("z", "Cleared here by").await;
    second.until("mika twice", |now| (now.text().matches("mika").count() >= 2).then_some(())).await;
    for options in ["", "--period today", "--period week", "--friends"] {
        assert_eq!(names_and_scores(&server, options).await, json!([["mika", 5]]));
    }
    assert_eq!(names_and_scores(&server, "--view machine").await, json!([]));
    assert!(server.ask(&noor, "profile mika").await.out.contains("Claim staked"));
    assert_eq!(
        server.ask(&noor, "profile mika --json").await.json()["bests"][0]["board"],
        "endless"
    );

    server.restart(Signal::TERM).await;
    let mut first = server.visit(&mika, "endless").await;
    first.see("Points 5").await;
    assert_eq!(place(&mut first).await, mine);
    first.press("o", " at 0 0").await;
}

#[tokio::test]
async fn a_kill_at_any_moment_leaves_land_and_points_agreed_and_loses_no_move_of_two_seconds_before()
 {
    let mut server = Server::with(&[UNPACED]);
    let mut digger = Digger::enter(&server, &key(1)).await;
    let start = Instant::now();
    let mut seen = Vec::new();
    while start.elapsed() < Duration::from_millis(3200) {
        seen.push((digger.dig(1).await, Instant::now()));
        sleep(Duration::from_millis(10)).await;
    }
    let (_, last) = seen[seen.len() - 1];
    server.restart(Signal::KILL).await;
    let kept = Digger::check_books(&server, &key(1)).await;
    let lost = seen.iter().find(|(score, _)| *score > kept);
    assert!(kept > 0 && lost.is_none_or(|&(_, at)| last - at <= Duration::from_secs(2)));

    server.stop(Signal::TERM).await;
    let backup = run(server.command().args(["backup", "-"]), b"").bytes;
    let mut restored = Server::stopped(&[]);
    assert_eq!(run(restored.command().args(["restore", "-"]), &backup).status, Some(0));
    assert_eq!(run(restored.command().arg("verify"), b"").status, Some(0));
    restored.launch();
    assert_eq!(Digger::check_books(&restored, &key(1)).await, kept);
}

#[tokio::test]
#[ignore = "needs user namespaces, for a tmpfs"]
async fn the_world_stands_still_while_the_disk_is_full_and_loses_nothing() {
    let disk = Disk::of_mebibytes(16);
    let mut server = Server::on(&disk, &[UNPACED]);
    let mut digger = Digger::enter(&server, &key(1)).await;
    digger.dig(20).await;
    disk.fill();
    let mut lines = digger.field.dig(4000).into_iter();
    let (line, refused) = loop {
        let line = lines.next().unwrap();
        let answer = digger.text.ask(&line).await;
        if !answer["error"].is_null() {
            break (line, answer);
        }
        sleep(Duration::from_millis(100)).await;
    };
    assert!(refused["error"].as_str().unwrap().contains("stands still"), "{refused}");
    disk.free();
    eventually("a move", async || digger.text.ask(&line).await["error"].is_null()).await;
    let score = digger.text.ask("").await["state"]["score"].take();
    server.restart(Signal::TERM).await;
    assert_eq!(Digger::check_books(&server, &key(1)).await, score);
}

#[tokio::test]
async fn scripts_wait_their_turn_however_many_connections_they_have() {
    let server = Server::with(&[("LIMITS__SCRIPT_MOVES_PER_SECOND", "1")]);
    let mut scripts = Vec::new();
    for _ in 0..12 {
        scripts.push(Text::json(&server, &key(1), "endless").await.0);
    }
    let answers = scripts.iter_mut().map(|script| script.ask("open 0 0"));
    let answers = futures_util::future::join_all(answers).await;
    let is_held_back =
        |answer: &&Value| answer["error"].as_str().unwrap().contains("Too many moves");
    assert!((1..12).contains(&answers.iter().filter(is_held_back).count()), "{answers:?}");
}

#[tokio::test]
async fn an_admin_begins_a_new_world_under_its_players_and_all_totals_stay() {
    let server = Server::with(&[UNPACED]);
    let [mika, noor] = server.mika_and_noor().await;
    let mut digger = Digger::enter(&server, &mika).await;
    let mut terminal = server.visit(&noor, "endless").await;
    terminal.see("Points").await;
    let score = digger.dig(50).await;
    server.ask(&mika, "admin new-world").await.fails(1, "admin");
    let begun = server.ask(&server.appoint_admin(), "admin new-world").await;
    assert_eq!(begun.out.trim(), "World 2 has begun.");
    terminal.see("A new world has begun").await;
    sees_flags(&mut terminal, 0).await;
    let is_told = async || digger.text.ask("").await["message"].to_string().contains("A new world");
    eventually("word of the new world", is_told).await;
    assert_eq!(digger.text.ask("").await["state"]["score"], score);

    let worlds = server.ask(&mika, "world --json").await.json();
    assert_eq!(worlds["worlds"][1]["cleared"], digger.field.cleared);
    assert_eq!(worlds["worlds"][1]["machines"], worlds["own"]["machines"]);
    assert!(
        worlds["worlds"][1]["ended_at"].is_string() && worlds["worlds"][0]["ended_at"].is_null()
    );
    assert_eq!(names_and_scores(&server, "--view machine").await, json!([["mika", score]]));
    server.ask(&server.appoint_admin(), "admin remove-points mika").await;
    assert_eq!(names_and_scores(&server, "--view machine").await, json!([]));
}

#[tokio::test]
async fn from_far_away_the_nearer_side_of_the_land_is_found() {
    let server = Server::with(&[UNPACED]);
    let mut digger = Digger::enter(&server, &key(1)).await;
    let score = digger.dig(4000).await;
    let is_saved = async || names_and_scores(&server, "--view machine").await[0][1] == score;
    eventually("the save", is_saved).await;
    let (mut text, _) = Text::json(&server, &key(2), "endless").await;
    for (x, y) in [(-900_000_000, 0), (0, 5000), (0, -300)] {
        text.ask(&format!("look {x} {y}")).await;
        let state = text.ask("edge").await["state"].take();
        let found = [state["x"].as_i64().unwrap() + 16, state["y"].as_i64().unwrap() + 8];
        assert!(found[0] * x + found[1] * y > 0, "from {x} {y} to {found:?}");
        assert!(state["rows"][8].as_str().unwrap().as_bytes()[16].is_ascii_digit());
    }
}
