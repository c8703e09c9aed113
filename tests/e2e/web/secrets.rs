//! The web is shown what a stranger at a terminal is.

use super::{Cells, arcade, get, json, latest_game_id, open, page, win};
use crate::support::{Server, Text, eventually, key};

/// Everything that can be had of a finished game's board.
const OF_THE_BOARD: [&str; 2] = ["frames", "picture.svg"];

async fn first_status(server: &Server, name: &str) -> String {
    let frame = open(server, &format!("/watch/{name}/frames")).await.event().await.unwrap();
    assert!(Cells::of(&frame).text().contains("Waiting for"));
    frame["status"].as_str().unwrap().into()
}

/// A game is drawn with its figures beside it, under a heading in a blue that no sign has.
async fn preview_has_a_board(server: &Server, id: &str) -> bool {
    let preview = open(server, &format!("/games/{id}/preview.png")).await.bytes().await;
    let mut reader = png::Decoder::new(std::io::Cursor::new(preview)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels.chunks(3).any(|pixel| pixel == [0x5f, 0xaf, 0xff])
}

#[tokio::test]
async fn an_open_daily_is_seen_neither_live_nor_afterwards() {
    let server = arcade(&[]);
    let mika = server.named(1, "mika").await;
    let mut daily = Text::open(&server, &mika, "daily word").await;
    daily.say("crane", "CRANE").await;
    let mut stream = open(&server, "/watch/mika/frames").await;
    let mut cells = Cells::default();
    cells.follow(&mut stream, "Win today's daily").await;
    let before = page(&server, "/watch/mika/picture.svg").await;
    daily.say("moist", "MOIST").await;
    assert_eq!(page(&server, "/watch/mika/picture.svg").await, before);
    assert!(!page(&server, "/").await.contains("/watch/mika"));

    daily.send("resign").await;
    let id = latest_game_id(&server, &mika).await;
    for end in OF_THE_BOARD {
        assert_eq!(get(&server, &format!("/games/{id}/{end}")).await.0, 403, "{end}");
    }
    assert_eq!(get(&server, &format!("/api/games/{id}")).await.0, 403);
    let shown = page(&server, &format!("/games/{id}")).await;
    assert!(shown.contains("secret until midnight") && !shown.to_lowercase().contains("crane"));
    assert!(!shown.contains("<figure") && !shown.contains("<pre"));

    assert!(!preview_has_a_board(&server, &id).await);
    let ordinary = Text::open(&server, &mika, "2048").await;
    ordinary.send("left\nup").await;
    ordinary.send("right").await;
    ordinary.send("resign").await;
    eventually("its result", async || latest_game_id(&server, &mika).await != id).await;
    assert!(preview_has_a_board(&server, &latest_game_id(&server, &mika).await).await);
}

#[tokio::test]
async fn an_unfinished_game_has_no_page_and_its_live_picture_has_no_hidden_cell() {
    let server = arcade(&[]);
    let (mut first, opening) = Text::json(&server, &key(1), "klondike").await;
    first.ask("s").await;
    let id = opening["id"].as_str().unwrap();
    for end in ["", "/frames", "/picture.svg", "/preview.png"] {
        assert_eq!(get(&server, &format!("/games/{id}{end}")).await.0, 404, "{end}");
    }

    // Each has one more safe cell, somewhere among 77. Those that open alike must look alike.
    let mut alike = Vec::new();
    for number in 10..20 {
        let player = server.named(number, &format!("p{number}")).await;
        let mut game = Text::open(&server, &player, "custom 9x9/79").await;
        if game.say("open 1 1", "1 1: ").await.ends_with("3.\n") {
            alike.push((number, game));
        }
    }
    let mut covers = std::collections::BTreeSet::new();
    for (number, _game) in &alike {
        let mut cells = Cells::default();
        let path = format!("/watch/p{number}/frames?size=narrow&still=true");
        cells.follow(&mut open(&server, &path).await, "Moves 1 ").await;
        // The clock is above the board.
        covers.insert(cells.0.split_off(&(9, 0)));
    }
    assert!(alike.len() > 4 && covers.len() == 1, "{} of {}", covers.len(), alike.len());
}

#[tokio::test]
async fn a_race_cannot_be_watched() {
    let server = arcade(&[]);
    let [mika, noor] = server.mika_and_noor().await;
    let mut host = server.visit(&mika, "race").await;
    let code = host.word_after("Code:").await;
    let _rival = server.visit(&noor, &format!("join {code}")).await;
    host.see("noor").await;
    assert_eq!(first_status(&server, "mika").await, "mika is in a game that cannot be watched.");
    assert!(!page(&server, "/watch").await.contains("/watch/mika"));
}

#[tokio::test]
async fn going_private_hides_a_profile_and_ends_what_a_browser_sees_at_once() {
    let server = arcade(&[]);
    let (id, _result) = win(&server).await;
    let mut stream = open(&server, "/watch/mika/frames").await;
    let mut cells = Cells::default();
    cells.follow(&mut stream, "Won").await;
    let preview = async || open(&server, "/players/mika/preview.png").await.bytes().await;
    let public_preview = preview().await;

    server.ask(&key(1), "private on").await;
    cells.follow(&mut stream, "Waiting for mika").await;
    assert_eq!(stream.event().await, None);
    assert_eq!(first_status(&server, "mika").await, "mika is not playing now.");
    let profile = json(&server, "/api/players/mika").await;
    assert_eq!(profile, serde_json::json!({ "name": "mika", "private": true }));
    let shown = page(&server, "/players/mika").await;
    assert!(shown.contains("is private") && !shown.contains(&id) && !shown.contains("1 game"));
    assert_ne!(preview().await, public_preview);
    eventually("no mika", async || !page(&server, "/watch").await.contains("mika")).await;
}
