//! What one player or address does must leave enough for the others.

use std::time::Duration;

use tokio::net::TcpStream;

use crate::support::{Board, Client, Server, eventually, key};

const ENDLESS_SEARCH: &str = "custom 100x100/5000 --no-guess";

async fn leave_a_board(client: &Client) -> String {
    let mut terminal = client.visit("coop beginner").await;
    let code = terminal.word_after("Code:").await;
    terminal.press("\r", ". . .").await;
    terminal.send("\x03").await;
    terminal.ended().await;
    code
}

async fn is_refused_a_room(client: &Client, words: &str) {
    let mut terminal = client.terminal("xterm", (200, 24), "coop beginner").await;
    terminal.see(words).await;
    assert_eq!(terminal.ended().await, Some(1));
}

#[tokio::test]
async fn neither_a_player_nor_an_address_can_take_all_the_rooms() {
    let server = Server::with(&[("PROXY_FROM", "127.0.0.0/8")]);
    let greedy = server.login_from("192.0.2.1", Some(&key(1))).await;
    let mut code = String::new();
    for _ in 0..4 {
        code = leave_a_board(&greedy).await;
    }
    is_refused_a_room(&greedy, "you have too many rooms open").await;
    greedy.visit(&format!("join {code}")).await.see(". . .").await;

    for _ in 4..32 {
        leave_a_board(&server.login_from("192.0.2.1", None).await).await;
    }
    let guest = server.login_from("192.0.2.1", None).await;
    is_refused_a_room(&guest, "your address has too many rooms open").await;
    leave_a_board(&server.login_from("192.0.2.2", None).await).await;
}

#[tokio::test]
async fn a_room_that_everybody_has_finished_with_makes_way_for_the_next() {
    let server = Server::with(&[("LIMITS__ROOMS_PER_PLAYER", "1")]);
    for _ in 0..3 {
        let mut terminal = server.visit(&key(1), "coop beginner").await;
        terminal.send("\r").await;
        Board::find(&mut terminal, Board::BEGINNER).await.win(&mut terminal).await;
        terminal.press("\x1b", "q leave").await;
    }
}

#[tokio::test]
async fn long_searches_end_with_their_visits() {
    let server = Server::start();
    let mut windows = Vec::new();
    for _ in 0..8 {
        let mut window = server.login("guest", None).await.visit(ENDLESS_SEARCH).await;
        window.send(" ".repeat(100)).await;
        windows.push(window);
    }
    server.visit(&key(1), "expert").await.press(" ", "Moves      1").await;

    let mut leaver = windows.pop().unwrap();
    leaver.send("\x03").await;
    assert_eq!(leaver.ended().await, Some(0));
    for window in windows {
        window.hang_up().await;
    }
    eventually("an idle server", async || {
        let before = server.cpu_ticks();
        tokio::time::sleep(Duration::from_millis(500)).await;
        server.cpu_ticks() - before < 5
    })
    .await;
}

#[tokio::test]
async fn idle_http_connections_do_not_keep_the_health_check_out() {
    let server = Server::with(&[("HTTP", "127.0.0.1:0")]);
    let address = server.address_of("Score page");
    let mut idle = Vec::new();
    for _ in 0..300 {
        idle.push(TcpStream::connect(address).await.unwrap());
    }
    assert_eq!(server.get("Score page", "/healthz").await, (200, "ok\n".into()));
}
