use serde_json::json;

use crate::support::{Board, Server, Text, key};

#[tokio::test]
async fn a_newcomer_takes_the_first_lesson_by_mouse_and_it_stays_passed() {
    let server = Server::start();
    let player = key(1);
    let mut terminal = server.visit(&player, "beginner").await;
    terminal.click_on("t lesson").await;
    terminal.see("Six mines hide").await;
    let board = Board::find(&mut terminal, (9, 6, 6)).await;
    let moves = [
        (0, (2, 1), "counts the mines"),
        (2, (5, 2), "Good."),
        (0, (6, 2), "needs one more"),
        (2, (5, 3), "a chord"),
        (0, (6, 2), "by yourself"),
    ];
    for (button, cell, next_words) in moves {
        terminal.click(button, board.place(cell)).await;
        terminal.see(next_words).await;
    }
    terminal.press("i", "no other room").await;
    terminal.click(0, board.place((8, 1))).await;
    terminal.see("That cell is a mine.").await;
    for cell in [(8, 0), (3, 4), (4, 4), (2, 5)] {
        terminal.click(0, board.place(cell)).await;
    }
    terminal.click_on("next lesson").await;
    terminal.see("School - 1-1").await;

    server.visit(&player, "school").await.see("1 of 9 passed").await;
    let me = server.ask(&player, "me --json").await.json();
    assert_eq!((&me["games"], &me["wins"]), (&json!(0), &json!(0)));
    let mut again = server.visit(&player, "beginner").await;
    again.see("The place to start").await;
}

#[tokio::test]
async fn a_pattern_is_drilled_as_text() {
    let server = Server::start();
    let mut text = Text::open(&server, &key(1), "school 1-2-1").await;
    text.hear("Mines: 1 2, 1 4").await;
    text.say("open 1 2", "That cell is a mine.").await;
    for line in ["flag 1 2", "flag 1 4", "open 1 1", "open 1 3"] {
        text.say(line, "Still to find").await;
    }
    text.say("open 1 5", "Type next.").await;
    text.say("next", "Find the 1-2-1.").await;
    text.say("hint", "the mines face the outer numbers").await;
    server.ask(&key(1), "school knitting --text").await.fails(2, "the lessons are basics, 1-1");
}

#[tokio::test]
async fn a_needless_loss_is_reviewed_and_comes_back_as_a_drill() {
    let server = Server::start();
    let player = key(1);
    server.visit(&player, "school mistakes").await.see("No mistakes are waiting").await;
    let mut terminal = server.visit(&player, "intermediate --no-guess").await;
    Board::find(&mut terminal, Board::INTERMEDIATE).await.blow_up(&mut terminal).await;
    terminal.see("Est. time").await;
    terminal.press("v", "Needless").await;
    terminal.click_on("Needless").await;
    terminal.see("safe, by").await;
    terminal.see("3BV/s").await;

    let id =
        server.ask(&player, "history --outcome lost --json").await.json()["games"][0]["id"].take();
    let review = server.ask(&player, &format!("replay {id} --format review")).await.out;
    assert!(review.contains("needless guess") && review.contains("Safe: "), "{review}");

    let mut text = Text::open(&server, &player, "school mistakes").await;
    text.hear("You lost a game of Intermediate here").await;
}
