use rustix::process::Signal;
use serde_json::json;

use super::{A, Arcade, B, MIKA, NOOR};
use crate::support::{Board, INSTANT_WIN, Terminal, eventually, key, postgres::PASSWORD};

/// The old host's seat is empty, and the room answers.
async fn is_taken_up(member: &mut Terminal) {
    member.see("away").await;
    member.lose_sight_of("out of reach").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn a_killed_nodes_game_is_resumed_on_the_other_and_its_players_leave_the_list() {
    let mut arcade = Arcade::start().await;
    let mut player = arcade.visit(A, MIKA, "expert").await;
    let board = Board::find(&mut player, Board::EXPERT).await;
    arcade.saves(async || board.begin(&mut player).await).await;
    let mut watcher = arcade.visit(B, NOOR, "watch mika").await;
    arcade.nodes[A].stop(Signal::KILL).await;

    watcher.see("The player has left").await;
    arcade.answers(B, "who", "/players", json!([{ "name": "noor", "playing": null }])).await;
    let mut resumed = arcade.visit(B, MIKA, "").await;
    resumed.see("Paused").await;
    resumed.send("p").await;
    board.agree(&mut resumed, &board.signs(&player)).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn a_coop_board_is_taken_up_when_its_node_dies_or_stops() {
    for signal in [Signal::KILL, Signal::TERM] {
        let mut arcade = Arcade::start().await;
        let (mut host, mut guest) = arcade.room("coop intermediate").await;
        let board = Board::find(&mut guest, Board::INTERMEDIATE).await;
        arcade.saves_a_room().await;
        arcade.saves(async || board.begin(&mut guest).await).await;
        board.agree(&mut host, &board.signs(&guest)).await;
        arcade.nodes[A].stop(signal).await;

        eventually("a new host", async || {
            arcade.postgres.sql("SELECT count(*) FROM arcade_nodes") == "1"
        })
        .await;
        is_taken_up(&mut guest).await;
        assert_eq!(board.signs(&guest), board.signs(&host));
        board.win(&mut guest).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn a_race_ends_unrated_whichever_node_dies() {
    for dying in [A, B] {
        let mut arcade = Arcade::start().await;
        let mut racers = <[Terminal; 2]>::from(arcade.room("race beginner").await);
        let survivor = &mut racers[1 - dying];
        Board::find(survivor, Board::BEGINNER).await;
        arcade.nodes[dying].stop(Signal::KILL).await;
        survivor.see("server has stopped").await;
        survivor.see("has ended unrated").await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn while_the_database_is_away_play_goes_on_and_nothing_is_lost_or_doubled() {
    let outages: [[fn(&Arcade); 2]; 2] = [
        [
            |arcade| arcade.postgres.control("stop -m immediate"),
            |arcade| arcade.postgres.control("start"),
        ],
        [
            |arcade| arcade.links.iter().for_each(|link| link.cut()),
            |arcade| arcade.links.iter().for_each(|link| link.mend()),
        ],
    ];
    let arcade = Arcade::start().await;
    let mut winners =
        [arcade.visit(A, MIKA, INSTANT_WIN).await, arcade.visit(B, MIKA, "custom 2x2/3").await];
    let mut saver = arcade.visit(A, MIKA, "expert").await;
    arcade.answers(B, "who", "/players/0/name", "mika").await;
    let (mut host, mut guest) = arcade.room("coop beginner").await;
    let board = Board::find(&mut guest, Board::BEGINNER).await;
    Board::find(&mut host, Board::BEGINNER).await;
    for (round, [begin, end]) in outages.into_iter().enumerate() {
        begin(&arcade);
        saver.press("f", "Saving is delayed").await;
        saver.press("f", &format!("Moves{:7}", 2 * round + 2)).await;
        for winner in &mut winners {
            winner.press(" ", "not saved yet").await;
            winner.press("r", "This game").await;
            winner.press(" ", "not saved yet").await;
        }
        guest.press("l", "out of reach").await;
        board.click(&mut host, 2, (round, 0)).await;

        end(&arcade);
        for winner in &mut winners {
            winner.see("i figures").await;
            winner.press("r", "This game").await;
        }
        saver.lose_sight_of("Saving is delayed").await;
        board.agree(&mut guest, &board.signs(&host)).await;
        board.click(&mut guest, 2, (round, 8)).await;
        board.agree(&mut host, &board.signs(&guest)).await;
        arcade.answers(B, "me", "/wins", 4 * round + 4).await;
    }
    arcade.answers(A, "who", "/players/1/playing", "coop beginner").await;
    arcade.answers(A, "me", "/games", 8).await;
    arcade.visit(B, MIKA, "expert").await.see("Moves      4").await;
    assert!(arcade.nodes.iter().all(|node| !node.log().contains(PASSWORD) && !node.log().contains("lease has run out")));
}

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn a_watcher_catches_up_on_notifications_that_were_lost() {
    let arcade = Arcade::start().await;
    let mut player = arcade.visit(A, MIKA, "expert").await;
    arcade.answers(B, "who", "/players/0/playing", "expert").await;
    let mut watcher = arcade.visit(B, NOOR, "watch mika").await;
    player.see("1 watching").await;
    arcade
        .postgres
        .sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'");
    player.press("flflf", "Moves      3").await;
    watcher.see("Moves      3").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn a_node_that_was_cut_off_cannot_overwrite_a_newer_game_or_board() {
    let arcade = Arcade::start().await;
    let mut stale = arcade.visit(A, MIKA, "expert").await;
    arcade.saves(async || stale.send("f").await).await;
    let (mut host, mut guest) = arcade.room("coop beginner").await;
    let board = Board::find(&mut guest, Board::BEGINNER).await;
    Board::find(&mut host, Board::BEGINNER).await;
    arcade.saves_a_room().await;
    arcade.links[A].cut();
    stale.press("lflflf", "Moves      4").await;
    board.click(&mut host, 2, (0, 0)).await;

    let mut newer = arcade.visit(B, MIKA, "expert").await;
    arcade.saves(async || newer.press("pjf", "Moves      2").await).await;
    is_taken_up(&mut guest).await;
    board.click(&mut guest, 2, (8, 8)).await;
    arcade.links[A].mend();

    stale.see("taken over by a newer connection").await;
    board.agree(&mut host, &board.signs(&guest)).await;
    assert_eq!(board.sign(&host, (0, 0)), '.');
    drop(newer);
    arcade.visit(A, MIKA, "expert").await.see("Moves      2").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn a_game_begun_in_an_outage_is_kept_unless_it_would_displace_an_older_one() {
    let arcade = Arcade::start().await;
    let mut older = arcade.visit(A, MIKA, "expert").await;
    arcade.saves(async || older.press("flf", "Moves      2").await).await;
    older.send("\x03").await;
    older.ended().await;
    arcade.postgres.control("stop");
    let mut games =
        [arcade.visit(B, MIKA, "expert").await, arcade.visit(B, MIKA, "beginner").await];
    for game in &mut games {
        game.press("f", "Saving is delayed").await;
    }
    arcade.ask(B, MIKA, "me").await.fails(1, "the store is not available");
    arcade.postgres.control("start");
    games[1].see("mika").await;
    games[0].see("Your older game keeps this level's save").await;
    games[1].lose_sight_of("Saving is delayed").await;
    arcade.visit(A, MIKA, "beginner").await.see("Moves      1").await;
    arcade.visit(A, MIKA, "expert").await.see("Moves      2").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn what_waits_out_an_outage_outlives_its_node() {
    for signal in [Signal::KILL, Signal::TERM] {
        let mut arcade = Arcade::start().await;
        let mut winner = arcade.visit(A, MIKA, "beginner --no-guess").await;
        let mut saver = arcade.visit(A, MIKA, "expert").await;
        let mut host = arcade.visit(A, NOOR, "coop intermediate").await;
        host.send("\r").await;
        let board = Board::find(&mut host, Board::INTERMEDIATE).await;
        arcade.postgres.control("stop -m immediate");

        Board::find(&mut winner, Board::BEGINNER).await.win(&mut winner).await;
        winner.see("not saved yet").await;
        board.begin(&mut host).await;
        saver.press("f", "Saving is delayed").await;
        saver.press("lf", "Moves      2").await;
        // A kill may lose the last two seconds.
        tokio::time::sleep(std::time::Duration::from_secs(3)).await;
        let status = arcade.nodes[A].stop(signal).await;
        assert_eq!(status, (signal == Signal::TERM).then_some(0));

        arcade.postgres.control("start");
        for _ in 0..2 {
            arcade.nodes[A].launch();
            arcade.answers(B, "scores beginner-ng", "/entries/0/name", "mika").await;
            arcade.answers(B, "me", "/games", 1).await;
            arcade.nodes[A].stop(Signal::TERM).await;
        }
        arcade.visit(B, MIKA, "expert").await.see("Moves      2").await;
        board.agree(&mut arcade.visit(B, NOOR, "").await, &board.signs(&host)).await;
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn a_game_has_one_owner_across_nodes_when_its_key_is_linked() {
    let arcade = Arcade::start().await;
    let code = arcade.nodes[B].guest_code().await;
    let mut first = arcade.visit(A, MIKA, "intermediate").await;
    arcade.nodes[B].login(&code, Some(&key(MIKA))).await.run("me", b"").await;
    arcade.saves(async || first.press("f", "Moves      1").await).await;
    first.press("lf", "Moves      2").await;
    arcade.visit(B, MIKA, "intermediate").await.see("Moves      2").await;
    first.see("taken over by a newer connection").await;
}
