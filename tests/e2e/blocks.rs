//! Blocks, through a terminal.

use std::time::Duration;

use rustix::process::Signal;
use tokio::time::sleep;

use crate::support::{
    Client, Relay, Server, Terminal, key,
    stacker::{Stacker, cells_showing},
};

const ASK: &str = "\x1b[?u";
const ON: &str = "\x1b[>15u";
const OFF: &str = "\x1b[<u";

impl Terminal {
    async fn clear_lines(&mut self, lines: usize) -> Stacker {
        let mut stacker = Stacker::default();
        while stacker.lines < lines {
            let piece = self.until("a piece", |own| stacker.piece_on(&own.lines())).await;
            self.send(stacker.place(piece).concat()).await;
        }
        stacker
    }

    fn times_sent(&self, sequence: &str) -> usize {
        String::from_utf8_lossy(&self.received).matches(sequence).count()
    }

    async fn be_sent(&mut self, sequence: &str, times: usize) {
        self.until(sequence, |own| (own.times_sent(sequence) >= times).then_some(())).await;
    }

    /// Answers as a terminal with the kitty keyboard protocol does.
    async fn report_strokes(&mut self) {
        self.be_sent(ASK, 1).await;
        self.send("\x1b[?0u").await;
        self.be_sent(ON, 1).await;
        self.send("\x1b[?15u").await;
    }

    fn leftmost_ghost(&self) -> Option<usize> {
        cells_showing(&self.lines(), "::").into_iter().map(|(x, _)| x).min()
    }

    async fn ghost_reaches(&mut self, column: usize) {
        self.until("the ghost", |own| own.leftmost_ghost().filter(|&x| x == column)).await;
    }
}

#[tokio::test]
async fn a_script_wins_a_sprint_and_is_listed_apart_and_its_replay_ends_the_same() {
    let server = Server::with(&[("RANKING__MAX_MOVES_PER_SECOND", "2")]);
    let mut player = server.visit(&key(1), "blocks SPRINT").await;
    player.clear_lines(40).await;
    player.see("among machines").await;
    player.see("Keys  tapped").await;
    assert_eq!(player.times_sent(ON), 0);
    let game = server.latest_game(&key(1)).await;
    assert_eq!((&game["outcome"], &game["marks"][0]), (&"won".into(), &"machine".into()));
    assert_eq!(game["split_40_ms"], game["time_ms"]);
    let listed = server.ask(&key(1), "scores sprint --json").await.json();
    assert_eq!(listed["entries"], serde_json::json!([]));

    let stack = cells_showing(&player.lines(), "[]");
    let mut replay =
        server.visit(&key(1), &format!("replay {}", game["id"].as_str().unwrap())).await;
    replay.press("\x1b[F", "Won").await;
    assert_eq!(cells_showing(&replay.lines(), "[]"), stack);
    replay.see(&format!("Pieces  {}", game["pieces"])).await;
}

#[tokio::test]
async fn a_held_key_goes_to_the_wall_and_the_result_says_so() {
    let server = Server::start();
    let mut player = server.visit(&key(1), "blocks marathon").await;
    player.report_strokes().await;
    player.send("\x1b[D").await;
    player.ghost_reaches(0).await;
    // The release is lost, and the window loses the keyboard.
    player.send("\x1b[O\x1b[C\x1b[1;1:3C").await;
    player.ghost_reaches(1).await;
    // Space is held, and drops one piece.
    player.send(format!("\x1b[32u{}\x1b[32;1:3u", "\x1b[32;1:2u".repeat(20))).await;
    player.press("\x1b[112u", "Paused").await;
    assert!(cells_showing(&player.lines(), "[]").is_empty());
    player.be_sent(OFF, 1).await;
    player.press("\x1b[?0up", "Keys/piece  3.00").await;
    player.be_sent(ON, 2).await;
    player.press(&format!("\x1b[?15u{}", "\x1b[32u".repeat(15)), "Keys  held").await;
    player.be_sent(OFF, 2).await;
    let game = server.latest_game(&key(1)).await;
    assert_eq!((&game["held_keys"], &game["repeat_delay_ms"]), (&1.into(), &167.into()));
    assert_eq!(game["marks"][0], "paused");
}

#[tokio::test]
async fn keys_that_come_on_after_the_end_leave_the_result_alone() {
    let server = Server::start();
    server.named(1, "mika").await;
    let mut player = server.visit(&key(1), "blocks ultra").await;
    player.press(&" ".repeat(20), "You lose").await;
    for key in " c c ".repeat(4).chars() {
        sleep(Duration::from_millis(60)).await;
        player.send(key.to_string()).await;
    }
    player.press("i", "Best combo").await;
}

#[tokio::test]
async fn the_handling_is_set_beside_the_modes() {
    let server = Server::start();
    let mut player = server.visit(&key(1), "blocks").await;
    player.press("k\r", "Repeat delay").await;
    player.press("jh", "150").await;
    player.press("\x1b", "Blocks marathon").await;
    player.send("j\r").await;
    player.report_strokes().await;
    player.press(&format!("\x1b[D\x1b[1;1:3D{}", "\x1b[32u".repeat(20)), "You lose").await;
    player.press("i", "150/33").await;
}

#[tokio::test]
async fn every_way_out_gives_the_keyboard_back() {
    let mut server = Server::start();
    let is_restored = |terminal: &Terminal| {
        let sent = String::from_utf8_lossy(&terminal.received).into_owned();
        // Each screen has its own mode, so it has to be ended before the alternate one is left.
        sent.rfind(ON) < sent.rfind(OFF)
            && sent.rfind("\x1b[?1049l").is_none_or(|left| Some(left) > sent.rfind(OFF))
    };
    for way in ["ctrl-c", "esc", "help", "another window", "stop"] {
        let mut player = server.visit(&key(1), "blocks dig").await;
        player.report_strokes().await;
        match way {
            "ctrl-c" => player.send("\x1b[99;5u").await,
            "esc" => player.send("\x1b[27u").await,
            "help" => player.send("\x1b[47:63;2u").await,
            "another window" => _ = server.visit(&key(1), "blocks dig").await,
            _ => _ = server.stop(Signal::TERM).await,
        }
        player.until(way, |own| is_restored(own).then_some(())).await;
    }
}

#[tokio::test]
async fn a_piece_that_locks_during_a_stall_comes_back_and_late_keys_do_not_go_on() {
    // The first stall ends before the link counts as silent.
    for stall in [1800, 3500].map(Duration::from_millis) {
        let server = Server::start();
        let relay = Relay::to(server.port);
        let client = Client::connect(relay.port, "play", Some(&key(1))).await.unwrap();
        let mut player = client.visit("blocks sprint").await;
        player.send(",").await;
        player.ghost_reaches(0).await;
        // For the answer to the first ping, which says what is usual.
        sleep(Duration::from_millis(300)).await;
        player.send("f").await;
        player.lose_sight_of("::").await;
        relay.cut();
        sleep(stall).await;
        player.send("   ").await;
        relay.mend();
        player.see("Paused").await;
        player.press("?", "The idea").await;
        player.press("\x1b", "Paused").await;
        player.press("p", "Keys/piece  0.00").await;
        player.lose_sight_of("Paused").await;
        assert_eq!(cells_showing(&player.lines(), "[]").len(), 4, "{}", player.text());
    }
}

#[tokio::test]
async fn the_daily_has_the_same_pieces_for_everybody_and_comes_back_after_a_restart() {
    let mut server = Server::start();
    let mut stacks = Vec::new();
    for number in [1, 2] {
        let mut player = server.visit(&key(number), "daily blocks").await;
        let stacker = player.clear_lines(6).await;
        player.until("its stack", |own| stacker.piece_on(&own.lines())).await;
        stacks.push(player);
    }
    let stack_of = |terminal: &Terminal| {
        let mut cells = cells_showing(&terminal.lines(), "[]");
        cells.retain(|&(_, y)| y < 10);
        cells
    };
    assert_eq!(stack_of(&stacks[0]), stack_of(&stacks[1]));
    server.restart(Signal::TERM).await;
    let mut back = server.visit(&key(2), "daily blocks").await;
    back.see("Paused").await;
    back.press("p", "Hold").await;
    assert_eq!(stack_of(&back), stack_of(&stacks[1]));
    server.ask(&key(3), "blocks sprint --text").await.fails(2, "cannot be played as text");
}

#[tokio::test]
async fn garbage_reaches_a_rival_and_the_last_one_standing_wins() {
    let server = Server::start();
    let [mika, noor] = server.mika_and_noor().await;
    let mut host = server.visit(&mika, "race blocks").await;
    let code = host.word_after("Code:").await;
    let mut guest = server.visit(&noor, &format!("join {code}")).await;
    host.see("noor").await;
    for pace in ["novice", "casual", "steady", "sharp", "expert", "master"] {
        host.press("b", &format!("[bot] {pace}")).await;
    }
    host.press("\r", "Next").await;
    host.see("noor").await;
    guest.see("coming").await;
    guest.press(&" ".repeat(20), "You are out").await;
    host.see(" out ").await;
    host.press(&" ".repeat(20), "2nd place").await;
    let game = server.latest_game(&noor).await;
    assert_eq!((&game["level"], &game["outcome"]), (&"blocks-race".into(), &"lost".into()));
}
