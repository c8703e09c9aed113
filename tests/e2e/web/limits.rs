use std::{cell::Cell, time::Duration};

use futures_util::future::join_all;
use tokio::{io::AsyncReadExt, net::TcpStream, time::timeout};

use super::{Cells, SITE, arcade, get, open, win};
use crate::support::{PATIENCE, Response, eventually};

#[tokio::test]
async fn a_silent_connection_is_closed() {
    let server = arcade(&[]);
    let mut socket = TcpStream::connect(server.address_of(SITE)).await.unwrap();
    assert!(timeout(PATIENCE, socket.read_to_end(&mut Vec::new())).await.is_ok());
}

#[tokio::test]
async fn streams_are_limited_for_each_address_behind_a_proxy_and_in_all() {
    let server = arcade(&[
        ("LIMITS__WEB_STREAMS", "3"),
        ("LIMITS__WEB_STREAMS_PER_IP", "2"),
        ("HTTP_PROXY_FROM", "127.0.0.1"),
        ("METRICS", "127.0.0.1:0"),
    ]);
    let _result = win(&server).await;
    let from = async |client: u8| {
        let header = format!("X-Forwarded-For: 192.0.2.{client}\r\n");
        Response::get(server.address_of(SITE), "/watch/mika/frames", &header).await
    };
    let mut streams = Vec::new();
    for client in [1, 1, 1, 2, 3] {
        streams.push(from(client).await);
    }
    let statuses: Vec<u16> = streams.iter().map(|stream| stream.status).collect();
    assert_eq!(statuses, [200, 200, 503, 200, 503]);
    assert_eq!(get(&server, "/players/mika").await.0, 200);
    let (_, metrics) = server.get("Metrics", "/metrics").await;
    assert!(metrics.contains(r#"arcade_refusals_total{reason="web_streams"} 1"#), "{metrics}");
    streams.remove(0);
    eventually("a free place", async || from(3).await.status == 200).await;
}

#[tokio::test]
async fn a_stream_outlasts_other_connections_and_is_not_pushed_out_by_them() {
    let server = arcade(&[]);
    let mut terminal = server.visit(&server.named(1, "mika").await, "expert").await;
    terminal.see("Moves").await;
    let mut stream = open(&server, "/watch/mika/frames").await;
    let mut cells = Cells::default();
    cells.follow(&mut stream, "Moves 0 ").await;
    let _idle = join_all((0..300).map(|_| TcpStream::connect(server.address_of(SITE)))).await;
    tokio::time::sleep(Duration::from_secs(22)).await;
    terminal.send(" ").await;
    cells.follow(&mut stream, "Moves 1 ").await;
}

#[tokio::test]
async fn a_queue_for_pictures_is_bounded_and_holds_up_no_page_player_or_health_check() {
    let server = arcade(&[]);
    let (id, mut terminal) = win(&server).await;
    let path = format!("/games/{id}/preview.png");
    let drawn = Cell::new(0);
    let refused = Cell::new(0);
    let ask = async |_| match open(&server, &path).await.status {
        200 => drawn.set(drawn.get() + 1),
        503 => refused.set(refused.get() + 1),
        other => panic!("{other}"),
    };
    let meanwhile = async {
        eventually("a full queue", async || refused.get() > 0).await;
        let before = drawn.get();
        assert_eq!(get(&server, "/healthz").await.0, 200);
        assert_eq!(get(&server, "/api/players/mika").await.0, 200);
        terminal.press("r", "Moves      0").await;
        drawn.get() - before
    };
    let (_, drawn_meanwhile) = tokio::join!(join_all((0..100).map(ask)), meanwhile);
    assert!(drawn_meanwhile < 20, "they waited for {drawn_meanwhile} of the 64 in the queue");
}
