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
        ("scores --period year", 2, "all, week, today"),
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
