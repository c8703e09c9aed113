use serde_json::json;

use crate::support::{Board, Server, Terminal, key, tool};

#[tokio::test]
async fn a_newcomer_wins_by_mouse_alone_and_is_ranked_for_whoever_is_looking() {
    let server = Server::start();
    let mika = key(1);
    let mut onlooker = server.visit(&key(2), "").await;
    onlooker.press("4", "Nobody yet.").await;

    let mut terminal = server.login("mika", Some(&mika)).await.visit("").await;
    terminal.click_on("Minesweeper").await;
    terminal.click_on("9x9, 10 mines").await;
    let board = Board::find(&mut terminal, Board::BEGINNER).await;
    board.win(&mut terminal).await;
    terminal.see("Your name for the leaderboard: mika_").await;
    terminal.click_on("keep this name").await;
    terminal.see("It ranks 1 among unbroken games").await;
    onlooker.see("1  mika").await;

    let scores = server.ask(&mika, "scores beginner-ng --json").await.json();
    let entry = &scores["entries"][0];
    assert_eq!(
        (&entry["rank"], &entry["name"], &entry["marks"]),
        (&json!(1), &json!("mika"), &json!([]))
    );
    let replay = server.ask(&mika, &format!("replay {} --format rawvf", entry["id"])).await;
    let analysis = tool("analyze - --json", replay.out.as_bytes()).json();
    assert_eq!(
        (&analysis["won"], &analysis["time_ms"], &analysis["bbbv"]),
        (&json!(true), &entry["time_ms"], &entry["bbbv"])
    );

    terminal.click_on("B)").await;
    Board::find(&mut terminal, Board::BEGINNER).await;
    for (way_out, next) in
        [("esc back", "No guessing"), ("esc back", "Profile"), ("q leave", "Thanks")]
    {
        terminal.click_on(way_out).await;
        terminal.see(next).await;
    }
    assert_eq!(terminal.ended().await, Some(0));
}

#[tokio::test]
async fn a_loss_shows_the_mines_explains_itself_and_offers_practice() {
    let server = Server::start();
    let player = key(1);
    let mut terminal = server.visit(&player, "expert --no-guess").await;
    let board = Board::find(&mut terminal, Board::EXPERT).await;
    board.blow_up(&mut terminal).await;
    terminal.see("You lose").await;
    terminal.see("1/").await;
    terminal.see(" a mine").await;
    terminal
        .until("all mines", |terminal| {
            (board.signs(terminal).concat().matches('*').count() == 98).then_some(())
        })
        .await;

    terminal.press("b", "Start at the cell marked +").await;
    board.win(&mut terminal).await;
    terminal.see("A practice game is kept in your history").await;
    let history = server.ask(&player, "history --json").await.json();
    assert_eq!(
        (&history["games"][0]["marks"], &history["games"][1]["outcome"]),
        (&json!(["practice"]), &json!("lost"))
    );
    assert_eq!(server.ask(&player, "scores expert-ng --json").await.json()["entries"], json!([]));

    terminal.press("v", "Replay - Expert").await;
    terminal.press("\x1b[F", "Won").await;
    terminal.send("\x1b[H ").await;
    terminal.see("held").await;
}

#[tokio::test]
async fn hints_alone_win_a_no_guess_board_by_keyboard_and_do_not_rank() {
    let server = Server::start();
    let player = key(1);
    let mut terminal = server.visit(&player, "intermediate --no-guess").await;
    terminal.press(" o", "chance of a mine").await;
    terminal.send("o").await;
    // No faster than a person could, or the keys would be taken for a paste.
    for _ in 0..27 {
        terminal.send("i ".repeat(8)).await;
        tokio::time::sleep(std::time::Duration::from_millis(250)).await;
    }
    terminal.see("You win").await;
    terminal.see("A game with a hint").await;
    assert_eq!(server.latest_game(&player).await["marks"], json!(["hinted"]));
}

#[tokio::test]
async fn a_win_too_fast_for_a_person_is_listed_apart() {
    let server = Server::with(&[("RANKING__MAX_MOVES_PER_SECOND", "1")]);
    let player = key(1);
    let mut terminal = server.visit(&player, "intermediate --no-guess").await;
    Board::find(&mut terminal, Board::INTERMEDIATE).await.win(&mut terminal).await;
    let entries = async |view| {
        server.ask(&player, &format!("scores intermediate-ng --view {view} --json")).await.json()["entries"].take()
    };
    assert_eq!(
        (entries("all").await, &entries("machine").await[0]["marks"]),
        (json!([]), &json!(["machine"]))
    );
}

#[tokio::test]
async fn a_survey_takes_typed_moves_and_ranks_however_it_ends() {
    let server = Server::start();
    let player = key(1);
    server.ask(&player, "name mika").await;
    let mut terminal = server.visit(&player, "survey --size 12 --density hardy").await;
    terminal.press("1 13, 1\r", "off the board").await;
    terminal.press("2 12\r12\r", "Flags      1").await;
    terminal.press("112 12\r", "That cell is flagged").await;
    terminal.press("1  3 ,4 \r", "Moves      2").await;
    terminal.press("23 4\r", "already open").await;
    terminal.press("312,12\r4", "You have 50 flags left. Submit anyway?").await;
    terminal.press("y", "Submitted").await;

    let game = server.latest_game(&player).await;
    assert_eq!((&game["outcome"], &game["moves"]), (&json!("submitted"), &json!(3)));
    assert_eq!(game["score"].as_u64().unwrap() + 1, game["points"]);
    terminal.press("t", "size  moves  score").await;
    terminal.see("mika  12      3").await;
    assert_eq!(
        server.ask(&player, "scores survey-hardy --json").await.json()["entries"][0]["score"],
        game["score"]
    );
}

#[tokio::test]
async fn the_variants_differ_as_the_manual_says() {
    let server = Server::start();
    let player = key(1);
    let mut hard = server.visit(&player, "hard").await;
    let board = Board::find(&mut hard, (30, 20, 100)).await;
    for sign in ['#', '?', '.'] {
        board.click(&mut hard, 2, (0, 0)).await;
        assert_eq!(board.sign(&hard, (0, 0)), sign);
        assert!(
            ["100", "099", "Flags", "Hidden"].iter().all(|text| hard.find(text).is_none()),
            "{}",
            hard.text()
        );
    }

    let mut dense = server.visit(&player, "custom 30x24/667").await;
    dense.see("more v").await;
    dense.press(" ", "Moves      1").await;
    dense.press("\x1b[6~", "more ^").await;

    let mut impossible = server.visit(&player, "custom 2x2/1 --no-guess").await;
    impossible.press(" ", "No board without a guess was found").await;
}

#[tokio::test]
async fn a_ticking_clock_leaves_the_screen_as_a_full_repaint_would() {
    let server = Server::start();
    let mut terminal =
        server.login("play", Some(&key(1))).await.terminal("xterm", (80, 24), "expert").await;
    terminal.press(" lj", " 002 ").await;
    let colours = |terminal: &Terminal| {
        let cell = |at: u16| terminal.screen().cell(at / 80, at % 80).unwrap().bgcolor();
        (0..80 * 24).map(cell).collect::<Vec<_>>()
    };
    let without_clock =
        |terminal: &Terminal| (terminal.text().replace(" 003 ", " 002 "), colours(terminal));
    let patched = without_clock(&terminal);
    terminal.press("\x0c", " 003 ").await;
    assert_eq!(without_clock(&terminal), patched);
}

#[tokio::test]
async fn the_window_can_shrink_to_nothing_without_losing_the_game() {
    let server = Server::start();
    let mut terminal = server.visit(&key(1), "beginner --no-guess").await;
    terminal.press("f", "#").await;
    terminal.resize((20, 5)).await;
    terminal.see("24x10").await;
    terminal.resize((40, 20)).await;
    terminal.see("Paused").await;
    terminal.press("p", "#").await;
    terminal.send("f").await;
    Board::find(&mut terminal, Board::BEGINNER).await.win(&mut terminal).await;
}

#[tokio::test]
async fn snake_runs_by_itself_and_2048_ranks_when_given_up() {
    let server = Server::start();
    let player = key(1);
    let mut snake = server.visit(&player, "snake").await;
    snake.press("k", "You lose").await;

    let mut tiles = server.visit(&player, "2048").await;
    tiles.send(format!("\x1b[<0;20;10M\x1b[<0;40;10m{}", "hjlk".repeat(2))).await;
    tiles.until("a move", |terminal| terminal.find("Slide with").is_none().then_some(())).await;
    tiles.press("r", "Slide with").await;
    for (board, outcome) in [("snake", "lost"), ("2048", "abandoned")] {
        let scores = server.ask(&player, &format!("scores {board} --json")).await.json();
        assert_eq!(scores["entries"][0]["outcome"], outcome);
    }
}
