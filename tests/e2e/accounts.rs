use rustix::process::Signal;
use serde_json::json;

use crate::support::{Board, Key, Server, key};

async fn name_of(server: &Server, user: &str, key: Option<&Key>) -> String {
    server.login(user, key).await.run("me --json", b"").await.json()["name"]
        .as_str()
        .unwrap()
        .into()
}

fn stored_bytes(server: &Server) -> Vec<u8> {
    std::fs::read(server.path("data/sled/db")).unwrap()
}

fn contains(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|window| window == text.as_bytes())
}

#[tokio::test]
async fn a_guests_code_brings_them_back_and_is_neither_stored_nor_logged() {
    let mut server = Server::start();
    let code = server.guest_code().await;
    server.login(&code.to_uppercase(), None).await.visit("").await.see("Paused").await;
    let name = name_of(&server, &code, None).await;

    let mut idler = server.login("guest", Some(&key(1))).await.visit("").await;
    let idlers_name = idler.lines()[0].split_whitespace().last().unwrap().to_owned();
    idler.pass_the_cabinets().await.click_on("Settings").await;
    idler.send("l\x03").await;
    idler.ended().await;
    server.stop(Signal::TERM).await;
    let stored = stored_bytes(&server);
    assert!(contains(&stored, &name) && !contains(&stored, &idlers_name));
    assert!(!contains(&stored, &code) && !server.log().contains(&code));
}

#[tokio::test]
async fn a_code_links_a_new_key_and_asks_before_merging_one_with_games() {
    let server = Server::start();
    let fresh = key(1);
    let veteran = key(2);
    let code = server.guest_code().await;
    let name = name_of(&server, &code, Some(&fresh)).await;
    assert_eq!(name_of(&server, "play", Some(&fresh)).await, name);

    let mut terminal = server.visit(&veteran, "beginner --no-guess").await;
    Board::find(&mut terminal, Board::BEGINNER).await.win(&mut terminal).await;
    assert_eq!(name_of(&server, &code, Some(&veteran)).await, name);
    assert_ne!(name_of(&server, "play", Some(&veteran)).await, name);

    let mut terminal = server.login(&code, Some(&veteran)).await.visit("").await;
    terminal.click_on("Link the key and merge").await;
    terminal.see("The key is linked").await;
    let me = server.ask(&veteran, "me --json").await.json();
    assert_eq!(
        (&me["name"], &me["wins"], me["keys"].as_array().unwrap().len()),
        (&json!(name), &json!(1), 2)
    );
}

#[tokio::test]
async fn the_profile_makes_a_code_and_unlinks_a_key() {
    let server = Server::start();
    let player = key(1);
    let name = name_of(&server, "play", Some(&player)).await;
    let mut terminal = server.visit(&player, "").await;
    for step in ["Profile", "name, sign-in code", "Make a sign-in code"] {
        terminal.click_on(step).await;
    }
    let line = terminal.word_after(&format!("ssh -p {}", server.port)).await;
    terminal.click_on("Unlink this key").await;
    terminal.click_on("Unlink it").await;
    terminal.lose_sight_of("SHA256").await;
    assert_ne!(name_of(&server, "play", Some(&player)).await, name);
    assert_eq!(name_of(&server, line.split('@').next().unwrap(), None).await, name);
}

#[tokio::test]
async fn the_profile_shows_a_guests_code_on_request_only() {
    let server = Server::start();
    let mut guest = server.login("anybody", None).await.visit("expert").await;
    guest.press(" ", "Moves      1").await;
    guest.send("\x1b").await;
    guest.click_on("Profile").await;
    guest.see("show my code").await;
    assert!(guest.find("@").is_none());
    guest.press("n", "Show your sign-in code").await;
    assert!(guest.find("@").is_none());
    guest.send("\x1b").await;
    let name = guest.word_after("You are").await;
    guest.click_on("show my code").await;
    let line = guest.word_after(&format!("ssh -p {}", server.port)).await;
    let code = line.split('@').next().unwrap();
    assert_eq!(name_of(&server, code, None).await, name.trim_end_matches('.'));
    guest.click_on("Hide it").await;
    guest.lose_sight_of(code).await;
}

#[tokio::test]
async fn wrong_codes_are_limited_for_each_address() {
    let server = Server::with(&[("LIMITS__WRONG_CODES_PER_MINUTE_PER_IP", "1")]);
    for answer in ["is not known", "too many wrong sign-in codes"] {
        server.login("aaaaa-bbbbb-ccccc-ddddd", None).await.run("me", b"").await.fails(1, answer);
    }
}

#[tokio::test]
async fn settings_are_kept_with_the_player() {
    let server = Server::start();
    let player = key(1);
    let mut terminal = server.visit(&player, "").await;
    terminal.pass_the_cabinets().await.click_on("Settings").await;
    terminal.press("\x1b[6~\x1b[6~jjjj", "Question marks").await;
    terminal.click_on("Question marks").await;
    terminal.press("jjjjjjj\r", "Press a new key for: Flag").await;
    terminal.press("ö", "? f").await;
    terminal.send("\x03").await;
    terminal.ended().await;

    let mut terminal = server.visit(&player, "beginner").await;
    let board = Board::find(&mut terminal, Board::BEGINNER).await;
    terminal.press("öÖ", "Moves      2").await;
    assert_eq!(board.sign(&terminal, (4, 4)), '?');
}
