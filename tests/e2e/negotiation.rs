//! What a client is offered, and what is logged when that is not enough.

use std::{borrow::Cow, process::Command, sync::Arc};

use russh::{SshId, client, kex};
use rustix::process::Signal;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    time::timeout,
};

use crate::support::{Client, PATIENCE, Server, Trusting, openssh, run};

const STRICT: [(&str, &str); 1] = [("OLDER_ALGORITHMS", "false")];

/// Says this and no more, and waits for the server to hang up.
async fn say(server: &Server, bytes: &[u8]) {
    let mut socket = server.socket().await;
    socket.write_all(bytes).await.unwrap();
    socket.shutdown().await.ok();
    timeout(PATIENCE, socket.read_to_end(&mut Vec::new())).await.unwrap().ok();
}

#[tokio::test]
async fn any_password_makes_a_guest_and_a_code_still_signs_in() {
    let server = Server::start();
    let me = async |user: &str, password: &str| {
        let socket = server.socket().await;
        let mut handle = client::connect_stream(Arc::default(), socket, Trusting).await.unwrap();
        assert!(handle.authenticate_password(user, password).await.unwrap().success());
        Client(Arc::new(handle)).run("me --json", b"").await.json()
    };
    for password in ["hunter2", ""] {
        assert_eq!(me("play", password).await["guest"], true);
    }
    let code = server.guest_code().await;
    assert_eq!(me(&code, "hunter2").await["saves"][0]["level"], "expert");
    assert!(!server.log().contains("hunter2"));
}

#[test]
#[ignore = "needs OpenSSH"]
fn older_algorithms_get_in_unless_they_are_turned_off_and_then_the_log_says_why() {
    let cases = [
        ("-c aes128-ctr -m hmac-sha2-256", "no MAC", "hmac-sha2-256"),
        ("-c aes256-ctr -m hmac-sha2-512", "no MAC", "hmac-sha2-512"),
        ("-c aes128-gcm@openssh.com", "no cipher", "aes128-gcm"),
        ("-oKexAlgorithms=ecdh-sha2-nistp256", "no key exchange", "nistp256"),
        ("-oKexAlgorithms=ecdh-sha2-nistp384", "no key exchange", "nistp384"),
        ("-oKexAlgorithms=ecdh-sha2-nistp521", "no key exchange", "nistp521"),
        ("-oHostKeyAlgorithms=ecdsa-sha2-nistp256", "no host key", "ecdsa-sha2-nistp256"),
    ];
    let ssh = |server: &Server, options: &str| {
        let mut ssh = openssh("ssh", server, None);
        run(ssh.args(options.split(' ')).args(["play@127.0.0.1", "me --json"]), b"")
    };
    let usual = Server::start();
    for (options, cause, offered) in cases {
        assert_eq!(ssh(&usual, options).json()["guest"], true);
        let strict = Server::with(&STRICT);
        let refusal = ssh(&strict, options);
        assert!(refusal.error.contains("Their offer"), "{refusal:?}");
        assert_eq!(ssh(&strict, "-oKexAlgorithms=curve25519-sha256@libssh.org").status, Some(0));
        let log = strict.log();
        assert!([cause, offered, "OpenSSH"].iter().all(|words| log.contains(words)), "{log}");
    }
}

#[tokio::test]
#[ignore = "needs OpenSSH"]
async fn only_a_client_without_ed25519_gets_the_ecdsa_key_and_always_the_same() {
    let shown = |server: &Server, kinds: &str| {
        let mut ssh = openssh("ssh", server, None);
        ssh.args(["-v", &format!("-oHostKeyAlgorithms={kinds}"), "guest@127.0.0.1", "me"]);
        let error = run(&mut ssh, b"").error;
        let line = error.lines().find(|line| line.contains("Server host key:")).unwrap();
        line.rsplit(' ').next().unwrap().to_owned()
    };
    let mut server = Server::start();
    assert_eq!(shown(&server, "ecdsa-sha2-nistp256,ssh-ed25519"), server.announced("Host key"));
    let ecdsa = shown(&server, "ecdsa-sha2-nistp256");
    assert!(server.log().contains(&ecdsa));
    server.restart(Signal::TERM).await;
    assert_eq!(shown(&server, "ecdsa-sha2-nistp256"), ecdsa);
}

#[tokio::test]
async fn a_client_that_waits_for_the_servers_offer_gets_it() {
    let server = Server::start();
    let mut socket = server.socket().await;
    socket.write_all(b"SSH-2.0-patient\r\n").await.unwrap();
    let mut start = [0; 26];
    timeout(PATIENCE, socket.read_exact(&mut start)).await.unwrap().unwrap();
    const KEXINIT: u8 = 20;
    assert_eq!((&start[..20], start[25]), (&b"SSH-2.0-ssh-arcade\r\n"[..], KEXINIT));
}

#[tokio::test]
async fn scans_are_not_logged_and_a_failure_is_logged_safely_and_seldom() {
    let server = Server::with(&STRICT);
    let scans: [&[u8]; 5] = [
        b"",
        b"GET / HTTP/1.1\r\n\r\n",
        &[0x16; 600],
        b"SSH-2.0-scan\r\n",
        b"SSH-2.0-x\r\n\xff\xff",
    ];
    for scan in scans {
        say(&server, scan).await;
    }
    for _ in 0..30 {
        let mut config = client::Config::default();
        config.client_id = SshId::Standard(format!("SSH-2.0-old\x1b[2J{}", "x".repeat(200)).into());
        config.preferred.kex = Cow::Owned(vec![kex::ECDH_SHA2_NISTP256; 300]);
        assert!(Client::over(server.socket().await, config, "guest", None).await.is_err());
    }
    server.logs("negotiation failed").await;
    let log = server.log();
    let lines: Vec<_> = log.lines().filter(|line| line.contains("negotiation failed")).collect();
    assert!(lines.len() <= 3, "{log}");
    for line in lines {
        assert!(line.contains("no key exchange in common") && line.contains("old?[2J"), "{line}");
        assert!(line.len() < 500, "{line}");
    }
}

/// The algorithms that ssh-audit has something against.
fn audit(server: &Server) -> Vec<String> {
    let mut command = Command::new("ssh-audit");
    let report = run(command.args(["-nv", "-p", &server.port.to_string(), "127.0.0.1"]), b"").out;
    assert!(report.contains("ssh-ed25519"), "{report}");
    let is_finding = |line: &&str| line.contains("[fail]") || line.contains("encrypt-and-MAC");
    let finding = |line: &str| line.split_whitespace().nth(1).unwrap().to_owned();
    let mut findings: Vec<_> = report.lines().filter(is_finding).map(finding).collect();
    findings.dedup();
    findings
}

#[test]
#[ignore = "needs ssh-audit"]
fn ssh_audit_faults_nothing_but_the_older_algorithms() {
    assert_eq!(audit(&Server::with(&STRICT)), Vec::<String>::new());
    let names = audit(&Server::start());
    let curves = ["ecdh-sha2-nistp256", "ecdh-sha2-nistp384", "ecdh-sha2-nistp521"];
    assert_eq!(names, [&curves[..], &["hmac-sha2-256", "hmac-sha2-512"]].concat());
}
