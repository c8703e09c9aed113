use rustix::process::Signal;
use serde_json::json;

use crate::support::{Board, Key, Server, Terminal, eventually, key};

async fn begin(server: &Server, player: &Key) -> (Terminal, Board, Vec<String>) {
    let mut terminal = server.visit(player, "expert --no-guess").await;
    let board = Board::find(&mut terminal, Board::EXPERT).await;
    board.begin(&mut terminal).await;
    let signs = board.signs(&terminal);
    (terminal, board, signs)
}

/// Comes back with no command, and finds the game paused and hidden.
async fn resume(server: &Server, player: &Key, board: Board, signs: &[String]) -> Terminal {
    let mut terminal = server.visit(player, "").await;
    terminal.see("Paused").await;
    assert!(terminal.find(". . .").is_none());
    terminal.send("p").await;
    board.agree(&mut terminal, signs).await;
    terminal
}

async fn has_save(server: &Server, player: &Key) -> bool {
    server.ask(player, "me --json").await.json()["saves"] != json!([])
}

#[tokio::test]
async fn a_dropped_link_resumes_and_the_win_ranks_among_all_games_only() {
    let server = Server::start();
    let player = key(1);
    let (terminal, board, signs) = begin(&server, &player).await;
    terminal.hang_up().await;
    eventually("a save", async || has_save(&server, &player).await).await;
    board.win(&mut resume(&server, &player, board, &signs).await).await;

    assert_eq!(server.ask(&player, "scores expert-ng --json").await.json()["entries"], json!([]));
    let all = server.ask(&player, "scores expert-ng --view all --json").await.json();
    assert_eq!(all["entries"][0]["marks"], json!(["paused"]));
    server.visit(&player, "").await.see("q leave").await;
}

#[tokio::test]
async fn sigterm_saves_tells_and_restores_the_terminal() {
    let mut server = Server::start();
    let player = key(1);
    let host_key = server.announced("Host key").to_owned();
    let (mut terminal, board, signs) = begin(&server, &player).await;
    assert_eq!(server.stop(Signal::TERM).await, Some(0));
    assert_eq!(terminal.ended().await, Some(0));
    terminal.see("The arcade is restarting").await;
    server.launch();
    assert_eq!(server.announced("Host key"), host_key);
    resume(&server, &player, board, &signs).await;
}

#[tokio::test]
async fn kill_9_loses_neither_a_game_nor_a_result_that_was_seen() {
    let mut server = Server::start();
    let player = key(1);
    let (_terminal, board, signs) = begin(&server, &player).await;
    eventually("a save", async || has_save(&server, &player).await).await;
    // A read can see a save before it is flushed; this write is answered only after that.
    server.ask(&player, "name mika").await;
    server.restart(Signal::KILL).await;

    board.win(&mut resume(&server, &player, board, &signs).await).await;
    server.restart(Signal::KILL).await;
    let me = server.ask(&player, "me --json").await.json();
    assert_eq!((&me["games"], &me["wins"], &me["saves"]), (&json!(1), &json!(1), &json!([])));
}

#[tokio::test]
async fn a_newer_connection_takes_the_game_over_with_every_move() {
    let server = Server::start();
    let player = key(1);
    let (mut older, board, signs) = begin(&server, &player).await;
    let mut newer = server.visit(&player, "expert --no-guess").await;
    older.see("taken over by a newer connection").await;
    newer.send("p").await;
    board.agree(&mut newer, &signs).await;
}

#[tokio::test]
async fn going_back_to_the_lobby_keeps_the_game_for_continue() {
    let server = Server::start();
    let player = key(1);
    let (mut terminal, ..) = begin(&server, &player).await;
    terminal.press("\x1b", "Continue").await;
    terminal.send("q").await;
    assert_eq!(terminal.ended().await, Some(0));
    let mut terminal = server.visit(&player, "").await;
    terminal.see("Expert, 0:").await;
    terminal.press("c", "Paused").await;
}

#[tokio::test]
async fn reconnecting_never_rolls_a_tile_again() {
    let server = Server::start();
    let player = key(1);
    let tray = |terminal: &Terminal| {
        terminal.lines()[2..21]
            .iter()
            .map(|line| line.chars().take(60).collect::<String>().trim_end().to_owned())
            .collect::<Vec<_>>()
    };
    let mut first = server.visit(&player, "2048").await;
    first.see("Slide with").await;
    let tiles = tray(&first);
    first.send("\x03").await;
    first.ended().await;
    let mut second = server.visit(&player, "2048").await;
    second.see("Slide with").await;
    assert_eq!(tray(&second), tiles);
}
