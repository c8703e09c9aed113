//! Keys, pastes and clicks as terminals and links really send them.

use std::{process::Command, time::Duration};

use tokio::time::sleep;

use crate::support::{Board, Server, Terminal, eventually, key, openssh, run};

const PROSE: &str = "Rather than read the rules, press on regardless, for a mine is rarely near.\r";
const DROPPED: &str = "pasted text, so it was not played";

async fn pause(millis: u64) {
    sleep(Duration::from_millis(millis)).await;
}

/// A game with one flag, so that it is running.
async fn running(server: &Server) -> (Terminal, Board) {
    let mut terminal = server.visit(&key(1), "beginner --no-guess").await;
    let board = Board::find(&mut terminal, Board::BEGINNER).await;
    terminal.press("f", "Moves      1").await;
    (terminal, board)
}

async fn games_of(server: &Server) -> Vec<serde_json::Value> {
    server.ask(&key(1), "history --json").await.json()["games"].as_array().unwrap().clone()
}

#[tokio::test]
async fn a_paste_is_not_played_with_or_without_markers() {
    let server = Server::start();
    let (mut terminal, _) = running(&server).await;
    let marked = format!("\x1b[200~{}\x1b[201~", PROSE.repeat(4000));
    for (moves, paste) in (2..).zip([PROSE.repeat(3), PROSE.repeat(1000), marked]) {
        terminal.press(&paste, DROPPED).await;
        pause(1000).await;
        terminal.press("f", &format!("Moves      {moves}")).await;
    }
    for piece in ["\x1b[200~r", "r", " ", "\x1b[201~"] {
        terminal.send(piece).await;
        pause(700).await;
    }
    terminal.press("f", "Moves      5").await;
    assert!(games_of(&server).await.is_empty());
}

#[tokio::test]
async fn keys_and_clicks_that_come_in_a_bunch_count() {
    let server = Server::start();
    let (mut terminal, board) = running(&server).await;
    let click = |x| {
        let (column, row) = board.place((x, 8));
        format!("\x1b[<2;{0};{1}M\x1b[<2;{0};{1}m", column + 1, row + 1)
    };
    let clicks: String = (0..9).map(click).collect();
    let bunch = format!("hhhhkkkk{}{}{clicks}", "fl".repeat(8), "\x1b[B".repeat(60));
    terminal.press(&bunch, "Flags     18").await;
}

#[tokio::test]
async fn neither_ctrl_c_nor_a_click_waits_behind_a_flood() {
    // At this pace, either flood would take far longer than a test waits.
    let server = Server::with(&[("LIMITS__INPUTS_PER_SECOND", "5")]);
    let (mut terminal, board) = running(&server).await;
    terminal.send("\x1b[<35;9;9M\x1b[<32;9;9M\x1b[<64;9;9M".repeat(3000)).await;
    board.click(&mut terminal, 2, (0, 0)).await;
    terminal.send(format!("{}\x03", "\x1b[A\x1b[B".repeat(5000))).await;
    assert_eq!(terminal.ended().await, Some(0));
}

#[tokio::test]
async fn a_split_arrow_costs_a_game_nothing_and_esc_still_leaves_it() {
    let server = Server::start();
    let (mut terminal, board) = running(&server).await;
    terminal.press("f", "Moves      2").await;
    for (start, gap, rest) in [("\x1b", 80, "[C"), ("\x1b\x1b", 400, "[C"), ("\x1b", 150, "OC")] {
        terminal.send(start).await;
        pause(gap).await;
        terminal.send(rest).await;
    }
    terminal.press("\x1b[af", "Moves      3").await;
    assert_eq!(board.sign(&terminal, (7, 0)), '#');
    terminal.press("f", "Moves      4").await;
    board.win(&mut terminal).await;
    terminal.see("Rank").await;
    assert!(!games_of(&server).await[0].to_string().contains("paused\""));

    running(&server).await.0.press("\x1b", "q leave").await;
}

#[tokio::test]
async fn esc_saves_a_snake_that_would_have_died_while_esc_was_in_doubt() {
    let server = Server::start();
    let mut terminal = server.visit(&key(1), "snake").await;
    terminal.press("w\x1b", "Continue").await;
    terminal.press("c", "Paused").await;
    assert!(games_of(&server).await.is_empty());
}

#[tokio::test]
async fn steering_on_after_the_end_names_nobody() {
    let server = Server::start();
    let mut terminal = server.visit(&key(1), "snake").await;
    terminal.press("w", "Rank").await;
    terminal.press("wad\rt", "Scores").await;
    terminal.press("\x1b", "for the leaderboard: _").await;
    let given = server.ask(&key(1), "me --json").await.json()["name"].clone();
    assert!(given.as_str().unwrap().contains('-'), "{given} is not a generated name");
    terminal.press("war\r", "Be called war?").await;
    terminal.press("\r\rvt\r", "Be called warvt?").await;
    terminal.press("\x1b[Ay", "warvty_").await;
    terminal.press("\x15ada\r", "Be called ada? y if so.").await;
    terminal.see("y keep this name").await;
    assert_eq!(server.ask(&key(1), "me --json").await.json()["name"], given);
    terminal.press("y", "play again").await;
    assert_eq!(server.ask(&key(1), "me --json").await.json()["name"], "ada");
}

#[tokio::test]
async fn a_modified_click_flags_and_letters_work_by_their_place() {
    let server = Server::start();
    let (mut terminal, board) = running(&server).await;
    for (x, button) in [(0, 16), (1, 4), (2, 8)] {
        board.click(&mut terminal, button, (x, 0)).await;
    }
    terminal.press("ваξΦ", "Moves      6").await;
    assert_eq!(board.signs(&terminal)[..2], ["####.....", "...#....."]);
}

#[tokio::test]
async fn the_lobby_is_left_as_a_shell_is() {
    let server = Server::start();
    for keys in
        ["\x04", "exit\r", "logout\r", "EXIT\r", "quit\r", ":q\r", "\x1c", "\x1a", "й", "ξ;"]
    {
        let mut terminal = server.visit(&key(1), "").await;
        terminal.send(keys).await;
        assert_eq!(terminal.ended().await, Some(0), "{keys:?}");
    }
}

#[tokio::test]
async fn a_light_terminal_gets_the_light_theme_unless_one_was_chosen() {
    const LIGHT_REPLY: &str = "\x1b]11;rgb:ffff/ffff/ffff\x1b\\";
    let server = Server::start();
    let client = server.login("play", Some(&key(1))).await;
    let ground = async |command: &str, reply: &str| {
        let mut terminal = client.terminal("xterm", (80, 24), command).await;
        terminal.see("q leave").await;
        assert!(String::from_utf8_lossy(&terminal.received).contains("\x1b]11;?"));
        terminal.press(&format!("{reply}?"), "scroll").await;
        terminal.screen().cell(22, 79).unwrap().bgcolor()
    };
    let dark = ground("--theme dark", "").await;
    assert_eq!(ground("", "").await, dark);
    assert_eq!(ground("--theme dark", LIGHT_REPLY).await, dark);
    assert_eq!(ground("", LIGHT_REPLY).await, ground("--theme light", "").await);
}

#[tokio::test]
#[ignore = "needs OpenSSH, tmux and GNU screen"]
async fn gnu_screen_is_left_clean() {
    let server = Server::start();
    // tmux stands for the terminal in which screen runs.
    let tmux = |arguments: &[&str]| {
        let mut tmux = Command::new("tmux");
        tmux.args(["-f", "/dev/null", "-S"]).arg(server.path("tmux")).args(arguments);
        tmux
    };
    let shown = || run(&mut tmux(&["capture-pane", "-p"]), b"").out;
    let screen = ["screen", "-c", "/dev/null", "sh", "-c", r#"ssh "$@"; head -n1"#, "sh", "-qt"];
    let mut start = tmux(&["new", "-d", "-x80", "-y24"]);
    run(
        start
            .args(screen)
            .args(openssh("ssh", &server, None).get_args())
            .args(["guest@127.0.0.1", "expert"]),
        b"",
    );
    for (text, key) in [("Moves          0", "Space"), ("Moves          1", "C-c")] {
        eventually(text, async || shown().contains(text)).await;
        run(&mut tmux(&["send-keys", key]), b"");
    }
    eventually("the farewell", async || shown().contains("To come back as")).await;
    let left = shown();
    run(&mut tmux(&["send-keys", "Enter"]), b"");
    assert!(left.starts_with("Thanks for playing.") && left.trim().lines().count() == 2, "{left}");
}
