use serde_json::json;

use crate::support::{Board, Server, key};

/// An SGR mouse report: 0 is the left button, 32 a drag, and 35 a move with no button.
fn report(code: u8, (column, row): (usize, usize), end: char) -> String {
    format!("\x1b[<{code};{};{}{end}", column + 1, row + 1)
}

#[tokio::test]
async fn a_click_that_slips_opens_where_it_lands_unless_that_is_off_the_board() {
    let server = Server::start();
    let mut terminal = server.visit(&key(1), "expert").await;
    let board = Board::find(&mut terminal, Board::EXPERT).await;
    let slip = |from, to| report(0, from, 'M') + &report(32, to, 'M') + &report(0, to, 'm');
    terminal.send(slip(board.place((0, 5)), board.place((0, 17)))).await;
    assert!(board.try_to_flag(&mut terminal, (0, 5)).await);
    terminal.press(&slip(board.place((0, 5)), board.place((20, 9))), "Moves      2").await;
    assert_eq!(board.sign(&terminal, (20, 9)), ' ');
}

#[tokio::test]
async fn keys_act_at_the_mouse_once_that_is_set_and_can_be_any_key() {
    let server = Server::start();
    let player = key(1);
    let mut settings = server.visit(&player, "").await;
    settings.resize((100, 100)).await;
    settings.pass_the_cabinets().await.click_on("Settings").await;
    settings.click_on("Keys act at the mouse").await;
    settings.press("jjjj\r", "Press a new key for: Flag").await;
    settings.press("\x1bOP", "f1 f").await;
    settings.send("\x03").await;
    settings.ended().await;

    let mut terminal = server.visit(&player, "expert").await;
    let board = Board::find(&mut terminal, Board::EXPERT).await;
    assert_eq!(terminal.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::AnyMotion);
    terminal.press(&(report(35, board.place((3, 2)), 'M') + "\x1bOP"), "Flags      1").await;
    assert_eq!(board.sign(&terminal, (3, 2)), '#');
    terminal.press("?", "The idea").await;
    assert_eq!(terminal.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::ButtonMotion);
}

#[tokio::test]
async fn restarts_only_count_and_a_win_keeps_its_replay_its_records_and_its_pace() {
    let server = Server::with(&[("RANKING__MAX_MOVES_PER_SECOND", "0")]);
    let player = key(1);
    server.ask(&player, "name mika").await;
    let mut terminal = server.visit(&player, "intermediate --no-guess").await;
    let board = Board::find(&mut terminal, Board::INTERMEDIATE).await;
    board.win(&mut terminal).await;
    terminal.see("Rank").await;
    terminal.press("g", "Your top ten").await;
    terminal.click_on("esc back").await;
    terminal.see("You win").await;
    for _ in 0..52 {
        terminal.press("\x1bOQ", "Moves      0").await;
        board.begin(&mut terminal).await;
    }
    terminal.see("Pace").await;
    terminal.press("r", "Moves      0").await;

    let games = server.ask(&player, "history --json").await.json()["games"].take();
    assert_eq!(games.as_array().unwrap().len(), 1);
    let id = &games[0]["id"];
    assert_eq!(server.ask(&player, "me --json").await.json()["games"], json!(53));
    assert_eq!(server.ask(&player, &format!("replay {id} --format rawvf")).await.status, Some(0));
    let records = server.ask(&player, "records intermediate --no-guess --json").await.json();
    assert_eq!(
        (&records["top"][0]["id"], &records["bests"][0]["board"]),
        (id, &json!("intermediate-ng-nf"))
    );
    assert_eq!(server.ask(&player, "history expert --json").await.json()["games"], json!([]));
}
