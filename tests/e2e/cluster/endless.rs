use std::time::Duration;

use rustix::process::Signal;
use tokio::time::sleep;

use super::{A, Arcade, B, MIKA, NOOR};
use crate::{
    endless::{UNPACED, sees_flags, walk},
    support::{Digger, Text, eventually, key},
};

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn the_world_is_played_across_nodes_and_taken_up_when_its_owner_dies_or_stops() {
    for signal in [Signal::KILL, Signal::TERM] {
        let mut arcade = Arcade::with([&[UNPACED], &[UNPACED]]);
        arcade.ask(A, MIKA, "name mika").await;
        let mut digger = Digger::enter(&arcade.nodes[A], &key(MIKA)).await;
        let mut noor = arcade.visit(B, NOOR, "endless").await;
        let mine = digger.field.playable((0, 0), Some(true));
        walk(&mut noor, mine).await;
        digger.text.ask(&digger.field.play(mine)).await;
        sees_flags(&mut noor, 1).await;
        noor.see(" mika ").await;
        arcade.answers(B, "scores endless --view machine", "/entries/0/score", 5).await;

        arcade.nodes[A].stop(signal).await;
        noor.lose_sight_of(" mika ").await;
        digger.text = Text::json(&arcade.nodes[B], &key(MIKA), "endless").await.0;
        let score = digger.dig(40).await;
        assert_eq!(Digger::check_books(&arcade.nodes[B], &key(MIKA)).await, score);
        walk(&mut noor, digger.field.playable(mine, Some(true))).await;
        noor.press("f", "Points 5").await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn an_owner_that_is_cut_off_stops_taking_moves_and_cannot_undo_its_successor() {
    let arcade = Arcade::with([&[UNPACED], &[UNPACED]]);
    let mut cut_off = Digger::enter(&arcade.nodes[A], &key(MIKA)).await;
    cut_off.dig(30).await;
    let (text, _) = Text::json(&arcade.nodes[B], &key(NOOR), "endless").await;
    sleep(Duration::from_secs(2)).await;
    let mut other = Digger { text, field: cut_off.field.clone() };

    arcade.links[A].cut();
    let mut lines = cut_off.field.dig(4000).into_iter();
    let stands_still = async || {
        cut_off.text.ask(&lines.next().unwrap()).await["error"].to_string().contains("stands still")
    };
    eventually("a refusal", stands_still).await;
    eventually("one node", async || {
        arcade.postgres.sql("SELECT count(*) FROM arcade_nodes") == "1"
    })
    .await;
    eventually("a new owner", async || {
        other.text.ask("who").await["error"].to_string().contains("Nobody")
    })
    .await;
    other.dig(60).await;

    arcade.links[A].mend();
    arcade.nodes[A].logs("another node has taken the world over").await;
    let is_back = async || cut_off.text.ask("who").await["message"].to_string().contains(" is at ");
    eventually("the old owner's player", is_back).await;
    assert_eq!(Digger::survey(&mut cut_off.text).await, Digger::survey(&mut other.text).await);
    Digger::check_books(&arcade.nodes[A], &key(MIKA)).await;
}
