use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::{Key, Server, Text, eventually, key, tool};

const PUZZLES: [&str; 5] = ["word", "sudoku easy", "nonogram 5", "freecell", "klondike --draw 3"];

/// The lines that win a Sudoku or a nonogram, found by the tools from what the player is shown.
fn winning_lines(state: &Value) -> Vec<String> {
    let place = |index: usize, side: usize| format!("{} {}", index / side + 1, index % side + 1);
    if let Some(cells) = state["cells"].as_str() {
        let solved = tool("sudoku solve - --json", cells.as_bytes()).json();
        let digits = solved["solution"].as_str().unwrap().as_bytes();
        return cells
            .match_indices('.')
            .map(|(at, _)| format!("{} {}", place(at, 9), char::from(digits[at])))
            .collect();
    }
    let solved = tool("nonogram solve - --json", state.to_string().as_bytes()).json();
    let rows: Vec<&str> =
        solved["solution"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
    rows.concat()
        .match_indices('#')
        .map(|(at, _)| format!("fill {}", place(at, rows.len())))
        .collect()
}

async fn win(game: &mut Text, opening: &Value) -> Value {
    let mut latest = Value::Null;
    for line in winning_lines(&opening["state"]) {
        latest = game.ask(&line).await;
    }
    assert_eq!(latest["status"], "won", "{latest}");
    latest
}

#[tokio::test]
async fn hints_alone_win_each_puzzle_and_the_game_is_marked() {
    let server = Server::start();
    for command in PUZZLES {
        let (mut game, mut latest) = Text::json(&server, &key(1), command).await;
        while latest["status"] != "won" {
            let hinted = game.ask("hint").await;
            let line =
                hinted["state"]["hint"]["move"].as_str().unwrap_or_else(|| panic!("{hinted}"));
            latest = game.ask(line).await;
            assert!(latest["error"].is_null(), "{latest}");
        }
        let kept = server.latest_game(&key(1)).await;
        assert!(kept["id"] == latest["id"] && kept.to_string().contains("hinted"), "{kept}");
    }
}

/// Loses a game of Word, and gives all that was sent about it before its last guess, and its answer.
async fn lose_at_word(server: &Server, player: &Key, name: &str) -> (String, String) {
    let mut terminal = server.visit(player, "word --theme ascii").await;
    terminal.see("1/6").await;
    let mut watcher = server.visit(&key(3), &format!("watch {name} --theme ascii")).await;
    // None of these is an answer.
    for (turn, guess) in (2..).zip(["cakes", "boxes", "tries", "baked", "mixed"]) {
        terminal.press(&format!("{guess}\r"), &format!("{turn}/6")).await;
    }
    watcher.see("6/6").await;
    let mut sent = [&terminal.received, &watcher.received]
        .map(|bytes| String::from_utf8_lossy(bytes))
        .concat();
    terminal.hang_up().await;
    let (mut game, opening) = Text::json(server, player, "word").await;
    sent += &opening.to_string();
    sent += &server.ask(player, "export").await.out;
    let ended = game.ask("foxes").await;
    assert_eq!(ended["status"], "lost");
    (sent.to_lowercase(), ended["state"]["answer"].as_str().unwrap().into())
}

#[tokio::test]
async fn words_answer_is_in_nothing_that_is_sent_before_the_end() {
    let server = Server::start();
    server.named(3, "theo").await;
    let [mika, noor] = server.mika_and_noor().await;
    let (sent, answer) = lose_at_word(&server, &mika, "mika").await;
    // A screen has words of its own, such as "pause", and those it has whatever the answer is.
    let (sent_otherwise, other_answer) = lose_at_word(&server, &noor, "noor").await;
    assert!(
        !sent.contains(&answer) || answer != other_answer && sent_otherwise.contains(&answer),
        "{answer}"
    );
}

#[tokio::test]
async fn notes_crosses_and_undo_survive_a_restart() {
    let mut server = Server::start();
    let (mut sudoku, opening) = Text::json(&server, &key(1), "sudoku master").await;
    let empty = opening["state"]["cells"].as_str().unwrap().find('.').unwrap();
    let cell = format!("{} {}", empty / 9 + 1, empty % 9 + 1);
    for line in [format!("note {cell} 4"), format!("note {cell} 7"), format!("{cell} 1")] {
        sudoku.ask(&line).await;
    }
    let (mut nonogram, _) = Text::json(&server, &key(2), "nonogram --picture 9").await;
    let crossed = nonogram.ask("cross 2 1 2 3").await;
    let (mut klondike, _) = Text::json(&server, &key(3), "klondike").await;
    let turned = klondike.ask("s").await;
    server.restart(Signal::TERM).await;

    let (mut sudoku, _) = Text::json(&server, &key(1), "sudoku").await;
    assert_eq!(sudoku.ask("undo").await["state"], opening["state"]);
    let said = sudoku.ask(&format!("cell {cell}")).await;
    assert!(said["message"].as_str().unwrap().ends_with("Notes: 4 and 7."), "{said}");
    assert_eq!(Text::json(&server, &key(2), "nonogram").await.1["state"], crossed["state"]);
    assert_eq!(Text::json(&server, &key(3), "solitaire").await.1["state"], turned["state"]);
}

#[tokio::test]
async fn a_daily_is_the_same_for_all_and_stands_on_today() {
    let server = Server::start();
    for game in ["word", "sudoku", "nonogram", "freecell"] {
        let (_, one) = Text::json(&server, &key(1), &format!("daily {game}")).await;
        let (_, other) = Text::json(&server, &key(2), &format!("daily {game}")).await;
        assert!(one["state"].is_object() && one["state"] == other["state"], "{game}");
    }
    let (mut game, opening) = Text::json(&server, &key(3), "daily sudoku").await;
    win(&mut game, &opening).await;
    let today = server.ask(&key(3), "today --json").await.json();
    let statuses: Vec<Value> = today["puzzles"]
        .as_array()
        .unwrap()
        .iter()
        .map(|own| json!([own["game"], own["status"]]))
        .collect();
    let expected = json!([
        ["minesweeper", "ready"],
        ["word", "ready"],
        ["sudoku", "won"],
        ["nonogram", "ready"],
        ["freecell", "ready"],
        ["blocks", "ready"],
        ["chess", "ready"]
    ]);
    assert_eq!(Value::from(statuses), expected);
}

/// Sends the lines in plain text, so that the game counts as a person's.
async fn win_in_words(game: &mut Text, state: &Value, last_words: &str) {
    for line in winning_lines(state) {
        game.send(&line).await;
    }
    game.hear(last_words).await;
}

#[tokio::test]
async fn a_win_ranks_and_earns_a_badge_and_its_dare_deals_the_same_puzzle() {
    let server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    let mut game = Text::open(&server, &mika, "sudoku easy").await;
    let shown = game.hear("to fill").await;
    let rows = shown.lines().filter_map(|line| Some(line.strip_prefix("Row ")?.split_once(':')?.1));
    let state = json!({ "cells": rows.collect::<String>().replace(' ', "") });
    win_in_words(&mut game, &state, "You win").await;
    let board = async || server.ask(&noor, "scores sudoku-easy --json").await.json();
    eventually("a rank", async || board().await["entries"][0]["name"] == "mika").await;
    assert!(server.ask(&noor, "profile mika").await.out.contains("Nine by nine"));
    server.ask(&mika, "dare noor").await;
    assert_eq!(Text::json(&server, &noor, "beat").await.1["state"], state);
}

#[tokio::test]
async fn racers_get_the_same_puzzle_and_no_hint() {
    let server = Server::start();
    let (mut first, opening) = Text::json(&server, &key(1), "race nonogram 10").await;
    let join = format!("join {}", opening["code"].as_str().unwrap());
    let (mut second, _) = Text::json(&server, &key(2), &join).await;
    first.send("start").await;
    let mut states = Vec::new();
    for racer in [&mut first, &mut second] {
        racer.hear("Go.").await;
        let heard = racer.say("hint", "A race has no hints.").await;
        let last: Value = serde_json::from_str(heard.lines().last().unwrap()).unwrap();
        states.push(last["state"].clone());
    }
    assert_eq!(states[0], states[1]);
    win_in_words(&mut second, &states[1], "\"won\"").await;
}

#[tokio::test]
async fn typing_into_a_resumed_word_goes_on_with_it_and_giving_up_tells_the_word() {
    let server = Server::start();
    let (mut game, opening) = Text::json(&server, &key(1), "word").await;
    game.ask("cakes").await;
    let mut terminal = server.visit(&key(1), "word --theme ascii").await;
    terminal.see("Paused").await;
    terminal.press("races\r", "3/6").await;
    terminal.press("\x1bOQ", "The word was").await;
    eventually("its record", async || server.latest_game(&key(1)).await["id"] == opening["id"])
        .await;

    let (mut game, _) = Text::json(&server, &key(2), "word").await;
    let resigned = game.ask("resign").await;
    assert!(resigned["status"] == "abandoned" && resigned["state"]["answer"].is_string());
}

#[tokio::test]
async fn in_a_word_race_a_rooms_word_is_a_guess() {
    let server = Server::start();
    let mut racer = Text::open(&server, &key(1), "race word").await;
    racer.send("bot").await;
    racer.say("start", "Go.").await;
    racer.say("ready", "1: READY").await;
}

#[tokio::test]
async fn a_dailys_result_does_not_tell_its_deal_number() {
    let server = Server::start();
    let (mut game, mut latest) = Text::json(&server, &key(1), "daily freecell").await;
    while latest["status"] != "won" {
        game.ask("hint").await;
        latest = game.ask("ok").await;
    }
    let kept = server.latest_game(&key(1)).await;
    assert!(kept["outcome"] == "won" && !kept.to_string().contains("deal"), "{kept}");
}

#[tokio::test]
async fn a_numbered_deal_is_practice_and_the_tools_moves_win_it() {
    let server = Server::start();
    let (mut game, opening) = Text::json(&server, &key(1), "freecell 617").await;
    assert_eq!(opening["state"]["cells"], json!([null, null, null, null]));
    let solved = tool("freecell solve 617 --json", b"").json();
    let mut latest = Value::Null;
    for line in solved["moves"].as_array().unwrap() {
        latest = game.ask(line.as_str().unwrap()).await;
    }
    assert_eq!(latest["status"], "won");
    assert!(server.latest_game(&key(1)).await.to_string().contains("practice"));
    server.ask(&key(1), "freecell 0").await.fails(2, "from 1 to 2147483647");
}

#[test]
fn a_seed_always_gives_the_same_puzzles_and_the_solvers_read_them() {
    let grades = ["easy", "medium", "hard", "expert", "master"]
        .map(|grade| format!("sudoku generate {grade}"));
    let sizes = [5, 10].map(|size| format!("nonogram generate {size}"));
    let mut all = String::new();
    for call in grades.iter().chain(&sizes) {
        let game = call.split(' ').next().unwrap();
        let plain = tool(&format!("{call} --seed 1"), b"").out;
        let made = tool(&format!("{call} --seed 1 --json"), b"");
        let solved = tool(&format!("{game} solve - --json"), plain.as_bytes()).json();
        assert_eq!(
            (&solved["solution"], &solved["grade"]),
            (&made.json()["solution"], &made.json()["grade"])
        );
        all += &made.out;
    }
    insta::assert_snapshot!(all);
    tool("sudoku solve -", b"\n123").fails(1, "line 2: 3 cells");
    assert_eq!(tool("nonogram generate 7", b"").status, Some(2));
    assert_eq!(tool("nonogram solve - --json", b"2x2:1/1/1/1").json()["solution"], Value::Null);
}
