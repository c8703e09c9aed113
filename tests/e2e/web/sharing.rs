//! Links from the terminal, and the asciicast file.

use std::process::Command;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::Value;

use super::{arcade, latest_game_id, open, page, win};
use crate::support::{INSTANT_WIN, Text, eventually, key, run};

const URL: &str = "https://a.example";

fn usual_terminal() -> vt100::Parser {
    vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0)
}

#[tokio::test]
async fn a_result_gives_its_link_and_the_page_there_has_a_preview() {
    let server = arcade(&[("PUBLIC_URL", URL)]);
    let (id, mut terminal) = win(&server).await;
    let link = format!("{URL}/games/{id}");
    terminal.see(&link).await;
    terminal.press("u", "clipboard").await;
    terminal.see(&link).await;
    terminal.press("\x1b", "You win").await;
    terminal.press("r", "Moves      0").await;
    assert!(terminal.find(URL).is_none());

    let shown = page(&server, &format!("/games/{id}")).await;
    assert!(shown.contains(&format!(r#"property="og:image" content="{link}/preview.png""#)));
    let preview = open(&server, &format!("/games/{id}/preview.png")).await.bytes().await;
    let reader = png::Decoder::new(std::io::Cursor::new(preview)).read_info().unwrap();
    assert_eq!(reader.info().size(), (1200, 630));
}

#[tokio::test]
async fn a_match_gives_its_link_on_a_screen_in_text_and_in_json() {
    let server = arcade(&[("PUBLIC_URL", URL)]);
    let (mut program, opening) = Text::json(&server, &key(1), "four --bot 1 --side first").await;
    assert!(opening["link"].is_null());
    program.ask("4").await;
    program.object().await;
    let link = format!("{URL}/games/{}", opening["id"].as_str().unwrap());
    assert_eq!(program.ask("resign").await["link"], link);

    let mut text = Text::open(&server, &key(2), INSTANT_WIN).await;
    let said = text.say("open 2 2", "Its link").await;
    assert!(said.ends_with(&format!("{URL}/games/{}\n", latest_game_id(&server, &key(2)).await)));

    let client = server.login("play", Some(&key(3))).await;
    let mut terminal = client.terminal("xterm", (40, 20), "four --bot 1 --side second").await;
    terminal.see("Your move").await;
    terminal.send("4").await;
    terminal.lose_sight_of("Click a column").await;
    terminal.see("Your move").await;
    terminal.press("xx", "link").await;
    let is_live = async || page(&server, "/watch").await.contains("● watch");
    eventually("a resigned match to be live no more", async || !is_live().await).await;
    terminal.press("u", "clipboard").await;
    let link = format!("{URL}/games/{}", latest_game_id(&server, &key(3)).await);
    let request = format!("\x1b]52;c;{}", BASE64_STANDARD.encode(link));
    assert!(String::from_utf8_lossy(&terminal.received).contains(&request));
}

#[tokio::test]
async fn a_rooms_result_gives_its_link_in_text_and_its_page_has_the_place() {
    let server = arcade(&[("PUBLIC_URL", URL)]);
    let [mika, noor] = server.mika_and_noor().await;
    let (mut host, opening) = Text::json(&server, &mika, "race word").await;
    let join = format!("join {}", opening["code"].as_str().unwrap());
    let mut rival = Text::open(&server, &noor, &join).await;
    rival.say("ready", "ready").await;
    host.send("start").await;
    while host.object().await["your_turn"] != true {}
    for word in ["crane", "moist", "pudgy", "whelk", "fjord", "blitz"] {
        host.send(word).await;
        rival.send(word).await;
    }
    let said = rival.hear("Its link").await;
    let path = said.trim_end().rsplit(URL).next().unwrap();
    assert!(page(&server, path).await.contains("Place in the race"));
}

#[tokio::test]
async fn without_an_address_there_is_no_link() {
    let server = arcade(&[]);
    let (_, terminal) = win(&server).await;
    assert!(terminal.find("link").is_none() && terminal.find("/games/").is_none());
}

#[tokio::test]
async fn a_cast_is_asciicast_2_and_plays_the_game_to_its_end() {
    let server = arcade(&[]);
    let (id, _result) = win(&server).await;
    let cast = server.ask(&key(2), &format!("replay {id} --format CAST")).await.out;
    let mut lines = cast.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let header = lines.next().unwrap();
    assert_eq!([&header["version"], &header["width"], &header["height"]], [2, 80, 24]);
    let mut terminal = usual_terminal();
    let mut screens = Vec::new();
    let mut latest = 0.0;
    for event in lines {
        let time = event[0].as_f64().unwrap();
        assert!(time >= latest && event[1] == "o", "{event}");
        latest = time;
        terminal.process(event[2].as_str().unwrap().as_bytes());
        screens.push(terminal.screen().contents());
    }
    assert_eq!(header["duration"], latest);
    assert!(screens[1].contains("mika · Minesweeper") && !screens[1].contains("Won"));
    assert!(screens.last().unwrap().contains("Won") && !terminal.screen().hide_cursor());
    server.ask(&key(2), &format!("replay {id} --format gif")).await.fails(1, "every game has cast");
}

#[tokio::test]
#[ignore = "needs asciinema"]
async fn asciinema_plays_a_cast() {
    let server = arcade(&[]);
    let (id, _result) = win(&server).await;
    let cast = server.ask(&key(2), &format!("replay {id} --format cast")).await.out;
    std::fs::write(server.path("game.cast"), cast).unwrap();
    // It plays only to a terminal.
    let mut command = Command::new("script");
    command.args(["-qec", "asciinema play --speed 20 game.cast", "/dev/null"]);
    command.current_dir(&server.folder).env("HOME", server.folder.path()).env("LANG", "C.UTF-8");
    let played = run(&mut command, b"");
    let mut terminal = usual_terminal();
    terminal.process(&played.bytes);
    let screen = terminal.screen().contents();
    assert!(played.status == Some(0) && screen.contains("Won"), "{played:?}");
}
