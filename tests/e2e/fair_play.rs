//! No way to a record but playing well, and no game lost to the link.

use std::{sync::Arc, time::Duration};

use russh::{
    client,
    keys::{HashAlg, agent::AgentIdentity},
};
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::support::{
    Board, Client, Key, Relay, Server, Terminal, Trusting, eventually, key, ssh_string,
};

const LEVEL: &str = "intermediate --no-guess";

async fn has_save(server: &Server, player: &Key, level: &str) -> bool {
    let me = server.ask(player, "me --json").await.json();
    me["saves"].as_array().unwrap().iter().any(|save| save["level"] == level)
}

/// The first visit began before the key changed accounts.
async fn has_one_owner(server: &Server, mut first: Terminal, board: Board) {
    let player = key(1);
    eventually("a save", async || has_save(server, &player, "intermediate-ng").await).await;
    let mut second = server.visit(&player, LEVEL).await;
    first.see("taken over by a newer connection").await;
    second.press("p", "i hint").await;
    let unhinted = second.text();
    second.send("i").await;
    let note = |screen: &str| screen.lines().nth(22).map(str::trim).map(String::from);
    second
        .until("a hint", |terminal| (note(&terminal.text()) != note(&unhinted)).then_some(()))
        .await;
    let mut third = server.visit(&player, LEVEL).await;
    third.send("p").await;
    third.lose_sight_of("Paused").await;
    board.win(&mut third).await;
    third.see("does not rank").await;
    let games = server.ask(&player, "history --json").await.json();
    assert_eq!(games["games"][0]["marks"], json!(["paused", "hinted"]));
}

#[tokio::test]
async fn a_game_has_one_owner_when_its_key_is_linked_to_another_account() {
    let server = Server::start();
    let code = server.guest_code().await;
    let mut first = server.visit(&key(1), LEVEL).await;
    let board = Board::find(&mut first, Board::INTERMEDIATE).await;
    server.login(&code, Some(&key(1))).await.run("me", b"").await;
    board.begin(&mut first).await;
    has_one_owner(&server, first, board).await;
}

#[tokio::test]
async fn a_game_has_one_owner_when_its_account_is_merged_into_another() {
    let server = Server::start();
    let code = server.guest_code().await;
    server.win(&key(1)).await;
    let mut first = server.visit(&key(1), LEVEL).await;
    let board = Board::find(&mut first, Board::INTERMEDIATE).await;
    board.begin(&mut first).await;
    let mut merging = server.login(&code, Some(&key(1))).await.visit("").await;
    merging.click_on("Link the key and merge").await;
    merging.see("The key is linked").await;
    has_one_owner(&server, first, board).await;
}

struct WrongSignature;

impl russh::Signer for WrongSignature {
    type Error = russh::SendError;

    async fn auth_sign(
        &mut self,
        _: &AgentIdentity,
        _: Option<HashAlg>,
        request: Vec<u8>,
    ) -> Result<Vec<u8>, Self::Error> {
        Ok([request, ssh_string(&[ssh_string(b"ssh-ed25519"), ssh_string(&[7; 64])].concat())]
            .concat())
    }
}

#[tokio::test]
async fn somebody_whose_key_failed_is_told_so() {
    let server = Server::start();
    let public = key(1).public_key().clone();
    let address = ("127.0.0.1", server.port);
    let mut connection = client::connect(Arc::default(), address, Trusting).await.unwrap();
    let signer = &mut WrongSignature;
    let answer = connection.authenticate_publickey_with("play", public.clone(), None, signer).await;
    assert!(!answer.unwrap().success());
    connection.authenticate_keyboard_interactive_start("play", None).await.unwrap();
    let client = Client(Arc::new(connection));

    let print = public.fingerprint(HashAlg::Sha256).to_string();
    let printed = client.run("me --json", b"").await;
    assert!(printed.error.contains(&print) && printed.json()["guest"] == true);
    let mut terminal = client.visit("expert").await;
    terminal.see("Your SSH key did not sign you in").await;
    terminal.see(&print).await;
    terminal.press("\r", "This game").await;
    assert_eq!(server.ask(&key(1), "me").await.error, "");
}

async fn snakes(server: &Server, view: &str) -> Value {
    let command = format!("scores snake --view {view} --json");
    server.ask(&key(1), &command).await.json()["entries"].take()
}

async fn is_listed_as_paused(server: &Server) {
    eventually("its result", async || snakes(server, "all").await != json!([])).await;
    assert_eq!(snakes(server, "all").await[0]["marks"], json!(["paused"]));
    assert_eq!(snakes(server, "unbroken").await, json!([]));
}

#[tokio::test]
async fn a_snake_that_was_paused_sets_no_record() {
    let server = Server::start();
    let mut snake = server.visit(&key(1), "snake").await;
    snake.press("kp", "Paused").await;
    snake.press("p", "You lose").await;
    is_listed_as_paused(&server).await;
}

#[tokio::test]
async fn a_snake_lost_to_a_stall_goes_back_to_what_its_player_saw() {
    // The wall is 1.3 s away. The first stall ends before the link counts as silent.
    for stall in [1600, 3000].map(Duration::from_millis) {
        let server = Server::start();
        let relay = Relay::to(server.port);
        let client = Client::connect(relay.port, "play", Some(&key(1))).await.unwrap();
        let mut snake = client.visit("snake").await;
        let (_, first_row) = snake.see("oo").await;
        snake.send("k").await;
        snake.lose_sight_of("Press an arrow key").await;
        relay.cut();
        sleep(stall).await;
        relay.mend();
        snake.see("Your connection stalled").await;
        assert_eq!(server.ask(&key(1), "me --json").await.json()["games"], 0);

        snake.send("p").await;
        let (_, row) = snake.see("oo").await;
        assert!(first_row - row < 5, "{}", snake.text());
        snake.see("You lose").await;
        is_listed_as_paused(&server).await;
    }
}
