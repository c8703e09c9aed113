//! Outside SSH clients.

use std::{
    path::{Path, PathBuf},
    process::Command,
};

use crate::support::{Board, Server, Terminal, eventually, make_key, openssh, run};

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
    terminal.see("keep this name").await;
    terminal.press("\r", "It ranks 1").await;
    terminal.send("\x03").await;
    assert_eq!(terminal.ended().await, Some(0));
    let scores = run(ssh().args(["play@127.0.0.1", "scores beginner-ng --json"]), b"").json();
    assert_eq!(scores["entries"][0]["name"], "mika");
}

const VISIT: &str = "--theme ascii";

/// With each kind of key and with none: reaches the lobby, makes a move, and is the right player.
async fn every_key_plays(server: &Server, client: impl Fn(Option<&str>) -> Command) {
    for key in [Some("ed25519"), Some("ecdsa"), Some("rsa"), None] {
        if let Some(kind) = key {
            make_key(server, kind);
            run(openssh("ssh", server, key).args(["play@127.0.0.1", "name", kind]), b"");
        }
        let mut terminal = Terminal::on_process(&mut client(key));
        terminal.see("ARCADE").await;
        // As PuTTY's RSA key does, once in 256 logins.
        if key == Some("rsa") && terminal.find("Are you sure?").is_some() {
            terminal = Terminal::on_process(&mut client(key));
        }
        terminal.see(&format!("online {}", key.unwrap_or(""))).await;
        terminal.press("\r\r ", "Moves      1").await;
        terminal.send("\x03").await;
        assert_eq!(terminal.ended().await, Some(0), "{key:?}");
        assert_eq!(terminal.find("To come back").is_some(), key.is_none());
    }
}

fn converted(server: &Server, kind: &str, convert: impl Fn(&Path, &Path) -> Command) -> PathBuf {
    let path = server.path(kind).with_extension("converted");
    assert_eq!(run(&mut convert(&server.path(kind), &path), b"").status, Some(0));
    path
}

#[tokio::test]
#[ignore = "needs OpenSSH, and NEWEST_SSH: the path of a recent ssh"]
async fn openssh_old_and_new_play_without_a_warning() {
    for program in ["ssh".into(), std::env::var("NEWEST_SSH").unwrap()] {
        let server = Server::start();
        every_key_plays(&server, |key| {
            let mut ssh = openssh(&program, &server, key);
            ssh.args(["-qtt", "play@127.0.0.1", "--", VISIT]);
            ssh
        })
        .await;
        let help = run(openssh(&program, &server, Some("rsa")).arg("play@127.0.0.1"), b"");
        assert!(help.status == Some(0) && !help.error.contains("post-quantum"), "{help:?}");
    }
}

fn plink(server: &Server, key: Option<&Path>, options: &[&str], command: &str) -> Command {
    let mut plink = Command::new("plink");
    plink.env("HOME", server.path("")).args(["-batch", "-no-antispoof", "-noagent"]).args(options);
    plink.args(["-hostkey", server.announced("Host key")]);
    if let Some(key) = key {
        plink.arg("-i").arg(key);
    }
    plink.args(["-P", &server.port.to_string(), "play@127.0.0.1", command]);
    plink
}

fn puttygen(from: &Path, to: &Path) -> Command {
    let mut command = Command::new("puttygen");
    command.arg(from).arg("-o").arg(to);
    command
}

#[tokio::test]
#[ignore = "needs PuTTY's tools"]
async fn plink_plays() {
    let server = Server::start();
    every_key_plays(&server, |kind| {
        let key = kind.map(|kind| converted(&server, kind, puttygen));
        plink(&server, key.as_deref(), &["-t"], &format!(" {VISIT}"))
    })
    .await;
}

/// PuTTY leaves out a signature's leading zero, which russh cannot be made to accept.
#[test]
#[ignore = "needs PuTTY's tools"]
fn plink_with_an_rsa_key_never_becomes_a_guest_in_silence() {
    let server = Server::start();
    make_key(&server, "rsa");
    let key = converted(&server, "rsa", puttygen);
    for _ in 0..1500 {
        let printed = run(&mut plink(&server, Some(&key), &[], "me --json"), b"");
        let is_guest = printed.json()["guest"] == true;
        assert_eq!(printed.error.contains("did not sign you in"), is_guest, "{printed:?}");
        if is_guest {
            break;
        }
    }
}

#[tokio::test]
#[ignore = "needs Dropbear"]
async fn dbclient_plays() {
    let server = Server::start();
    every_key_plays(&server, |key| {
        let dropbearconvert = |from: &Path, to: &Path| {
            let mut command = Command::new("dropbearconvert");
            command.args(["openssh", "dropbear"]).arg(from).arg(to);
            command
        };
        let key =
            key.map(|kind| format!("-i {}", converted(&server, kind, dropbearconvert).display()));
        // dbclient insists on a terminal of its own, which `script` gives it.
        let line = format!(
            "dbclient -y -y -t -p {} {} play@127.0.0.1 ' {VISIT}'",
            server.port,
            key.unwrap_or_default()
        );
        let mut script = Command::new("script");
        script.env("HOME", server.path("")).env_remove("SSH_AUTH_SOCK").args([
            "-qec",
            &line,
            "/dev/null",
        ]);
        script
    })
    .await;
}

#[tokio::test]
#[ignore = "needs Debian's python3-paramiko"]
async fn paramiko_plays() {
    let server = Server::start();
    every_key_plays(&server, |key| {
        let mut python = Command::new("/usr/bin/python3");
        python
            .args(["tests/e2e/paramiko_client.py", &server.port.to_string(), VISIT])
            .args(key.map(|kind| server.path(kind)));
        python
    })
    .await;
}

fn build(compiler: &mut Command) {
    let built = run(compiler, b"");
    assert_eq!(built.status, Some(0), "{built:?}");
}

#[tokio::test]
#[ignore = "needs OpenSSH, a C compiler and libssh2"]
async fn libssh2_plays() {
    let server = Server::start();
    let program = server.path("client");
    build(Command::new("cc").args(["tests/e2e/libssh2_client.c", "-lssh2", "-o"]).arg(&program));
    every_key_plays(&server, |key| {
        let mut client = Command::new(&program);
        client.args([&server.port.to_string(), VISIT]).args(key.map(|kind| server.path(kind)));
        client
    })
    .await;
}

#[tokio::test]
#[ignore = "needs OpenSSH, and Debian's golang-go and golang-golang-x-crypto-dev"]
async fn gos_client_plays() {
    let server = Server::start();
    let program = server.path("client");
    let mut go = Command::new("/usr/bin/go");
    go.env("GO111MODULE", "off").env("GOPATH", "/usr/share/gocode");
    go.env("GOCACHE", server.path("cache"));
    build(go.args(["build", "-o"]).arg(&program).arg("tests/e2e/go_client.go"));
    every_key_plays(&server, |key| {
        let mut client = Command::new(&program);
        client.args([&server.port.to_string(), server.announced("Host key"), VISIT]);
        client.args(key.map(|kind| server.path(kind)));
        client
    })
    .await;
}

/// It has neither X25519 nor ed25519, and reads keys only as PEM.
#[test]
#[ignore = "needs OpenSSH, a JDK and Debian's libjsch-java"]
fn jsch_gets_in() {
    let server = Server::start();
    for key in [Some("ecdsa"), Some("rsa"), None] {
        if let Some(kind) = key {
            let mut keygen = Command::new("ssh-keygen");
            build(keygen.args(["-N", "", "-m", "PEM", "-t", kind, "-f"]).arg(server.path(kind)));
        }
        let mut java = Command::new("java");
        java.args(["-cp", "/usr/share/java/jsch.jar", "tests/e2e/JschClient.java"]);
        java.args([&server.port.to_string(), "me --json"]).args(key.map(|kind| server.path(kind)));
        assert_eq!(run(&mut java, b"").json()["guest"], key.is_none());
    }
}

#[test]
#[ignore = "needs OpenSSH"]
fn openssh_gets_in_with_only_a_password() {
    let server = Server::start();
    let mut ssh = openssh("ssh", &server, None);
    ssh.env("SSH_ASKPASS", "echo").env("SSH_ASKPASS_REQUIRE", "force");
    ssh.args(["-oPreferredAuthentications=password", "play@127.0.0.1", "me --json"]);
    assert_eq!(run(&mut ssh, b"").json()["guest"], true);
}

#[tokio::test]
#[ignore = "needs OpenSSH and tmux"]
async fn it_plays_inside_tmux() {
    let server = Server::start();
    let tmux = || {
        let mut tmux = Command::new("tmux");
        tmux.args(["-f", "/dev/null", "-S"]).arg(server.path("tmux"));
        tmux
    };
    let ssh = openssh("ssh", &server, None);
    run(
        tmux()
            .args(["new", "-d", "-x80", "-y24", "ssh"])
            .args(ssh.get_args())
            .arg("play@127.0.0.1"),
        b"",
    );
    for (text, keys) in [
        ("q leave", &["Enter", "Down", "Enter", "Right", "Space"][..]),
        ("Moves          1", &["C-c"]),
    ] {
        eventually(text, async || run(tmux().args(["capture-pane", "-p"]), b"").out.contains(text))
            .await;
        run(tmux().arg("send-keys").args(keys), b"");
    }
}

#[test]
#[ignore = "needs OpenSSH"]
fn a_certificate_is_the_player_of_its_key() {
    let server = Server::start();
    for kind in ["ed25519", "ecdsa"] {
        make_key(&server, kind);
    }
    let ssh = || openssh("ssh", &server, Some("ed25519"));
    run(ssh().args(["play@127.0.0.1", "name mika"]), b"");
    run(
        Command::new("ssh-keygen")
            .args(["-I", "any", "-s"])
            .arg(server.path("ecdsa"))
            .arg(server.path("ed25519.pub")),
        b"",
    );
    let only_certificates = "PubkeyAcceptedAlgorithms=ssh-ed25519-cert-v01@openssh.com";
    assert_eq!(
        run(ssh().args(["-o", only_certificates, "play@127.0.0.1", "me --json"]), b"").json()["name"],
        "mika"
    );
}

#[test]
#[ignore = "needs OpenSSH"]
fn files_and_forwarding_are_refused() {
    let server = Server::start();
    let own_port = format!("127.0.0.1:{}", server.port);
    let cases = [
        (vec!["-s", "play@127.0.0.1", "sftp"], "no files to transfer"),
        (vec!["play@127.0.0.1", "scp -t ."], "no files to transfer"),
        (vec!["-W", &own_port, "play@127.0.0.1"], "administratively prohibited"),
        (vec!["-o", "ExitOnForwardFailure=yes", "-NR", "0", "play@127.0.0.1"], "forwarding failed"),
    ];
    for (arguments, words) in cases {
        let refusal = run(openssh("ssh", &server, None).args(&arguments), b"");
        assert!(
            refusal.status != Some(0) && refusal.error.contains(words),
            "{arguments:?}: {refusal:?}"
        );
    }
}
