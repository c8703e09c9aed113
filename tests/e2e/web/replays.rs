use serde_json::Value;

use super::{Cells, arcade, get, json, latest_game_id, open, page, win};
use crate::support::{Server, Text, key};

async fn stretch(server: &Server, path: &str, query: &str) -> Value {
    json(server, &format!("{path}/frames?still=true&{query}")).await
}

#[tokio::test]
async fn a_replay_runs_from_a_covered_board_to_the_win_and_a_seek_gives_the_same_frames() {
    let server = arcade(&[]);
    let path = format!("/games/{}", win(&server).await.0);
    let mut cells = Cells::default();
    let mut shown = Vec::new();
    let mut next = Value::from(0);
    while !next.is_null() {
        let mut stretch = stretch(&server, &path, &format!("from={next}")).await;
        for frame in stretch["frames"].as_array().unwrap() {
            cells.paint(frame);
            shown.push((frame["at"].as_u64().unwrap(), cells.clone()));
        }
        next = stretch["next"].take();
    }
    assert!(shown[0].1.text().contains("Moves 0") && cells.text().contains("Won"));
    assert!(shown.is_sorted_by(|(earlier, _), (later, _)| earlier < later));
    for (at, played) in shown.iter().step_by(3) {
        let sought = stretch(&server, &path, &format!("from={at}&speed=0")).await;
        assert_eq!(sought["frames"].as_array().unwrap().len(), 1);
        assert!(Cells::of(&sought["frames"][0]) == *played, "at {at}");
    }
}

#[tokio::test]
async fn a_match_has_both_players_its_verdict_and_its_last_position() {
    let server = arcade(&[]);
    let [mika, noor] = server.mika_and_noor().await;
    let id = server.ask(&mika, "challenge noor four --side first --json").await.json()["id"].take();
    let id = id.as_str().unwrap();
    let mut first = Text::open(&server, &mika, &format!("match {id}")).await;
    let mut second = Text::open(&server, &noor, &format!("match {id}")).await;
    second.hear("against mika").await;
    first.play(&mut second, "121212").await;
    assert_eq!(get(&server, &format!("/games/{id}")).await.0, 404);
    first.say("1", "You win").await;

    let shown = page(&server, &format!("/games/{id}")).await;
    for words in ["/players/mika", "/players/noor", "mika wins", "The last position, as text"] {
        assert!(shown.contains(words), "{words}");
    }
    let frames = stretch(&server, &format!("/games/{id}"), "size=narrow").await;
    let opening = Cells::of(&frames["frames"][0]).text();
    assert!(opening.contains("mika") && opening.contains("noor"), "{opening}");
}

#[tokio::test]
async fn a_board_that_is_wider_than_a_phone_is_still_shown_whole() {
    let server = arcade(&[]);
    let game = Text::open(&server, &key(1), "custom 70x30/900").await;
    game.send("open 9 9").await;
    game.send("resign").await;
    let path = format!("/games/{}", latest_game_id(&server, &key(1)).await);
    let frames = stretch(&server, &path, "size=narrow&speed=0").await;
    assert!(frames["columns"].as_u64() >= Some(140) && frames["rows"].as_u64() >= Some(30));
}

#[tokio::test]
async fn a_live_game_sends_its_moves_and_ends_when_its_player_leaves() {
    let server = arcade(&[]);
    let mika = server.named(1, "mika").await;
    let mut absent = open(&server, "/watch/mika/frames").await;
    assert_eq!(absent.event().await.unwrap()["status"], "mika is not playing now.");
    assert_eq!(absent.event().await, None);

    let mut terminal = server.visit(&mika, "expert").await;
    terminal.press(" ", "Moves      1").await;
    let mut stream = open(&server, "/watch/MIKA/frames").await;
    let mut cells = Cells::default();
    cells.follow(&mut stream, "Moves 1 ").await;
    terminal.see("1 watching").await;
    terminal.send("p").await;
    cells.follow(&mut stream, "Paused").await;
    terminal.hang_up().await;
    while stream.event().await.is_some() {}
}

#[tokio::test]
async fn a_browser_that_leaves_is_no_longer_counted_as_watching() {
    let server = arcade(&[]);
    let mut terminal = server.visit(&server.named(1, "mika").await, "2048").await;
    terminal.see("Score").await;
    let stream = open(&server, "/watch/mika/frames").await;
    terminal.see("1 watching").await;
    drop(stream);
    terminal.lose_sight_of("watching").await;
}
