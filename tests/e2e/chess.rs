use std::{
    fs,
    process::Command,
    time::{Duration, Instant},
};

use cozy_chess::{Board, util::parse_uci_move};
use serde_json::json;

use crate::support::{Client, Key, Relay, Server, Text, key, reference_puzzles, run, tool};

const SCHOLARS_MATE: &str = "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#";
/// With a capture en passant, a promotion and both castlings.
const ALL_KINDS: &str = "e4 d5 e5 f5 exf6 Nc6 fxg7 Be6 gxh8=N Qd6 Nf3 O-O-O Be2 Kb8 O-O Ka8";

async fn play(sides: &mut [Text; 2], moves: &str) {
    for (index, text) in moves.split_whitespace().enumerate() {
        let told = ["White played", "Black played"][index % 2];
        sides[index % 2].say(text, told).await;
        sides[1 - index % 2].hear(told).await;
    }
}

/// Mika's invitation to a live match, as White.
async fn invitation(server: &Server, mika: &Key, clock: &str) -> (Text, String) {
    let mut host = Text::open(server, mika, &format!("chess {clock} --friend --side white")).await;
    let said = host.hear("join ").await;
    let code = &said.rsplit_once("join ").unwrap().1[..5];
    (host, format!("join {code}"))
}

async fn pgn(server: &Server, id: &str) -> String {
    let printed = server.ask(&key(3), &format!("replay {id} --format pgn")).await;
    assert_eq!(printed.status, Some(0), "{printed:?}");
    printed.out
}

#[tokio::test]
async fn a_match_has_no_help_until_it_ends_and_then_a_review_a_pgn_and_one_rating() {
    let server = Server::start();
    let [mika, _] = server.mika_and_noor().await;
    let (id, mut sides) = Text::correspond(&server, "chess").await;
    let (opening, mate) = SCHOLARS_MATE.rsplit_once(' ').unwrap();
    play(&mut sides, opening).await;
    let mut watcher = Text::open(&server, &key(3), "watch mika").await;
    for text in [&mut watcher, &mut sides[0]] {
        text.say("review", "over").await;
    }
    sides[0].say("takeback", "Only the bot").await;
    for format in ["pgn", "review"] {
        let early = server.ask(&mika, &format!("replay {id} --format {format}")).await;
        assert_eq!((early.status, early.out.as_str()), (Some(1), ""));
    }

    play(&mut sides, mate).await;
    sides[1].say("review", "3... Nf6 (#1) is a blunder.").await;
    let file = pgn(&server, &id).await;
    assert!(file.contains("[White \"mika\"]\n[Black \"noor\"]\n[Result \"1-0\"]\n"), "{file}");
    assert!(file.contains("\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n"), "{file}");
    for (tempo, rated) in [("fast", 0), ("slow", 0), ("correspondence", 2)] {
        let scores = server.ask(&mika, &format!("scores chess-{tempo} --json")).await.json();
        assert_eq!(scores["entries"].as_array().unwrap().len(), rated);
    }
}

#[tokio::test]
async fn a_watcher_has_the_review_after_a_resignation() {
    let server = Server::start();
    server.mika_and_noor().await;
    let (_, mut sides) = Text::correspond(&server, "chess").await;
    play(&mut sides, "e4 e5 Ba6").await;
    let mut watcher = Text::open(&server, &key(3), "watch mika").await;
    watcher.hear("Ba6").await;
    sides[0].send("resign").await;
    watcher.hear("noor wins").await;
    watcher.say("review", "White made 1 blunder").await;
}

#[tokio::test]
async fn a_takeback_from_the_bot_marks_the_game() {
    let server = Server::start();
    let mika = server.named(1, "mika").await;
    let mut terminal = server.visit(&mika, "chess --bot 1").await;
    terminal.see("Your move").await;
    terminal.press("e5\r", "The pawn on e2 cannot reach e5.").await;
    terminal.press("nh3\r", "take back").await;
    terminal.press("u", "marks the game").await;
    terminal.send("u").await;
    terminal.lose_sight_of("Nh3").await;
    terminal.press("a3\r", "take back").await;
    terminal.press("xx", "You lose").await;
    assert_eq!(server.latest_game(&mika).await["marks"], json!(["hinted"]));
}

#[tokio::test]
async fn a_premove_is_played_as_soon_as_the_other_side_has_moved() {
    let server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    let (mut white, join) = invitation(&server, &mika, "3+2").await;
    let mut black = server.visit(&noor, &join).await;
    black.see("mika is to move").await;
    black.press("c5\r", "Premove: c5.").await;
    white.hear("Your move").await;
    white.say("e4", "Black played c5").await;
}

#[tokio::test]
async fn a_slow_link_is_not_charged_to_its_player() {
    const ONE_WAY: Duration = Duration::from_millis(150);
    let server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    let relay = Relay::with_delay(server.port, ONE_WAY);
    let far = Client::connect(relay.port, "play", Some(&noor)).await.unwrap();
    let (mut white, join) = invitation(&server, &mika, "5+0").await;
    let start = Instant::now();
    let mut black = far.visit(&join).await;
    black.see("mika is to move").await;
    white.hear("Your move").await;
    for file in "abcdefgh".chars() {
        white.say(&format!("{file}3"), "White played").await;
        black.see(&format!("{file}3")).await;
        black.send(format!("{file}6\r")).await;
        white.hear("Black played").await;
    }
    let passed = start.elapsed();
    white.say("resign", "You lose").await;
    let charged = server.latest_game(&noor).await["time_ms"].as_u64().unwrap();
    // A slow machine only widens the gap.
    assert!(Duration::from_millis(charged) + 8 * 2 * ONE_WAY <= passed, "{charged} of {passed:?}");
}

#[tokio::test]
#[ignore = "waits out the grace of 45 seconds"]
async fn a_dropped_player_can_come_back_and_after_the_grace_the_match_can_be_claimed() {
    let server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    let (mut white, join) = invitation(&server, &mika, "10+0").await;
    let mut black = server.visit(&noor, &join).await;
    white.hear("Your move").await;
    black.see("mika is to move").await;
    black.press("e5\r", "Premove").await;
    white.say("e4", "Black played").await;
    white.say("nf3", "White played").await;
    black.hang_up().await;
    white.hear("noor has left").await;
    white.say("claim", "more to come back").await;

    let black = server.visit(&noor, "").await;
    white.hear("noor is to move").await;
    white.say("claim", "nothing to claim").await;
    black.hang_up().await;
    white.hear("noor has left").await;
    tokio::time::sleep(Duration::from_secs(40)).await;
    white.hear("You can claim the match").await;
    white.say("claim", "by absence").await;
    let game = server.latest_game(&noor).await;
    assert_eq!(game["outcome"], "lost");
    let file = pgn(&server, game["id"].as_str().unwrap()).await;
    assert!(file.contains("[Termination \"abandoned\"]"), "{file}");
}

#[tokio::test]
async fn everybody_has_the_same_daily() {
    let server = Server::start();
    let (_, one) = Text::json(&server, &key(1), "daily chess").await;
    let (_, other) = Text::json(&server, &key(2), "daily chess").await;
    assert!(one["state"]["fen"].is_string());
    assert_eq!(one["state"], other["state"]);
}

#[test]
fn the_tool_finds_a_mate_in_two_or_three() {
    let found = tool("chess generate --json", b"").json();
    assert!(found["mate_in"] == 2 || found["mate_in"] == 3, "{found}");
    let board: Board = found["fen"].as_str().unwrap().parse().unwrap();
    let first = parse_uci_move(&board, found["move"].as_str().unwrap()).unwrap();
    assert!(board.is_legal(first), "{found}");
}

/// The last position of each game, by `pgn-extract`, which must have nothing to complain of.
fn last_positions(games: &str) -> Vec<String> {
    let mut command = Command::new("/usr/games/pgn-extract");
    let printed = run(command.args(["--quiet", "-s", "-F", "-w200"]), games.as_bytes());
    assert_eq!((printed.status, printed.error.as_str()), (Some(0), ""));
    quoted_positions(&printed.out)
}

fn quoted_positions(text: &str) -> Vec<String> {
    text.split("{ \"").skip(1).map(|rest| rest.split('"').next().unwrap().into()).collect()
}

/// Plays the moves in a match, and gives its last position and its PGN.
async fn play_and_export(server: &Server, moves: &str) -> (String, String) {
    let (id, mut sides) = Text::correspond(server, "chess").await;
    play(&mut sides, moves).await;
    let said = sides[0].say("fen", "/").await;
    sides[0].say("resign", "You lose").await;
    (said.lines().last().unwrap().into(), pgn(server, &id).await)
}

#[tokio::test]
#[ignore = "needs pgn-extract"]
async fn pgn_extract_accepts_a_match_and_a_puzzle() {
    let server = Server::with(&[("TITLE", "The \"Back\\Room\"")]);
    server.mika_and_noor().await;
    let (fen, file) = play_and_export(&server, ALL_KINDS).await;
    assert_eq!(last_positions(&file), [fen]);

    let (mut solver, mut told) = Text::json(&server, &key(4), "chess --puzzle 3").await;
    while told["status"] != "won" {
        solver.ask("hint").await;
        told = solver.ask("ok").await;
    }
    let game = server.latest_game(&key(4)).await;
    let file = server.ask(&key(4), &format!("replay {} --format pgn", game["id"])).await.out;
    assert_eq!(last_positions(&file), [told["state"]["fen"].as_str().unwrap()]);
}

#[tokio::test]
#[ignore = "needs pgn-extract, and REFERENCE_PUZZLES: a folder whose chess/ has NAME.pgn and NAME.final-fens.txt"]
async fn chess_reference_games_reach_their_last_positions() {
    let server = Server::start();
    server.mika_and_noor().await;
    let mut checked = 0;
    for entry in fs::read_dir(reference_puzzles("chess")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().unwrap() != "pgn" {
            continue;
        }
        let text = fs::read_to_string(&path).unwrap().replace('\r', "");
        let known = fs::read_to_string(path.with_extension("final-fens.txt")).unwrap();
        let games: Vec<&str> = text.split("\n\n").filter(|part| part.starts_with("1.")).collect();
        assert_eq!(games.len(), quoted_positions(&known).len());
        for (game, last) in games.into_iter().zip(quoted_positions(&known)) {
            let (moves, _result) = game.trim_end().rsplit_once(char::is_whitespace).unwrap();
            let (fen, file) = play_and_export(&server, moves).await;
            assert_eq!(fen, last);
            assert_eq!(last_positions(&file), [last]);
            checked += 1;
        }
    }
    assert!(checked > 0);
}
