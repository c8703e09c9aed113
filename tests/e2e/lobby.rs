//! The lobby, and the moments round a game.

use crate::support::{Server, Terminal, key};

const PHONE: (u32, u32) = (40, 20);

async fn open(server: &Server, size: (u32, u32), command: &str) -> Terminal {
    server.login("play", Some(&key(1))).await.terminal("xterm-256color", size, command).await
}

#[tokio::test]
async fn the_first_frame_is_at_most_16_kb() {
    let server = Server::start();
    for size in [PHONE, (80, 24), (160, 48), (200, 60), (240, 67)] {
        let mut terminal = open(&server, size, "--theme dark").await;
        terminal.see("q leave").await;
        let bytes = terminal.received.windows(5).position(|text| text == b"leave").unwrap();
        println!("{size:?}: {bytes} bytes");
        assert!(bytes <= 16_000, "{size:?}: {bytes}");
    }
}

#[tokio::test]
async fn a_new_server_shows_off_the_bot_at_each_cabinet() {
    let server = Server::start();
    let mut terminal = open(&server, (160, 48), "").await;
    for cabinet in [
        "Minesweeper",
        "Snake",
        "2048",
        "Four in a Row",
        "Flags",
        "Word",
        "Sudoku",
        "Nonogram",
        "FreeCell",
        "Klondike",
    ] {
        terminal.see(&format!("Play {cabinet}")).await;
        terminal.see("the bot plays").await;
        let still = terminal.received.len();
        terminal.until("a move", |terminal| (terminal.received.len() > still).then_some(())).await;
        terminal.send("l").await;
    }
}

#[tokio::test]
async fn every_tab_and_cabinet_opens_by_touch_on_a_phone() {
    let server = Server::start();
    let mut terminal = open(&server, PHONE, "").await;
    for (tab, words) in [("Today", "streak"), ("Scores", "Nobody yet"), ("Play", "high score")] {
        terminal.click_on(tab).await;
        terminal.see(words).await;
    }
    for cabinet in ["Snake", "2048"] {
        terminal.click_on(cabinet).await;
        terminal.see("Score 0").await;
        assert_eq!(terminal.find("This needs"), None);
        terminal.click_on("esc back").await;
        terminal.see("q leave").await;
    }
}

#[tokio::test]
async fn only_a_game_that_was_touched_is_offered_to_continue() {
    let server = Server::start();
    for game in ["2048", "snake", "expert", "beginner --no-guess"] {
        let mut terminal = server.visit(&key(1), game).await;
        terminal.see("p pause").await;
        terminal.press("\x1b", "q leave").await;
        assert_eq!(terminal.find("Continue"), None, "{game}");
    }
    let mut terminal = server.visit(&key(1), "expert").await;
    terminal.press("fp\x1b", "Continue Expert").await;
}

#[tokio::test]
async fn a_guests_code_is_shown_on_the_first_result_only_and_no_points_are_not_praised() {
    let server = Server::start();
    let mut terminal = server.login("guest", None).await.visit("snake").await;
    terminal.press("w", "To come back").await;
    terminal.click_on("esc later").await;
    // Now and then an apple lies on the way to the wall.
    for _ in 0..5 {
        terminal.press("r", "p pause").await;
        assert_eq!(terminal.find("To come back"), None);
        terminal.press("w", "Rank").await;
        if terminal.find("No points this time").is_some() {
            break;
        }
    }
    terminal.see("No points this time").await;
    assert_eq!(terminal.find("To come back").or(terminal.find("best yet")), None);
}
