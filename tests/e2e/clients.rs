//! Outside SSH clients.

use std::process::Command;

use crate::support::{Board, Server, Terminal, run};

/// Reads none of the user's own keys or configuration.
fn openssh(program: &str, server: &Server, key: Option<&str>) -> Command {
    let mut ssh = Command::new(program);
    ssh.args(["-F", "/dev/null", "-p", &server.port.to_string(), "-i"])
        .arg(server.path(key.unwrap_or("no-key")));
    let options = [
        "IdentitiesOnly=yes",
        "IdentityAgent=none",
        "StrictHostKeyChecking=no",
        "UserKnownHostsFile=/dev/null",
    ];
    ssh.args(options.iter().flat_map(|option| ["-o", option]));
    ssh
}

fn make_key(server: &Server, kind: &str) {
    let made = run(
        Command::new("ssh-keygen").args(["-q", "-N", "", "-t", kind, "-f"]).arg(server.path(kind)),
        b"",
    );
    assert_eq!(made.status, Some(0), "{made:?}");
}

#[tokio::test]
#[ignore = "needs OpenSSH"]
async fn openssh_plays_a_whole_game() {
    let server = Server::start();
    make_key(&server, "ed25519");
    let ssh = || openssh("ssh", &server, Some("ed25519"));
    let mut terminal = Terminal::on_process(ssh().args([
        "-qtt",
        "mika@127.0.0.1",
        "beginner --no-guess --theme ascii",
    ]));
    Board::find(&mut terminal, Board::BEGINNER).await.win(&mut terminal).await;
    terminal.press("\r", "It ranks 1").await;
    terminal.send("\x03").await;
    assert_eq!(terminal.ended().await, Some(0));
    let scores = run(ssh().args(["play@127.0.0.1", "scores beginner-ng --json"]), b"").json();
    assert_eq!(scores["entries"][0]["name"], "mika");
}
