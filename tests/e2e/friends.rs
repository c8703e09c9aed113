//! Today, following, blocking, dares and what waits, as players meet them.

use base64::{Engine, prelude::BASE64_STANDARD};
use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::{Board, Key, Server, Terminal, Text, eventually, includes, key};

async fn asked(server: &Server, key: &Key, command: &str) -> Value {
    server.ask(key, &format!("{command} --json")).await.json()
}

async fn win_daily(server: &Server, key: &Key) -> Terminal {
    let mut terminal = server
        .login("play", Some(key))
        .await
        .terminal("xterm-256color", (80, 24), "daily --theme ascii")
        .await;
    Board::find(&mut terminal, Board::INTERMEDIATE).await.win(&mut terminal).await;
    terminal.see("c share").await;
    terminal
}

/// The text of the first OSC sequence that begins so.
async fn request(terminal: &mut Terminal, start: &str) -> String {
    let find = |terminal: &Terminal| {
        let received = String::from_utf8_lossy(&terminal.received);
        Some(received.split_once(&format!("\x1b]{start}"))?.1.split_once('\x1b')?.0.to_owned())
    };
    terminal.until("a request to the terminal", find).await
}

#[tokio::test]
async fn a_first_daily_is_listed_as_new_seen_by_friends_and_shared_without_a_spoiler() {
    let server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    let fresh = asked(&server, &mika, "today").await;
    assert_eq!(fresh["streak"], 0);
    assert!(includes(&fresh["puzzles"][0], &json!({ "game": "minesweeper", "status": "ready" })));
    let dailies = fresh["puzzles"].as_array().unwrap().len();
    server.ask(&noor, "follow MIKA").await;

    let mut winner = win_daily(&server, &mika).await;
    winner.press("c", "Your card").await;
    let today = asked(&server, &mika, "today").await;
    assert_eq!((&today["streak"], &today["puzzles"][0]["status"]), (&json!(1), &json!("won")));
    let copied = BASE64_STANDARD.decode(request(&mut winner, "52;c;").await).unwrap();
    let copied = String::from_utf8(copied).unwrap();
    assert_eq!(copied, today["share"].as_str().unwrap());
    let lines: Vec<&str> = copied.lines().collect();
    assert_eq!(lines[0], format!("ssh-arcade {}, streak 1", today["day"].as_str().unwrap()));
    assert!(lines[1].starts_with("Minesweeper: cleared in ") && lines.len() == 3);
    assert!(lines[2].starts_with(&format!("ssh -p {} play@", server.port)));

    server.visit(&mika, "").await.see(&format!(" 1/{dailies}  ^ 1 day")).await;

    let listed = json!({ "entries": [{ "name": "mika", "rank": null, "new": true }] });
    assert!(includes(&asked(&server, &noor, "scores daily").await, &listed));
    let mut friend = server.visit(&noor, "").await;
    friend.press("2", "to take the * from mika").await;
    friend.resize((160, 48)).await;
    friend.see("new  mika").await;
    friend.resize((80, 24)).await;
    friend.press("\r", ". . .").await;
    Board::find(&mut friend, Board::INTERMEDIATE).await.begin(&mut friend).await;
    let status = async || asked(&server, &noor, "today").await["puzzles"][0]["status"].clone();
    eventually("a try under way", async || status().await == "playing").await;
}

#[tokio::test]
async fn a_dare_is_the_same_board_once_with_a_ghost_and_counts_between_the_two() {
    let mut server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    let mut sender = server.visit(&mika, "beginner --no-guess").await;
    let board = Board::find(&mut sender, Board::BEGINNER).await;
    board.win(&mut sender).await;
    sender.see("First clear").await;
    let numbers = board.signs(&sender);
    sender.press("c", "Name:").await;
    sender.press("nobody\r", "no player is called nobody").await;
    sender.press("\x15noor\r", "noor has a week to beat your").await;

    let mut rival = server.visit(&noor, "").await;
    rival.see("While you were away").await;
    rival.press("m", "You have one try").await;
    let board = Board::find(&mut rival, Board::BEGINNER).await;
    rival.press("r", "A dare has one try").await;
    rival.see("Ghost").await;
    board.begin(&mut rival).await;
    let is_over = rival.find("You win").is_some();
    if !is_over {
        server.restart(Signal::TERM).await;
        rival = server.visit(&noor, "beat").await;
        rival.see("Paused").await;
        rival.press("p", "To beat").await;
        rival.lose_sight_of("Paused").await;
        board.win(&mut rival).await;
    }
    rival.see("mika's").await;
    board.agree(&mut rival, &numbers).await;

    assert_eq!(asked(&server, &noor, "scores beginner-ng").await["own"], Value::Null);
    server.ask(&noor, "beat --text").await.fails(1, "no dare waits");
    let record = &asked(&server, &mika, "profile noor").await["head_to_head"];
    assert_eq!(
        ["wins", "losses", "draws"]
            .map(|count| record[count].as_u64().unwrap())
            .iter()
            .sum::<u64>(),
        1
    );
    let told = json!({ "waiting": [{ "kind": "dare_answered", "from": "noor" }] });
    assert!(includes(&asked(&server, &mika, "waiting --clear").await, &told));
    assert_eq!(asked(&server, &mika, "waiting").await["waiting"], json!([]));
}

#[tokio::test]
async fn a_dare_at_2048_deals_the_same_tiles_as_text() {
    let server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    let moves = ["left", "down", "right", "down"].repeat(8);
    let (mut sender, opening) = Text::json(&server, &mika, "2048").await;
    let mut boards = vec![opening["state"]["rows"].clone()];
    assert!(boards[0].is_array());
    for direction in &moves {
        boards.push(sender.ask(direction).await["state"]["rows"].clone());
    }
    sender.ask("resign").await;
    let dare = asked(&server, &mika, "dare noor").await;

    let command = format!("beat {}", dare["id"].as_str().unwrap());
    let (mut rival, opening) = Text::json(&server, &noor, &command).await;
    assert_eq!(opening["state"]["rows"], boards[0]);
    for (direction, board) in moves.iter().zip(&boards[1..]) {
        assert_eq!(rival.ask(direction).await["state"]["rows"], *board);
    }
    let mut on_screen = server.visit(&noor, "beat").await;
    on_screen.see("Paused").await;
    on_screen.press("r", "Press again to end your one try").await;
    on_screen.press("r", "You matched mika's").await;
    let draws =
        async || asked(&server, &noor, "profile mika").await["head_to_head"]["draws"].clone();
    eventually("a draw", async || draws().await == 1).await;
    assert_eq!(asked(&server, &noor, "waiting").await["waiting"], json!([]));
}

#[tokio::test]
async fn word_of_a_challenge_waits_for_the_clock_to_stop_and_reaches_the_desktop_if_wanted() {
    let server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    let client = server.login("play", Some(&noor)).await;
    let mut settings = client.terminal("xterm-256color", (80, 24), "--theme ascii").await;
    settings.pass_the_cabinets().await.click_on("Settings").await;
    settings.click_on("Desktop notices").await;
    let is_kept =
        async || asked(&server, &noor, "export").await["settings"]["notifications"] == "on";
    eventually("the setting", is_kept).await;

    let client = server.login("play", Some(&noor)).await;
    let mut playing = client.terminal("xterm-256color", (80, 24), "expert --theme ascii").await;
    let board = Board::find(&mut playing, Board::EXPERT).await;
    board.begin(&mut playing).await;
    server.ask(&mika, "challenge noor four --side second").await;
    assert_eq!(
        request(&mut settings, "9;").await,
        "ssh-arcade: mika challenges you to Four in a Row."
    );
    playing.press("?", "Help").await;
    assert_eq!(
        request(&mut playing, "9;").await,
        "ssh-arcade: mika challenges you to Four in a Row."
    );
    let received = String::from_utf8_lossy(&playing.received).into_owned();
    assert!(received.find("Help") < received.find("challenges"));

    let client = server.login("play", Some(&mika)).await;
    let mut unasked = client.terminal("xterm-256color", (80, 24), "--theme ascii").await;
    unasked.see("Here now: noor").await;
    server.ask(&noor, "invite mika abcde").await.fails(1, "no room has that code");
    let (_waiting, opening) = Text::json(&server, &noor, "four --friend").await;
    server.ask(&noor, &format!("invite mika {}", opening["code"])).await;
    unasked.see("noor invites you").await;
    assert!(!String::from_utf8_lossy(&unasked.received).contains("\x1b]9;"));
}

#[tokio::test]
async fn people_leads_to_a_party_and_asks_for_a_name_on_the_way() {
    let server = Server::start();
    let [_, noor] = server.mika_and_noor().await;
    let mut invited = server.visit(&noor, "").await;
    let mut host = server.login("otto", Some(&key(3))).await.visit("").await;
    host.press("3", "noor").await;
    host.press("i", "What should the others call you?").await;
    host.see("otto_").await;
    host.press("\r", "noor is invited").await;
    let code = host.word_after("Code:").await;
    invited.see("otto invites you").await;
    invited.press("m", &format!("Code: {code}")).await;

    let mut late = server.login("pia", Some(&key(4))).await.visit(&format!("join {code}")).await;
    late.see("Be called pia").await;
    late.press("\x0e", "pia_").await;
    late.send("\r").await;
    host.see("pia").await;
}

#[tokio::test]
async fn a_blocked_player_cannot_reach_or_watch_and_a_private_one_is_not_seen() {
    let server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    server.win(&mika).await;
    server.win(&key(3)).await;
    server.ask(&noor, "follow nobody-here").await.fails(1, "no player is called");
    server.ask(&noor, "follow").await.fails(2, "NAME");
    server.login("play", None).await.run("follow mika", b"").await.fails(1, "guest");
    server.ask(&noor, "follow mika").await;
    let friends = asked(&server, &noor, "scores beginner-ng --friends").await;
    assert!(includes(&friends, &json!({ "entries": [{ "name": "mika" }] })), "{friends}");

    let mut playing = server.visit(&mika, "expert").await;
    playing.press(" ", "Moves      1").await;
    server.visit(&noor, "watch mika").await.see("Moves      1").await;
    server.ask(&mika, "block noor").await;
    server.ask(&noor, "watch mika --text").await.fails(1, "not playing");
    let mut party = server.visit(&noor, "party").await;
    let invitation = format!("invite mika {}", party.word_after("Code:").await);
    for command in ["challenge mika four", &invitation] {
        server.ask(&noor, command).await.fails(1, "not taking");
    }
    assert_eq!(asked(&server, &noor, "friends").await["following"], json!([]));
    assert_eq!(asked(&server, &mika, "export").await["friends"]["blocked"], json!(["noor"]));
    server.ask(&mika, "unblock noor").await;
    assert_eq!(asked(&server, &noor, "profile mika").await["wins"], 1);

    server.ask(&mika, "private on").await;
    let is_listed = async || server.ask(&noor, "who").await.out.contains("mika");
    eventually("mika leaves the list", async || !is_listed().await).await;
    server.ask(&noor, "watch mika --text").await.fails(1, "not playing");
    let profile = asked(&server, &noor, "profile mika").await;
    assert!(profile["private"] == true && profile["wins"].is_null(), "{profile}");
    server.ask(&mika, "private off").await;
    eventually("mika is back", is_listed).await;
}

#[tokio::test]
async fn a_party_counts_head_to_head_and_a_block_mutes_and_unlists_it() {
    let server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    let mut host = server.visit(&mika, "party --public").await;
    let code = host.word_after("Code:").await;
    host.press("i", "Name:").await;
    host.press("noor\r", "noor is invited").await;
    let invitation = &asked(&server, &noor, "waiting").await["waiting"][0];
    assert_eq!(invitation["command"], format!("join {code}"));
    let mut guest = Text::open(&server, &noor, &format!("join {code}")).await;
    host.see("2 of 16").await;
    host.send("\r").await;
    Board::find(&mut host, Board::BEGINNER).await.win(&mut host).await;
    guest.send("pass").await;
    let record = async || asked(&server, &noor, "profile mika").await["head_to_head"].clone();
    eventually("the race", async || {
        record().await == json!({ "wins": 0, "losses": 1, "draws": 0 })
    })
    .await;

    guest.send("cheer 4").await;
    host.see("Wow!").await;
    assert_eq!(asked(&server, &noor, "rooms").await["rooms"][0]["host"], "mika");
    server.ask(&mika, "block noor").await;
    assert_eq!(asked(&server, &noor, "rooms").await["rooms"], json!([]));
    host.lose_sight_of("Wow!").await;
    guest.say("cheer 5", "Oops!").await;
    guest.send("ready").await;
    host.see("1 of 2 ready").await;
    assert!(host.find("Oops!").is_none());
    host.press("\x1b", &format!("join with its code: {code}")).await;
}

#[tokio::test]
async fn a_block_keeps_two_apart_in_a_private_room_and_in_quick_races() {
    let server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    server.ask(&mika, "block noor").await;
    for (hosts, knocks) in [(&mika, &noor), (&noor, &mika)] {
        let mut host = server.visit(hosts, "party").await;
        let code = host.word_after("Code:").await;
        server.ask(knocks, &format!("join {code} --text")).await.fails(1, "no room has that code");
    }

    let mut first = server.visit(&mika, "race --quick").await;
    first.see("1 of").await;
    let _second = server.visit(&noor, "race --quick").await;
    let stranger = key(8);
    eventually("a race each", async || {
        let listed = asked(&server, &stranger, "rooms").await["rooms"].take();
        let rooms = listed.as_array().unwrap();
        rooms.len() == 2 && rooms.iter().all(|room| room["members"] == 1)
    })
    .await;
}

#[tokio::test]
async fn racing_the_bot_asks_for_no_name_and_a_block_takes_a_challenge_off_the_screen() {
    let server = Server::start();
    let mut nameless = server.visit(&key(3), "").await;
    nameless.pass_the_cabinets().await.click_on("Race").await;
    nameless.click_on("Race the bot").await;
    nameless.see("Get ready").await;

    let [mika, noor] = server.mika_and_noor().await;
    server.ask(&mika, "challenge noor four --side second").await;
    let mut lobby = server.visit(&noor, "").await;
    lobby.see("mika challenges you").await;
    server.ask(&noor, "block mika").await;
    lobby.lose_sight_of("mika challenges you").await;
}
