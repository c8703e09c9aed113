//! Screens that follow the facts without a key being pressed.

use std::time::Duration;

use tokio::time::sleep;

use crate::support::{Board, INSTANT_WIN, Server, Text, key};

#[tokio::test]
async fn the_record_line_and_other_windows_follow_a_name_and_a_removal() {
    let server = Server::start();
    let admin = server.appoint_admin();
    let mut lobby = server.visit(&key(2), "").await;
    server.win(&key(1)).await;
    let mut own = server.visit(&key(1), "").await;
    lobby.see("set the record").await;
    server.ask(&key(1), "name mika").await;
    lobby.see("mika set the record").await;
    own.until("the new name", |own| own.lines()[0].contains("mika").then_some(())).await;
    server.ask(&admin, "admin rename mika Noor").await;
    lobby.see("Noor set the record").await;
    let history = server.ask(&key(1), "history --json").await.json();
    server.ask(&admin, &format!("admin remove-score {}", history["games"][0]["id"])).await;
    lobby.lose_sight_of("set the record").await;
}

#[tokio::test]
async fn watch_goes_to_the_window_that_is_playing() {
    let server = Server::start();
    server.ask(&key(1), "name mika").await;
    let mut older = server.visit(&key(1), INSTANT_WIN).await;
    older.press(" ", "You win").await;
    server.visit(&key(2), "watch mika").await.see("Won").await;
    let mut playing = server.visit(&key(1), "expert").await;
    playing.press("f", "Moves      1").await;
    let _untouched = server.visit(&key(1), "beginner").await;
    let mut watcher = server.visit(&key(2), "watch MIKA").await;
    watcher.see("Watching mika - Expert").await;
    server.ask(&key(1), "name noor").await;
    watcher.see("Watching noor - Expert").await;
}

#[tokio::test]
#[ignore = "needs faketime"]
async fn at_midnight_the_lobby_has_the_new_daily() {
    let mut server = Server::stopped(&[]);
    let clock = server.path("clock");
    std::fs::write(&clock, "@2031-01-31 23:00:00").unwrap();
    let mut command = server.command_under_faketime();
    command.env("FAKETIME_TIMESTAMP_FILE", &clock);
    command.envs([("FAKETIME_CACHE_DURATION", "1"), ("TZ", "UTC")]);
    server.launch_as(command);
    let mut lobby = server.visit(&key(1), "").await;
    lobby.pass_the_cabinets().await.see("new today").await;
    let mut daily = server.visit(&key(1), "daily").await;
    Board::find(&mut daily, Board::INTERMEDIATE).await.win(&mut daily).await;
    lobby.see("won").await;
    std::fs::write(&clock, "@2031-02-01 00:00:05").unwrap();
    lobby.see("new today").await;
}

#[tokio::test]
#[ignore = "waits over a minute for the idle limit"]
async fn whoever_watches_a_game_that_moves_is_not_idle() {
    let server = Server::with(&[("LIMITS__IDLE_MINUTES", "1")]);
    server.ask(&key(1), "name mika").await;
    let mut player = server.visit(&key(1), "expert").await;
    let mut idler = server.visit(&key(4), "").await;
    let mut watcher = server.visit(&key(2), "watch mika").await;
    let mut reader = Text::open(&server, &key(3), "watch mika").await;
    for moves in 1..=7 {
        sleep(Duration::from_secs(10)).await;
        player.send("f").await;
        watcher.see(&format!("Moves      {moves}")).await;
    }
    idler.see("You were idle").await;
    reader.say("help", "quit: save and leave").await;
}
