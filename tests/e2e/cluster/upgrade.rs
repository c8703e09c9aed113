//! This version beside a running node of the first release, which sets aside whatever it cannot
//! decode. `.ci/released` builds that release and runs this.

use std::process::Command;

use futures_util::future::join_all;
use rustix::process::Signal;
use serde_json::json;

use super::{A, Arcade, B, MIKA, NOOR};
use crate::support::{Board, Server, Text, eventually, includes, key, run};

const NEW: usize = A;
const OLD: usize = B;

async fn play_snake(arcade: &Arcade, node: usize, player: u64, keys: &str) {
    let mut snake = arcade.visit(node, player, "snake").await;
    snake.press(keys, "Rank").await;
}

/// Enough equal results that their group gets a record of its own.
async fn tie(node: &Server, players: std::ops::Range<u64>) {
    for player in players {
        let mut snake = node.visit(&key(player), "snake").await;
        snake.send("kr\x03").await;
        snake.ended().await;
    }
}

/// With the path of the released program, which the node `OLD` runs.
async fn mixed_versions() -> (Arcade, String) {
    let released = std::env::var("RELEASED_BUILD").unwrap();
    let mut arcade = Arcade::stopped([&[], &[]]);
    let command = arcade.nodes[OLD].set_up(Command::new(&released));
    arcade.nodes[OLD].launch_as(command);
    arcade.nodes[NEW].launch();
    arcade.name_players().await;
    (arcade, released)
}

#[tokio::test]
#[ignore = "needs PostgreSQL, OpenSSH, and RELEASED_BUILD: the program as built from f2d3846"]
async fn a_released_node_races_in_a_party_and_hosts_a_race() {
    let (arcade, _) = mixed_versions().await;
    for (home, away) in [(NEW, OLD), (OLD, NEW)] {
        let mut host = arcade.visit(home, MIKA, "race beginner").await;
        let join = format!("join {}", host.word_after("Code:").await);
        let mut guest = arcade.visit(away, NOOR, &join).await;
        host.see("noor").await;
        // A party's keys, which must not break the stream between the two.
        if home == NEW {
            host.press("g", "has been upgraded").await;
            host.press("e", "Good luck").await;
            host.press("2", "mika: Good luck!").await;
        } else {
            guest.see("Waiting for mika").await;
            guest.send(" e2").await;
        }
        host.send("\r").await;
        Board::find(&mut guest, Board::BEGINNER).await.win(&mut guest).await;
        Board::find(&mut host, Board::BEGINNER).await.clear(&mut host).await;
        host.see("Place 2 of 2. This race was not rated.").await;
        host.send("r").await;
        guest.see("Get ready").await;
        for mut racer in [host, guest] {
            racer.send("\x03").await;
            racer.ended().await;
        }
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL, OpenSSH, and RELEASED_BUILD: the program as built from f2d3846"]
async fn a_released_node_meets_no_record_that_it_would_set_aside() {
    let (mut arcade, released) = mixed_versions().await;

    // Everything that this version writes and that one does not.
    play_snake(&arcade, NEW, MIKA, "kpp").await;
    play_snake(&arcade, OLD, NOOR, "k").await;
    let mut daily = arcade.visit(NEW, MIKA, "daily").await;
    Board::find(&mut daily, Board::INTERMEDIATE).await.win(&mut daily).await;
    arcade.visit(NEW, MIKA, "expert").await.press(" i", "Moves      1").await;
    let (mut host, mut guest) = arcade.room("coop intermediate").await;
    let board = Board::find(&mut guest, Board::INTERMEDIATE).await;
    // The two versions do not put it in the same place.
    let hosts_board = Board::find(&mut host, Board::INTERMEDIATE).await;
    board.begin(&mut guest).await;
    hosts_board.agree(&mut host, &board.signs(&guest)).await;
    arcade.saves_a_room().await;
    tie(&arcade.nodes[NEW], 100..620).await;
    tie(&arcade.nodes[OLD], 620..630).await;
    let tables = "SELECT string_agg(DISTINCT chr(get_byte(key, 0)), '') FROM arcade_records";
    eventually("the new tables", async || {
        let tables = arcade.postgres.sql(tables);
        ['e', 'm', 'w'].iter().all(|table| tables.contains(*table))
    })
    .await;

    for command in ["export", "me", "history", "scores snake --limit 1000"] {
        let command = format!("{command} --json");
        let old = arcade.ask(OLD, MIKA, &command).await.json();
        let new = arcade.ask(NEW, MIKA, &command).await.json();
        assert!(includes(&new, &old), "{command}: {new} {old}");
    }
    // The released node lists no newcomer, and passes by all that is between players.
    assert_eq!(arcade.ask(OLD, MIKA, "scores daily --json").await.json()["entries"], json!([]));
    arcade.answers(NEW, "scores daily", "/entries/0/new", true).await;
    arcade.nodes[NEW].win(&key(MIKA)).await;
    let invitation = format!("invite noor {}", host.word_after("Code:").await);
    for command in ["follow noor", "dare noor", &invitation] {
        assert_eq!(arcade.ask(NEW, MIKA, command).await.status, Some(0), "{command}");
    }
    let id = arcade.ask(NEW, MIKA, "challenge noor four --json").await.json()["id"].clone();
    let mut first = Text::open(&arcade.nodes[NEW], &key(MIKA), &format!("match {id}")).await;
    let mut second = Text::open(&arcade.nodes[NEW], &key(NOOR), &format!("match {id}")).await;
    second.hear("Type help").await;
    first.play(&mut second, "1212121").await;
    let (mut against_bot, _) = Text::json(&arcade.nodes[NEW], &key(7), "four --bot 1").await;
    against_bot.ask("4").await;
    arcade.nodes[OLD].visit(&key(7), "").await.see("Minesweeper").await;
    let (mut restarting, _) = Text::json(&arcade.nodes[NEW], &key(7), "expert").await;
    restarting.ask("open 5 5").await;
    restarting.ask("new").await;
    let (mut flags, _) =
        Text::json(&arcade.nodes[NEW], &key(7), "flags --bot 1 --side first").await;
    flags.ask("open 8 8").await;
    let mut lesson = Text::open(&arcade.nodes[NEW], &key(7), "school basics").await;
    lesson.say("open 2 3", "A number counts").await;
    lesson.say("quit", "saved").await;
    arcade.nodes[OLD].visit(&key(7), "").await.see("Minesweeper").await;
    assert_eq!(arcade.ask(OLD, 7, "export").await.status, Some(0));
    let history = async |node| arcade.ask(node, MIKA, "history --json").await.json();
    assert_eq!(history(OLD).await, history(NEW).await);
    assert_eq!(history(OLD).await["games"][0]["id"], id);
    for player in [100, 400, 619, 629] {
        let mut ranks = Vec::new();
        for node in &arcade.nodes {
            let scores = node.ask(&key(player), "scores snake --json").await.json();
            ranks.push(scores["own"]["rank"].as_u64().unwrap());
        }
        assert_eq!(ranks[NEW], ranks[OLD]);
    }
    arcade.visit(OLD, MIKA, "expert").await.see("Paused").await;
    run(&mut arcade.nodes[OLD].set_up(Command::new(&released)), b"").fails(1, "it has schema 2");

    // The board moves to the released node and back, and each member finds it without its code.
    arcade.nodes[NEW].restart(Signal::TERM).await;
    guest.see("away").await;
    arcade.nodes[OLD].restart(Signal::TERM).await;
    hosts_board.agree(&mut arcade.visit(OLD, NOOR, "").await, &board.signs(&guest)).await;
    let all = arcade.ask(OLD, NOOR, "scores snake --view all --json").await.json();
    assert_eq!(all["own"]["marks"], json!([]));
    eventually("the released node's games in the tables for SQL", async || {
        let missing = "SELECT (SELECT count(*) FROM arcade_records WHERE key >= 'g' AND key < 'h')
            - (SELECT count(*) FROM arcade_games JOIN arcade_players ON arcade_players.id = player)";
        arcade.postgres.sql(missing) == "0"
    })
    .await;
    assert!(!arcade.postgres.sql(tables).contains('?'));
    assert!(arcade.nodes.iter().all(|node| !node.log().contains("set aside")));
    assert_eq!(run(arcade.nodes[NEW].command().args(["verify", "--json"]), b"").json()["ok"], true);
}

#[tokio::test]
#[ignore = "needs PostgreSQL, OpenSSH, and RELEASED_BUILD: the program as built from f2d3846"]
async fn a_released_node_and_a_new_one_lose_none_of_each_others_results() {
    const PLAYERS: u64 = 24;
    const GAMES_ON_EACH_NODE: u64 = 5;
    let (arcade, _) = mixed_versions().await;
    let play = async |node: usize, player: u64| {
        for _ in 0..GAMES_ON_EACH_NODE {
            let level = ["snake", "custom 2x2/3"][node];
            let mut game = arcade.nodes[node].visit(&key(player), level).await;
            game.send(["kr\x03", " \x03"][node]).await;
            game.ended().await;
        }
    };
    let players = 100..100 + PLAYERS;
    join_all(players.clone().flat_map(|player| [NEW, OLD].map(|node| play(node, player)))).await;
    for player in players {
        let all_count = async || {
            let me = arcade.nodes[NEW].ask(&key(player), "me --json").await.json();
            me["games"] == 2 * GAMES_ON_EACH_NODE
        };
        eventually("every game in the player's total", all_count).await;
    }
    assert_eq!(run(arcade.nodes[NEW].command().args(["verify", "--json"]), b"").json()["ok"], true);
}
