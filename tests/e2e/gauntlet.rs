//! One fault after another, on one server, while somebody plays through the real `ssh`.

use std::{fs, time::Duration};

use rustix::process::Signal;
use tokio::net::TcpStream;

use crate::support::{Disk, INSTANT_WIN, Server, Terminal, key, make_key, openssh, run};

struct Player {
    terminal: Terminal,
    moves: usize,
}

impl Player {
    async fn connect(server: &Server, command: &str) -> Terminal {
        let mut ssh = openssh("ssh", server, Some("ed25519"));
        ssh.args(["-qtt", "play@127.0.0.1", "--", command, "--theme ascii"]);
        let mut terminal = Terminal::on_process(&mut ssh);
        terminal.see("ARCADE").await;
        terminal
    }

    async fn plays_on(&mut self) {
        self.moves += 1;
        self.terminal.press("f", &format!("Moves{:7}", self.moves)).await;
    }

    async fn comes_back(&mut self, server: &Server) {
        self.terminal = Self::connect(server, "").await;
        self.terminal.see("Paused").await;
        self.terminal.send("p").await;
        self.plays_on().await;
    }
}

#[tokio::test]
#[ignore = "needs OpenSSH, and user namespaces for a tmpfs"]
async fn a_game_comes_through_every_fault() {
    let disk = Disk::of_mebibytes(32);
    let mut server = Server::on(&disk, &[("HTTP", "127.0.0.1:0")]);
    make_key(&server, "ed25519");
    let mut player = Player { terminal: Player::connect(&server, "expert").await, moves: 0 };
    player.plays_on().await;

    let mut crowd = Vec::new();
    for _ in 0..8 {
        let guest = server.login("guest", None).await;
        let mut searching = guest.visit("custom 100x100/5000 --no-guess").await;
        searching.send(" ".repeat(100)).await;
        crowd.push(searching);
    }
    let greedy = server.login("play", Some(&key(1))).await;
    for _ in 0..4 {
        greedy.visit("coop beginner").await.press("\r", ". . .").await;
    }
    greedy.terminal("xterm", (200, 24), "coop beginner").await.see("too many rooms").await;
    let mut idle = Vec::new();
    for _ in 0..300 {
        let address = server.address_of("Score page");
        idle.push(TcpStream::connect(address).await.unwrap());
    }
    assert_eq!(server.get("Score page", "/healthz").await.0, 200);
    player.plays_on().await;

    assert_eq!(server.stop(Signal::HUP).await, Some(0));
    assert_eq!(player.terminal.ended().await, Some(0));
    server.launch();
    player.comes_back(&server).await;

    let mut winner = server.visit(&key(2), INSTANT_WIN).await;
    disk.fill();
    let wins = winner.win_until_unsaved().await;
    player.plays_on().await;
    player.terminal.see("NOT BEING SAVED").await;
    disk.free();
    player.terminal.lose_sight_of("NOT BEING SAVED").await;
    winner.see("i figures").await;

    // A kill may lose the last two seconds. Without a backup, the next start makes one.
    tokio::time::sleep(Duration::from_secs(2)).await;
    server.stop(Signal::KILL).await;
    fs::remove_dir_all(disk.path("data/backups")).unwrap();
    fs::remove_file(server.path("log")).unwrap();
    server.launch();
    server.logs("made a backup").await;
    player.comes_back(&server).await;

    server.stop(Signal::TERM).await;
    fs::File::options().write(true).open(disk.path("data/sled/db")).unwrap().set_len(9000).unwrap();
    let refused = run(&mut server.command(), b"");
    refused.fails(1, "the store is damaged");
    server.follow_advice(&refused.error);
    server.launch();
    // The move since the backup went with the damaged store.
    player.moves -= 1;
    player.comes_back(&server).await;
    assert_eq!(server.ask(&key(2), "me --json").await.json()["wins"], wins);
}
