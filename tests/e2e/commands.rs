use serde_json::json;

use crate::support::{Server, key};

#[tokio::test]
async fn commands_print_tables_or_json() {
    let server = Server::start();
    let player = key(1);
    let help = server.ask(&player, "").await;
    assert!(
        help.status == Some(0) && help.out.contains("scores [BOARD]") && help.out.contains("snake")
    );
    assert_eq!(server.ask(&player, "name Mika").await.out, "You are now Mika.\n");
    let me = server.ask(&player, "me --json").await.json();
    assert_eq!(
        (&me["name"], &me["guest"], &me["games"]),
        (&json!("Mika"), &json!(false), &json!(0))
    );
    assert_eq!(server.ask(&player, "history --json").await.json(), json!({ "games": [] }));
    assert_eq!(
        server.ask(&player, "scores").await.out,
        "expert, all time, unbroken games\n\nNobody yet.\n"
    );
    assert_eq!(server.login("play", None).await.run("me --json", b"").await.json()["guest"], true);
}

#[tokio::test]
async fn mistakes_get_one_line_and_the_right_status() {
    let server = Server::start();
    let player = key(1);
    server.ask(&key(2), "name noor").await;
    let cases = [
        ("expert", 2, "add -t"),
        ("custom 5x5/25", 2, "1 to 24 mines"),
        ("scores nothing", 2, "there is no leaderboard 'nothing'"),
        ("scores --period year", 2, "all, month, week, today"),
        ("me --theme sepia", 2, "the themes are"),
        ("name", 2, "<NEW>"),
        ("cat /etc/passwd", 2, "no command 'cat'"),
        ("'\x1b[2J\n'", 2, "no command '?[2j?'"),
        (&"x".repeat(2000), 2, "at most 1024 bytes"),
        ("name NOOR", 1, "is taken"),
        ("name admin", 1, "reserved"),
        ("name x", 1, "2 to 16"),
        ("replay 1 --format rawvf", 1, "no finished game"),
    ];
    for (command, status, words) in cases {
        server.ask(&player, command).await.fails(status, words);
    }
}

#[tokio::test]
async fn analyze_reads_standard_input_up_to_its_limit() {
    let server = Server::with(&[("LIMITS__UPLOAD_BYTES", "100000")]);
    let client = server.login("guest", None).await;
    let board = format!("{}*..\n...\n", "\n".repeat(90_000));
    assert_eq!(client.run("analyze --json", board.as_bytes()).await.json()["bbbv"], 2);
    client.run("analyze", b"*..\n.\n").await.fails(1, "line 2");
    client.run("analyze", &[b'.'; 100_001]).await.fails(1, "over the limit of 100000 bytes");
}

#[tokio::test]
async fn commands_are_taken_in_other_words() {
    let server =
        Server::with(&[("LIMITS__ROOMS_PER_PLAYER", "20"), ("LIMITS__ROOMS_PER_IP", "20")]);
    let screens = [
        ("MINESWEEPER", "Hazard Hunt"),
        ("play mines", "Hazard Hunt"),
        ("race Expert", "Race - Expert"),
        ("Minesweeper expert no guess race", "Race - Expert"),
        ("co-op", "Co-op - Expert"),
        ("Co op", "Co-op - Expert"),
        ("no guess beginner", "Beginner - no guessing"),
        ("NG expert", "Expert - no guessing"),
        ("Co-op custom 30 24 99", "Co-op - 30x24/99"),
        ("custom 30 24 99", "Custom 30x24/99"),
        ("30X24/99 --NO-GUESS", "Custom 30x24/99 - no guessing"),
        ("Hazard Hunt", "- Hazard Hunt"),
        ("survey 12 hardy", "hardy 12x12"),
        ("minesweeper daily", "- Daily 2"),
        ("Four in a Row", "Play the bot"),
        ("connect4 --BOT 1 --side First", "resign"),
    ];
    for (number, (command, text)) in (1..).zip(screens) {
        server.visit(&key(number), command).await.see(text).await;
    }
    let boards = [
        ("--JSON Scores Expert --no-guess --period TODAY", "expert-ng"),
        ("top hazard hunt --json", "hunt"),
        ("expert ng scores --json", "expert-ng"),
        ("scores survey easy --json", "survey-easy"),
        ("scores race expert --json", "race"),
        ("leaderboard connect four --json", "four"),
        ("scores Daily --json", "daily"),
    ];
    for (command, board) in boards {
        assert_eq!(server.ask(&key(1), command).await.json()["board"], board, "{command}");
    }
    assert_eq!(server.ask(&key(1), "NAME Mika --JSON").await.json()["name"], "Mika");
    assert!(
        server.ask(&server.appoint_admin(), "ADMIN Rename mika Noor").await.out.contains("Noor")
    );
    assert!(server.ask(&key(1), "help Expert").await.out.contains("--no-guess"));
    server.ask(&key(1), "exeprt").await.fails(2, "did you mean expert?");
    let dealt = |level| crate::support::tool(&format!("{level} --seed 1 --json"), b"").json();
    assert_eq!(dealt("GENERATE custom 12 8 9 --Count 1"), dealt("generate 12x8/9"));
    assert_eq!(dealt("generate Expert no guess"), dealt("generate expert --no-guess"));
}
