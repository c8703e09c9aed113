use crate::support::{Board, Server, key};

#[tokio::test]
async fn the_picture_follows_the_clients_terminal_and_never_the_servers() {
    let mut server = Server::stopped(&[]);
    let mut command = server.command();
    command.env("NO_COLOR", "1").env("LANG", "C").env("TERM", "dumb");
    server.launch_as(command);
    let client = server.login("guest", None).await;
    for (term, is_seven_bit, has_256, has_16) in
        [("xterm", false, true, false), ("linux", true, false, true), ("vt100", true, false, false)]
    {
        let mut terminal = client.terminal(term, (80, 24), "").await;
        terminal.see("q leave").await;
        let bytes = String::from_utf8_lossy(&terminal.received);
        assert_eq!(
            (bytes.is_ascii(), bytes.contains("38;5;"), bytes.contains("43m")),
            (is_seven_bit, has_256, has_16),
            "{term}"
        );
    }
}

#[tokio::test]
async fn no_window_means_80x24_and_a_huge_one_is_clamped() {
    let server = Server::start();
    let client = server.login("guest", None).await;
    for (window, last_row) in [((0, 0), 23), ((u32::MAX, u32::MAX), 149)] {
        assert_eq!(client.terminal("xterm", window, "").await.see("q leave").await.1, last_row);
    }
}

#[tokio::test]
async fn noise_makes_no_move_and_the_keyboard_lives_on() {
    let server = Server::start();
    let mut terminal = server.visit(&key(1), "beginner").await;
    let board = Board::find(&mut terminal, Board::BEGINNER).await;
    terminal.send(b"\x1b[200~ f\rr\x03\x1b[201~\xff\xc3\x1b[?64;1c\x1b[5;5R\x1b]11;rgb:ff/ff\x07\x1bP1$r f\x1b\\").await;
    terminal.press("\x1bOAHF", "Moves      1").await;
    assert_eq!(
        (board.sign(&terminal, (3, 3)), board.signs(&terminal).concat().matches('.').count()),
        ('#', 80)
    );
}

#[tokio::test]
async fn channels_on_one_connection_are_limited_and_independent() {
    let server = Server::with(&[("LIMITS__CHANNELS", "3")]);
    let client = server.login("play", Some(&key(1))).await;
    let mut first = client.visit("beginner").await;
    let mut second = client.visit("expert").await;
    for _ in 0..10 {
        assert_eq!(client.run("help", b"").await.status, Some(0));
    }
    let _third = client.visit("snake").await;
    assert!(client.0.channel_open_session().await.is_err());
    first.send("\x03").await;
    first.ended().await;
    second.press("f", "Moves      1").await;
}

#[tokio::test]
async fn frames_are_small() {
    let server = Server::start();
    for (theme, most_for_a_move) in [("dark", 48), ("ascii", 24)] {
        let mut terminal = server
            .login("guest", None)
            .await
            .terminal("xterm", (80, 24), &format!("expert --theme {theme}"))
            .await;
        terminal.see("Nobody yet").await;
        assert!(
            terminal.received.len() <= 6000,
            "{theme}: {} bytes at first",
            terminal.received.len()
        );
        let before = terminal.received.len();
        for key in "llllhhhhjjjjkkkk".chars() {
            let length = terminal.received.len();
            terminal.send(key.to_string()).await;
            terminal
                .until("a frame", |terminal| (terminal.received.len() > length).then_some(()))
                .await;
        }
        let mean = (terminal.received.len() - before).div_ceil(16);
        assert!(mean <= most_for_a_move, "{theme}: {mean} bytes a move");
    }
}
