use super::{A, Arcade, B, MIKA, NOOR};
use crate::support::{Board, eventually, key};

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn a_dare_its_answer_and_privacy_cross_nodes() {
    let arcade = Arcade::start().await;
    arcade.nodes[A].win(&key(MIKA)).await;
    let mut sender = arcade.visit(A, MIKA, "").await;
    let mut rival = arcade.visit(B, NOOR, "").await;
    rival.see("Here now: mika").await;
    arcade.ask(A, MIKA, "dare noor").await;
    rival.see("mika dares you").await;
    rival.press("m", "Ghost").await;
    Board::find(&mut rival, Board::BEGINNER).await.win(&mut rival).await;
    sender.see("your run at Beginner").await;

    arcade.ask(B, MIKA, "private on").await;
    let is_hidden = async || !arcade.ask(B, NOOR, "who").await.out.contains("mika");
    eventually("mika leaves the list", is_hidden).await;
}
