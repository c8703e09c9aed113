//! What has to come through a stop, a signal or a wrong clock.

use std::{process::Command, time::Duration};

use rustix::process::{Signal, kill_process};
use serde_json::json;

use crate::support::{Board, Server, eventually, key};

#[tokio::test]
async fn every_signal_that_stops_the_server_says_goodbye() {
    let mut server = Server::stopped(&[]);
    for (moves, signal) in (1..).zip([Signal::HUP, Signal::QUIT, Signal::INT]) {
        // The tests themselves may be running under nohup, which the server would inherit.
        let mut with_signals = Command::new("env");
        with_signals.arg("--default-signal");
        server.launch_as(server.command_under(with_signals));
        let mut terminal = server.visit(&key(1), "expert").await;
        kill_process(server.pid(), Signal::USR1).unwrap();
        terminal.press(if moves == 1 { "f" } else { "pf" }, &format!("Moves{moves:7}")).await;
        assert_eq!(server.stop(signal).await, Some(0));
        assert_eq!(terminal.ended().await, Some(0));
        terminal.see("The arcade is restarting").await;
    }
}

#[tokio::test]
async fn under_nohup_a_hangup_changes_nothing() {
    let mut server = Server::stopped(&[]);
    server.launch_as(server.command_under(Command::new("nohup")));
    kill_process(server.pid(), Signal::HUP).unwrap();
    server.win(&key(1)).await;
    assert!(!server.log().contains("stopping"));
}

#[tokio::test]
async fn after_a_restart_a_coop_member_is_back_at_the_board_unless_they_left_it() {
    for signal in [Signal::TERM, Signal::KILL] {
        let mut server = Server::start();
        let mut host = server.visit(&key(1), "coop intermediate").await;
        let join = format!("join {}", host.word_after("Code:").await);
        let _late = server.visit(&key(2), &join).await;
        let mut leaver = server.visit(&key(3), &join).await;
        host.send("\r").await;
        let board = Board::find(&mut host, Board::INTERMEDIATE).await;
        board.begin(&mut host).await;
        leaver.press("\x1b", "q leave").await;
        // A kill may lose the last two seconds.
        tokio::time::sleep(Duration::from_millis(2500)).await;

        for returning in [key(1), key(2)] {
            server.restart(signal).await;
            server.visit(&key(3), "").await.see("q leave").await;
            board.agree(&mut server.visit(&returning, "").await, &board.signs(&host)).await;
        }
    }
}

#[tokio::test]
#[ignore = "needs faketime"]
async fn a_clock_that_was_a_year_ahead_keeps_nobody_off_todays_board() {
    let mut server = Server::start();
    let today = async |server: &Server| {
        let scores = server.ask(&key(1), "scores beginner-ng --period today --json").await;
        scores.json()["entries"].as_array().unwrap().len()
    };
    server.stop(Signal::TERM).await;
    let mut ahead = server.command_under_faketime();
    ahead.env("FAKETIME", "+365d");
    server.launch_as(ahead);
    server.win(&key(1)).await;

    server.restart(Signal::TERM).await;
    assert_eq!(today(&server).await, 0);
    server.win(&key(1)).await;
    assert_eq!(today(&server).await, 1);
    let mut daily = server.visit(&key(1), "daily").await;
    Board::find(&mut daily, Board::INTERMEDIATE).await.win(&mut daily).await;
    eventually("the daily's rank", async || {
        server.ask(&key(1), "scores daily --json").await.json()["own"]["rank"] == json!(1)
    })
    .await;
}
