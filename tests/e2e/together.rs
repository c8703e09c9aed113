use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};
use rustix::process::Signal;
use serde_json::json;

use crate::support::{Board, Server, Terminal, key};

#[tokio::test]
async fn a_watcher_sees_what_the_player_sees_until_the_player_forbids_it() {
    let server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    let mut lobby = server.visit(&noor, "").await;
    let mut player = server.visit(&mika, "beginner --no-guess").await;
    let board = Board::find(&mut player, Board::BEGINNER).await;
    lobby.pass_the_cabinets().await.see("1 live").await;
    let who = server.ask(&noor, "who --json").await.json();
    assert_eq!(
        who["players"],
        json!([{ "name": "mika", "playing": "beginner-ng" }, { "name": "noor", "playing": null }])
    );

    let mut watcher = server.visit(&noor, "watch MIKA").await;
    player.see("1 watching").await;
    player.send("h").await;
    let (column, row) = watcher.see(". . . . . . . . .").await;
    let is_cursor = |terminal: &Terminal| {
        terminal.screen().cell(row as u16 + 4, column as u16 + 6).unwrap().inverse()
    };
    watcher.until("the player's cursor", |terminal| is_cursor(terminal).then_some(())).await;
    board.win(&mut player).await;
    watcher.see("Won").await;
    lobby.see("mika set the record for Beginner").await;

    player.press("r", "Moves      0").await;
    player.press(" ", "Moves      1").await;
    player.press("p", "Paused").await;
    watcher.see("Paused").await;
    player.send("\x1b").await;
    player.pass_the_cabinets().await.click_on("Settings").await;
    player.click_on("Others may watch").await;
    player.send("\x1b").await;
    player.click_on("Continue").await;
    player.see("Paused").await;
    watcher.see("Waiting for mika's next game").await;
    let mut refused =
        server.login("guest", None).await.terminal("xterm", (80, 24), "watch mika").await;
    assert_eq!(refused.ended().await, Some(1));
    refused.see("cannot be watched").await;
    player.send("\x03").await;
    watcher.see("The player has left").await;
}

#[tokio::test]
async fn the_people_tab_lists_everybody_and_leads_to_a_game_and_a_room() {
    let server = Server::start();
    let mut visitor = server.visit(&server.named(1, "mika").await, "").await;
    visitor.press("3", "You have the arcade to yourself").await;
    let _idler = server.visit(&server.named(2, "noor").await, "").await;
    visitor.see("noor  looking round").await;
    let _player = server.visit(&server.named(3, "otto").await, "expert").await;
    visitor.click_on("otto  * Expert").await;
    visitor.see("Watching otto").await;
    visitor.send("\x1b").await;
    visitor.click_on("One board, with").await;
    visitor.click_on("New room").await;
    visitor.see("Who is here").await;
}

#[tokio::test]
async fn the_daily_is_one_try_on_one_board_and_keeps_its_secrets() {
    let mut server = Server::start();
    let loser = server.named(1, "loser").await;
    let winner = server.named(2, "winner").await;
    let mut first = server.visit(&loser, "daily").await;
    let board = Board::find(&mut first, Board::INTERMEDIATE).await;
    board.begin(&mut first).await;
    let opening = board.signs(&first);
    first.press("r", "There is one daily board").await;
    board.blow_up(&mut first).await;
    first.see("not cleared").await;
    assert!(!board.signs(&first).concat().contains('*') && first.find("same board").is_none());

    server.restart(Signal::TERM).await;
    server.visit(&loser, "daily").await.see("You have had your try").await;
    let mut second = server.visit(&winner, "daily").await;
    Board::find(&mut second, Board::INTERMEDIATE).await.begin(&mut second).await;
    assert_eq!(board.signs(&second), opening);
    server.visit(&loser, "watch winner").await.see("Win today's daily").await;
    second.press("p", "clock runs on").await;
    second.hang_up().await;
    tokio::time::sleep(std::time::Duration::from_secs(2)).await;
    let mut second = server.visit(&winner, "daily").await;
    second.press("p", "Moves").await;
    board.agree(&mut second, &opening).await;
    board.win(&mut second).await;
    second.see("s, streak 1").await;

    let game = server.latest_game(&winner).await;
    assert!(game["time_ms"].as_u64().unwrap() >= 2000 && game["marks"] == json!([]));
    let export = format!("replay {} --format rawvf", game["id"]);
    server.ask(&loser, &export).await.fails(1, "once you have won it");
    assert_eq!(server.ask(&winner, &export).await.status, Some(0));
    // Neither had won anything before today.
    let scores = server.ask(&winner, "scores daily --json").await.json();
    assert_eq!(scores["board"], "daily");
    assert_eq!(scores["entries"], json!([scores["own"]]));
    assert!(scores["own"]["new"] == true && scores["own"]["rank"].is_null());
    server.visit(&winner, "daily").await.see("Start at the cell marked +").await;
}

#[tokio::test]
async fn a_quick_match_is_rated_and_a_dropped_racer_gets_their_seat_back() {
    let server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    let mut racers = Vec::new();
    for racer in [&mika, &noor] {
        let mut terminal = server.visit(racer, "").await;
        terminal.pass_the_cabinets().await.click_on("Race").await;
        terminal.press("h\r", "Code: ").await;
        racers.push(terminal);
    }
    let mut second = racers.pop().unwrap();
    let mut first = racers.pop().unwrap();
    first.see("Starting in").await;
    first.send("\r").await;
    let board = Board::find(&mut first, Board::BEGINNER).await;
    Board::find(&mut second, Board::BEGINNER).await;
    let untouched = board.signs(&second);
    let mut rival =
        server.login("play", Some(&noor)).await.terminal("xterm", (80, 24), "watch mika").await;
    assert_eq!(rival.ended().await, Some(1));

    board.win(&mut first).await;
    first.see("Place 1 of 2. Waiting").await;
    second.hang_up().await;
    let mut second = server.visit(&noor, "").await;
    board.agree(&mut second, &untouched).await;
    board.clear(&mut second).await;
    second.see("Place 2 of 2. Your rating goes from 1000 to").await;
    first.see("Podium").await;

    let entries = server.ask(&mika, "scores race --json").await.json()["entries"].take();
    assert_eq!((&entries[0]["name"], &entries[1]["name"]), (&json!("mika"), &json!("noor")));
    assert!(entries[0]["score"].as_u64().unwrap() > 1000);
    first.press("b", "Race again").await;
    first.press("v", "mika played game").await;
    first.press("\x1b", "Race again").await;
    first.send("r").await;
    second.see("1 of 2 want a rematch").await;
    second.press("r", "Get ready").await;
}

#[tokio::test]
async fn coop_screens_converge_with_one_member_stalled_and_the_board_survives_a_restart() {
    let mut server = Server::start();
    let mut rng = ChaCha8Rng::seed_from_u64(6);
    let mut members = vec![server.visit(&key(0), "coop").await];
    let join = format!("join {}", members[0].word_after("Code:").await.to_lowercase());
    members.push(server.visit(&key(1), &join).await);
    let stalled = server.stall(&key(9), &join).await;
    members[0].send("\r").await;
    let board = Board::find(&mut members[0], Board::EXPERT).await;
    members.push(server.visit(&key(2), &join).await);
    board.begin(&mut members[0]).await;

    for round in 0..4 {
        let [safe, mines] =
            [0.0, 1.0].map(|wanted| board.cells(&members[0], |odds| odds == wanted));
        for _ in 0..40 {
            // A right click on a number would chord, so flags go on certain mines only.
            let (button, cells) = if rng.random() { (2, &mines) } else { (0, &safe) };
            if let Some(&cell) = cells.choose(&mut rng) {
                members[rng.random_range(..3usize)].click(button, board.place(cell)).await;
            }
        }
        if round == 1 {
            members.pop().unwrap().hang_up().await;
            members.push(server.visit(&key(2), &join).await);
        }
    }
    // Each member's moves stay in order, so all are in once each one's last is.
    let mut unknown = board.cells(&members[0], |odds| odds > 0.0 && odds < 1.0);
    for member in &mut members {
        // Its screen is read only now, and a blank one would look like open cells.
        member.see("Shares").await;
        member.see("? help").await;
        // A move that is still on its way may open the cell first.
        while !board.try_to_flag(member, unknown.pop().unwrap()).await {}
    }
    let signs = board.signs(&members[2]);
    for member in &mut members {
        board.agree(member, &signs).await;
    }

    drop(stalled);
    server.restart(Signal::TERM).await;
    board.agree(&mut server.visit(&key(3), &join).await, &signs).await;
}

#[tokio::test]
async fn a_coop_win_gives_each_their_share_and_the_room_stays_open() {
    let server = Server::start();
    let mut maker = server.visit(&key(1), "coop beginner").await;
    let join = format!("join {}", maker.word_after("Code:").await);
    let mut helper = server.visit(&key(2), &join).await;
    maker.send("\x1b").await;
    helper.see("Press Enter to start").await;
    helper.send("\r").await;
    Board::find(&mut helper, Board::BEGINNER).await.win(&mut helper).await;
    helper.see("100%").await;
    assert_eq!(server.latest_game(&key(2)).await["level"], "coop beginner");

    let mut late = server.visit(&server.named(3, "otto").await, &join).await;
    late.see("You play the next round").await;
    late.see("Teamwork").await;
    for command in ["join 00000", "join x"] {
        let mut late = server.login("guest", None).await.terminal("xterm", (80, 24), command).await;
        assert_eq!(late.ended().await, Some(1));
        late.see("no room has that code").await;
    }
}
