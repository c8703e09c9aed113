use rustix::process::{Resource, Rlimit, prlimit};
use serde_json::json;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    time::timeout,
};

use crate::support::{Client, PATIENCE, Server, eventually, key};

/// All that the server says before it hangs up.
async fn last_words(mut socket: TcpStream) -> String {
    let mut bytes = Vec::new();
    timeout(PATIENCE, socket.read_to_end(&mut bytes)).await.unwrap().ok();
    String::from_utf8_lossy(&bytes).into()
}

#[tokio::test]
async fn a_full_arcade_or_address_says_so() {
    for (limit, words) in
        [("LIMITS__SESSIONS", "the arcade is full"), ("LIMITS__SESSIONS_PER_IP", "too many visits")]
    {
        let server = Server::with(&[(limit, "1")]);
        let mut first = server.visit(&key(1), "").await;
        server.ask(&key(2), "me").await.fails(1, words);
        first.send("q").await;
        first.ended().await;
        assert_eq!(server.ask(&key(2), "me").await.status, Some(0));
    }
}

#[tokio::test]
async fn connecting_too_often_or_among_too_many_is_answered_before_any_handshake() {
    for (limit, words) in
        [("LIMITS__CONNECTS_PER_MINUTE_PER_IP", "too often"), ("LIMITS__HANDSHAKES", "at the door")]
    {
        let server = Server::with(&[(limit, "1")]);
        let mut first = server.socket().await;
        first.read_u8().await.unwrap();
        assert!(last_words(server.socket().await).await.contains(words));
    }
}

#[tokio::test]
async fn a_login_that_never_ends_is_cut_off() {
    let server = Server::with(&[("LIMITS__LOGIN_SECONDS", "1")]);
    let mut player = server.visit(&key(1), "beginner").await;
    let loiterer = server.login("guest", None).await;
    assert_eq!(last_words(server.socket().await).await, "SSH-2.0-ssh-arcade\r\n");
    eventually("the loiterer's end", async || loiterer.0.is_closed()).await;
    player.press("f", "Moves      1").await;
}

#[tokio::test]
#[ignore = "takes a minute"]
async fn an_idle_visit_is_saved_and_ended() {
    let server = Server::with(&[("LIMITS__IDLE_MINUTES", "1")]);
    let mut terminal = server.visit(&key(1), "expert").await;
    terminal.send("f").await;
    tokio::time::sleep(std::time::Duration::from_secs(55)).await;
    assert_eq!(terminal.ended().await, Some(0));
    terminal.see("You were idle").await;
    server.visit(&key(1), "").await.see("Paused").await;
}

#[tokio::test]
async fn input_past_the_rate_waits_and_is_not_lost() {
    let server = Server::with(&[("LIMITS__INPUTS_PER_SECOND", "20")]);
    let mut terminal = server.visit(&key(1), "expert").await;
    terminal.press(&"f".repeat(45), "Moves     45").await;
    terminal.hang_up().await;
    let time =
        async || server.ask(&key(1), "me --json").await.json()["saves"][0]["time_ms"].as_u64();
    eventually("a save of over a second", async || time().await >= Some(1000)).await;
}

#[tokio::test]
async fn a_client_that_stops_reading_is_saved_and_dropped() {
    let server = Server::with(&[("LIMITS__STALL_SECONDS", "1")]);
    let player = key(1);
    let (client, channel) = server.stall(&player, "expert").await;
    eventually("its end", async || {
        channel.data(&b"f\x0c"[..]).await.is_err() || client.0.is_closed()
    })
    .await;
    eventually("its save", async || {
        server.ask(&player, "me --json").await.json()["saves"] != json!([])
    })
    .await;
}

#[tokio::test]
async fn snake_pauses_when_the_link_goes_silent() {
    let server = Server::start();
    let player = key(1);
    let (_client, channel) = server.stall(&player, "snake").await;
    // The wall is three seconds away.
    channel.data(&b"l"[..]).await.unwrap();
    tokio::time::sleep(std::time::Duration::from_secs(4)).await;
    let me = server.ask(&player, "me --json").await.json();
    assert_eq!((&me["games"], &me["saves"][0]["level"]), (&json!(0), &json!("snake")));
}

#[tokio::test]
async fn running_out_of_descriptors_does_not_end_the_accept_loop() {
    let server = Server::start();
    prlimit(Some(server.pid()), Resource::Nofile, Rlimit { current: Some(32), maximum: Some(32) })
        .unwrap();
    let crowd = futures_util::future::join_all((0..40).map(|_| server.socket())).await;
    server.logs("cannot accept").await;
    drop(crowd);
    server.visit(&key(1), "").await;
}

#[tokio::test]
async fn a_balancers_checks_are_free_and_players_at_its_address_are_not() {
    let server =
        Server::with(&[("PROXY_FROM", "127.0.0.1"), ("LIMITS__CONNECTS_PER_MINUTE_PER_IP", "2")]);
    let after = async |header: &[u8]| {
        let mut socket = server.socket().await;
        socket.write_all(header).await.unwrap();
        socket
    };
    let local = b"\r\n\r\n\0\r\nQUIT\n\x20\0\0\0";
    let unknown = b"PROXY UNKNOWN\r\n";
    let own = b"PROXY TCP4 127.0.0.1 127.0.0.1 1 2\r\n";
    let greeting = b"PROXY UNKNOWN\r\nSSH-2.0-check\r\n";
    for check in [&local[..], unknown, own, greeting, b""].repeat(3) {
        let mut socket = after(check).await;
        socket.shutdown().await.unwrap();
        assert!(!last_words(socket).await.contains("too often"));
        assert_eq!(server.health().await.status, Some(0));
    }
    for header in [&unknown[..], own] {
        Client::over(after(header).await, Default::default(), "guest", None).await.unwrap();
    }
    for header in [&unknown[..], own] {
        let socket = after(&[header, b"SSH-2.0-player\r\n"].concat()).await;
        assert!(last_words(socket).await.contains("too often"));
    }
}

#[tokio::test]
async fn a_proxy_header_counts_from_proxy_from_only() {
    let through = async |server: &Server, source: &str| {
        let mut socket = server.socket().await;
        socket
            .write_all(format!("PROXY TCP4 {source} 127.0.0.1 1 2\r\n").as_bytes())
            .await
            .unwrap();
        Client::over(socket, Default::default(), "guest", None).await
    };
    let server = Server::with(&[("PROXY_FROM", "127.0.0.0/8"), ("LIMITS__SESSIONS_PER_IP", "1")]);
    let _first = through(&server, "192.0.2.1").await.unwrap().visit("").await;
    through(&server, "192.0.2.1").await.unwrap().run("me", b"").await.fails(1, "too many visits");
    assert_eq!(through(&server, "192.0.2.2").await.unwrap().run("me", b"").await.status, Some(0));
    assert!(Client::connect(server.port, "guest", None).await.is_err());
    assert_eq!(server.health().await.status, Some(0));

    let server = Server::with(&[("LIMITS__SESSIONS_PER_IP", "1")]);
    let _first = server.visit(&key(1), "").await;
    match through(&server, "192.0.2.2").await {
        Ok(client) => client.run("me", b"").await.fails(1, "too many visits"),
        Err(_) => assert_eq!(server.health().await.status, Some(0)),
    }
}
