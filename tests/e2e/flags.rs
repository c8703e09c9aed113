use serde_json::Value;

use crate::support::{Server, Text, cells_of, key};

fn scores(object: &Value) -> [u64; 2] {
    [0, 1].map(|seat| object["state"]["scores"][seat].as_u64().unwrap())
}

/// Of the first hidden cell, as a move names it.
fn first_hidden(object: &Value) -> String {
    let index = cells_of(object).find('.').unwrap();
    format!("{} {}", index / 16 + 1, index % 16 + 1)
}

#[tokio::test]
async fn a_program_plays_flags_to_the_end_against_the_bot_and_is_told_no_hidden_mine() {
    let server = Server::start();
    let (mut game, mut latest) = Text::json(&server, &key(1), "flags --bot 6").await;
    assert_eq!(cells_of(&latest), ".".repeat(256));
    let mut bots_kept_turns = 0;
    while latest["status"] == "ready" || latest["status"] == "playing" {
        let found = ['A', 'B'].map(|letter| cells_of(&latest).matches(letter).count() as u64);
        assert_eq!(found, scores(&latest));
        assert!(!cells_of(&latest).contains('*'));
        let is_own_turn = latest["your_turn"] == true;
        let next = if is_own_turn {
            game.ask(&format!("open {}", first_hidden(&latest))).await
        } else {
            game.object().await
        };
        assert!(next["error"].is_null(), "{next}");
        if is_own_turn && next["status"] == "playing" {
            assert_eq!(next["your_turn"], scores(&next)[0] > scores(&latest)[0]);
        }
        bots_kept_turns += u32::from(!is_own_turn && next["your_turn"] == false);
        latest = next;
    }
    assert!(bots_kept_turns > 0 && scores(&latest).into_iter().max() >= Some(26));
    assert_eq!(cells_of(&latest).matches(['A', 'B', '*']).count(), 51);
    let history = server.ask(&key(1), "history --json").await.json();
    assert_eq!(history["games"][0]["outcome"], latest["status"]);
}

#[tokio::test]
async fn a_correspondence_match_of_flags_keeps_its_mines_from_everybody_until_it_ends() {
    let server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    let made = server.ask(&mika, "challenge noor flags --json").await.json();
    let id = made["id"].as_str().unwrap();
    let (mut first, mut latest) = Text::json(&server, &mika, &format!("match {id}")).await;
    while latest["your_turn"] == true {
        latest = first.ask(&format!("open {}", first_hidden(&latest))).await;
    }
    let (mut second, opening) = Text::json(&server, &noor, &format!("match {id}")).await;
    assert_eq!((&opening["state"], &opening["your_turn"]), (&latest["state"], &Value::Bool(true)));
    second.ask(&format!("open {}", first_hidden(&opening))).await;

    server.ask(&mika, &format!("replay {id} --text")).await.fails(1, "no finished game");
    let mut watcher = server.visit(&key(3), "watch noor --theme ascii").await;
    watcher.see("of 26").await;
    assert_eq!(watcher.find("*"), None);
    let mut screen = server.visit(&mika, &format!("match {id} --theme ascii")).await;
    screen.see("of 26").await;
    assert_eq!(screen.find("*"), None);
    screen.press("xx", "You lose").await;
    screen.see("*").await;
    watcher.see("noor wins by resignation.").await;
}
