use serde_json::json;

use super::{A, Arcade, B, MIKA, NOOR};
use crate::support::{Board, eventually, key};

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn a_win_on_one_node_is_watched_and_ranked_on_the_other() {
    let arcade = Arcade::start().await;
    let mut lobby = arcade.visit(B, NOOR, "").await;
    let mut rival = arcade.visit(B, NOOR, "beginner --no-guess").await;
    let mut player = arcade.visit(A, MIKA, "beginner --no-guess").await;
    let board = Board::find(&mut player, Board::BEGINNER).await;
    lobby.see("3 online").await;
    arcade
        .answers(B, "who", "/players/0", json!({ "name": "mika", "playing": "beginner-ng" }))
        .await;

    board.click(&mut player, 2, (0, 0)).await;
    let mut watchers =
        [arcade.visit(B, NOOR, "watch MIKA").await, arcade.visit(B, NOOR, "watch mika").await];
    player.see("2 watching").await;
    board.agree(&mut watchers[0], &board.signs(&player)).await;
    board.click(&mut player, 2, (0, 0)).await;
    board.win(&mut player).await;
    watchers[1].see("Won").await;
    lobby.see("mika set the record for Beginner").await;
    rival.see("mika").await;
    arcade.answers(B, "scores beginner-ng", "/entries/0/name", "mika").await;

    drop(watchers);
    player.lose_sight_of("watching").await;
    let mut watcher = arcade.visit(B, NOOR, "watch mika").await;
    player.send("\x03").await;
    watcher.see("The player has left").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn moves_cross_only_while_somebody_elsewhere_needs_them() {
    let arcade = Arcade::start().await;
    let mut player = arcade.visit(A, MIKA, "expert").await;
    arcade.postgres.sql("ALTER SYSTEM SET log_statement = 'all'");
    arcade.postgres.control("reload");
    let dispatches = || {
        std::fs::read_to_string(arcade.postgres.path("log")).unwrap().matches("is_paused").count()
    };
    let mut nearby = arcade.visit(A, NOOR, "watch mika").await;
    arcade.saves(async || player.send("f").await).await;
    nearby.see("Moves      1").await;
    assert_eq!(dispatches(), 0);

    arcade.visit(B, NOOR, "watch mika").await.see("Moves      1").await;
    player.see("1 watching").await;
    arcade.saves(async || player.send("f").await).await;
    let sent = dispatches();
    arcade.saves(async || player.send("f").await).await;
    assert!(sent > 0 && dispatches() == sent);
}

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn a_game_longer_than_a_notification_reaches_its_watcher_whole() {
    let arcade = Arcade::start().await;
    let mut player = arcade.visit(A, MIKA, "custom 100x100/3000").await;
    player.press(" \x1b[H", "Moves   1").await;
    // More at once would be a paste.
    for moves in (301..=3001).step_by(300) {
        player.press(&"f".repeat(300), &format!("Moves   {moves}")).await;
    }
    arcade.visit(B, NOOR, "watch mika").await.see("Moves   3001").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn a_quick_match_is_found_and_rated_across_nodes() {
    let arcade = Arcade::start().await;
    let mut racers = [arcade.visit(A, MIKA, "").await, arcade.visit(B, NOOR, "").await];
    for racer in &mut racers {
        racer.pass_the_cabinets().await.click_on("Race").await;
        racer.see("Quick match").await;
    }
    for racer in &mut racers {
        racer.send("h\r").await;
    }
    for racer in &mut racers {
        racer.see("Starting in").await;
    }
    for racer in &mut racers {
        racer.send("\r").await;
    }
    for racer in racers.iter_mut().rev() {
        Board::find(racer, Board::BEGINNER).await.clear(racer).await;
    }
    racers[1].see("Place 1 of 2. Your rating goes from 1000 to").await;
    racers[0].see("Place 2 of 2. Your rating goes from 1000 to").await;
    arcade.answers(A, "scores race", "/entries/0/name", "noor").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn a_coop_is_won_together_across_nodes() {
    let arcade = Arcade::start().await;
    let (mut host, mut guest) = arcade.room("coop intermediate").await;
    let board = Board::find(&mut host, Board::INTERMEDIATE).await;
    board.begin(&mut host).await;
    // The seat is found again without its code, and the older connection is told.
    let mut again = arcade.visit(B, NOOR, "").await;
    guest.see("a newer connection has your seat").await;
    board.agree(&mut again, &board.signs(&host)).await;
    board.win(&mut again).await;
    host.see("You win").await;
    arcade.answers(B, "history", "/games/0/level", "coop intermediate").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn a_save_moves_between_nodes_with_its_last_move_and_the_daily_is_the_same() {
    let arcade = Arcade::start().await;
    let mut older = arcade.visit(A, MIKA, "expert").await;
    for (moves, node) in [(1, B), (2, A)] {
        older.press("f", &format!("Moves{moves:7}")).await;
        let mut newer = arcade.visit(node, MIKA, "expert").await;
        older.see("taken over by a newer connection").await;
        newer.see(&format!("Moves{moves:7}")).await;
        newer.send("p").await;
        older = newer;
    }

    let mut dailies = [arcade.visit(A, MIKA, "daily").await, arcade.visit(B, NOOR, "daily").await];
    let mut openings = Vec::new();
    for daily in &mut dailies {
        let board = Board::find(daily, Board::INTERMEDIATE).await;
        board.begin(daily).await;
        openings.push(board.signs(daily));
    }
    assert_eq!(openings[0], openings[1]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn an_admins_acts_reach_every_node_even_one_that_was_away() {
    let arcade = Arcade::start().await;
    std::fs::create_dir_all(arcade.nodes[A].path("keys")).unwrap();
    std::fs::write(
        arcade.nodes[A].path("keys/admins"),
        key(MIKA).public_key().to_openssh().unwrap(),
    )
    .unwrap();
    arcade.answers(A, "admin status", "/nodes", 2).await;
    assert_eq!(arcade.ask(B, NOOR, "name MIKA").await.status, Some(1));
    let mut visitor = arcade.visit(B, NOOR, "").await;
    arcade.ask(A, MIKA, "admin announce Back soon").await;
    visitor.see("Back soon").await;
    arcade.ask(A, MIKA, "admin rename noor nora").await;
    visitor.see("nora").await;

    arcade.links[B].cut();
    arcade
        .postgres
        .sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'");
    assert_eq!(arcade.ask(A, MIKA, "admin ban nora").await.status, Some(0));
    arcade.links[B].mend();
    assert_eq!(visitor.ended().await, Some(1));
    arcade.links[B].cut();
    arcade.ask(B, NOOR, "me").await.fails(1, "banned");
    arcade.links[B].mend();
    arcade.ask(A, MIKA, "admin unban nora").await;
    eventually("the unban", async || arcade.ask(B, NOOR, "me").await.status == Some(0)).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn a_party_is_found_watched_and_changes_its_game_across_nodes() {
    let arcade = Arcade::start().await;
    let mut host = arcade.visit(A, MIKA, "party --public").await;
    let mut guest = arcade.visit(B, NOOR, "").await;
    guest.pass_the_cabinets().await.see("1 open").await;
    guest.press("r", "with mika").await;
    guest.press("\r", "Waiting for mika").await;
    guest.send(" ").await;
    host.see("1 of 2 ready").await;
    host.send("\r").await;
    let board = Board::find(&mut guest, Board::BEGINNER).await;
    Board::find(&mut host, Board::BEGINNER).await;
    board.win(&mut guest).await;
    guest.press("v", "Watching mika").await;
    board.begin(&mut host).await;
    board.agree(&mut guest, &board.signs(&host)).await;
    guest.press("e", "Good luck").await;
    guest.send("2").await;
    host.see("noor: Good luck!").await;
    host.press("x", "Press again").await;
    host.press("x", "podium").await;

    host.press("g\x1b[F", "Matches, in pairs").await;
    host.click_on("Four in a Row").await;
    host.press("r", "You play noor").await;
    host.see("Your turn").await;
    host.send("4").await;
    guest.see("Your turn").await;
    guest.press("4", "Their turn").await;
    host.see("Your turn").await;
    host.press("x", "Press again").await;
    host.send("x").await;
    guest.see("podium").await;
    guest.press("b", "+5 ======  10").await;
    arcade.answers(B, "history", "/games/0/level", "four").await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL and OpenSSH"]
async fn a_battle_shows_each_the_field_on_the_other_node() {
    let arcade = Arcade::start().await;
    let (mut host, mut guest) = arcade.room("race blocks").await;
    host.see("Hold").await;
    guest.see("mika").await;
    host.send("  ").await;
    let has_stack = |row: &String| row.chars().skip(56).any(|sign| "8o".contains(sign));
    guest
        .until("the other's stack", |own| own.lines()[13..17].iter().any(has_stack).then_some(()))
        .await;
    guest.press(&" ".repeat(20), "2nd place").await;
    host.see("You win").await;
}
