use rustix::process::Signal;

use super::{A, Arcade, B, MIKA, NOOR};
use crate::support::{Text, key};

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn a_live_match_crosses_nodes_and_outlives_one_of_them() {
    let mut arcade = Arcade::start().await;
    let mut mika =
        Text::open(&arcade.nodes[A], &key(MIKA), "four 10+0 --friend --side first").await;
    let code = mika.hear("Code:").await.trim().rsplit(' ').next().unwrap().to_owned();
    let mut noor = Text::open(&arcade.nodes[B], &key(NOOR), &format!("join {code}")).await;
    mika.hear("Your move").await;
    mika.play(&mut noor, "12").await;
    arcade.answers(A, "who", "/players/1/playing", "four").await;
    let mut watcher = arcade.visit(A, MIKA, "watch noor").await;
    watcher.see("Moves      2").await;
    mika.play(&mut noor, "12").await;
    watcher.see("Moves      4").await;

    arcade.nodes[A].stop(Signal::KILL).await;
    let mut mika = Text::open(&arcade.nodes[B], &key(MIKA), "").await;
    mika.hear("Your move").await;
    mika.play(&mut noor, "121").await;
    noor.hear("You lose. Your rating goes from 1000").await;
    arcade.answers(B, "scores four", "/entries/0/name", "mika").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn a_lobby_hears_of_a_challenge_and_a_text_player_keeps_a_board_that_changes_nodes() {
    let mut arcade = Arcade::start().await;
    let mut lobby = arcade.visit(B, NOOR, "").await;
    arcade.ask(A, MIKA, "challenge noor four --side second").await;
    lobby.see("mika challenges you").await;

    let mut host = arcade.visit(A, MIKA, "coop expert").await;
    let mut text = Text::open(
        &arcade.nodes[B],
        &key(NOOR),
        &format!("join {}", host.word_after("Code:").await),
    )
    .await;
    host.see("noor").await;
    host.send("\r").await;
    let start = text.hear("Start with:").await.rsplit(": ").next().unwrap().trim().to_owned();
    text.say(&start, "cells changed").await;
    arcade.saves_a_room().await;
    arcade.nodes[A].stop(Signal::TERM).await;
    let hidden = text.say("show", "Row 16").await;
    let row = hidden.lines().find(|row| row.starts_with("Row") && row.ends_with('.')).unwrap()
        [4..6]
        .trim()
        .to_owned();
    crate::support::eventually("a move", async || {
        !text.say(&format!("flag {row} 30\nedge"), "hidden neighbour").await.contains("The room")
    })
    .await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn strangers_who_ask_at_once_on_two_nodes_are_all_paired() {
    let arcade = Arcade::start().await;
    let seek = async |number: u64| {
        let mut text =
            Text::open(&arcade.nodes[number as usize % 2], &key(number), "four --quick").await;
        text.hear(", against").await;
        text
    };
    let _paired = futures_util::future::join_all((10..22).map(seek)).await;
    let matches = "SELECT count(*) FROM arcade_records WHERE key >= 'M' AND key < 'N'";
    assert_eq!(arcade.postgres.sql(matches), "6");
}
