use std::process::Command;

use tokio::{io::AsyncReadExt, net::TcpStream, time::timeout};

use crate::support::{Board, PATIENCE, Server, Terminal, key, run};

async fn arcade() -> (Server, Terminal) {
    let server =
        Server::with(&[("HTTP", "127.0.0.1:0"), ("METRICS", "127.0.0.1:0"), ("TITLE", "<b>Den")]);
    server.ask(&key(1), "name mika").await;
    let mut terminal = server
        .login("play", Some(&key(1)))
        .await
        .terminal("vt100", (80, 24), "beginner --no-guess")
        .await;
    Board::find(&mut terminal, Board::BEGINNER).await.win(&mut terminal).await;
    (server, terminal)
}

#[tokio::test]
async fn the_page_the_json_and_the_metrics_tell_the_same_story() {
    let (server, _playing) = arcade().await;
    let get = async |path| server.get("Score page", path).await;
    let (status, page) = get("/?board=beginner-ng&period=week").await;
    assert!(
        status == 200
            && page.contains("<td>mika")
            && page.contains(server.announced("Host key"))
            && !page.contains("<b>")
    );
    assert!(
        page.contains(&format!("ssh -p {} play@127.0.0.1", server.port)) && !page.contains("http")
    );

    let json = |(_, body): (u16, String)| serde_json::from_str::<serde_json::Value>(&body).unwrap();
    let over_ssh = server.ask(&key(2), "scores beginner-ng --json").await.json();
    assert_eq!(json(get("/api/scores/beginner-ng").await), over_ssh);
    assert_eq!(json(get("/api/who").await)["players"][0]["playing"], "beginner-ng");
    for (path, status) in [
        ("/healthz", 200),
        ("/?board=daily", 200),
        ("/metrics", 404),
        ("/api/scores/%3Cb%3E", 404),
        ("/?period=x", 400),
    ] {
        assert_eq!(get(path).await.0, status, "{path}");
    }

    let (_, metrics) = server.get("Metrics", "/metrics").await;
    for line in [
        "arcade_players 1",
        r#"arcade_games_total{level="beginner-ng",outcome="won"} 1"#,
        "arcade_key_to_frame_seconds_count",
        "arcade_store_seconds_count",
    ] {
        assert!(metrics.contains(line), "{line} in {metrics}");
    }
}

#[tokio::test]
async fn a_silent_connection_is_closed() {
    let server = Server::with(&[("HTTP", "127.0.0.1:0")]);
    let mut socket =
        TcpStream::connect(server.announced("Score page").trim_start_matches("http://"))
            .await
            .unwrap();
    assert!(timeout(PATIENCE, socket.read_to_end(&mut Vec::new())).await.is_ok());
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn chromium_shows_the_page() {
    let (server, _playing) = arcade().await;
    let mut chromium = Command::new("chromium");
    chromium.args(["--headless", "--no-sandbox", "--disable-background-networking", "--dump-dom"]);
    chromium.arg(format!("--user-data-dir={}", server.path("chromium").display()));
    let page =
        run(chromium.arg(format!("{}/?board=beginner-ng", server.announced("Score page"))), b"")
            .out;
    assert!(
        page.contains("<td>1</td><td>mika</td>") && page.contains("<h1>&lt;b&gt;Den</h1>"),
        "{page}"
    );
}
