//! keys/admins as real programs write it.

use std::{fs, process::Command};

use crate::support::{Server, key, make_key, openssh, run};

fn line(number: u64) -> String {
    key(number).public_key().to_openssh().unwrap()
}

async fn is_admin(server: &Server, number: u64) -> bool {
    server.ask(&key(number), "admin status").await.status == Some(0)
}

#[tokio::test]
async fn it_is_read_as_windows_saves_it() {
    let text = format!("\u{feff}# Ren\u{e9}\r\n{} mika{} noor\r\n# {}", line(1), line(2), line(3));
    let files: [Vec<u8>; 4] = [
        text.clone().into(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        // Windows-1252, which has no mark.
        text.chars().skip(1).map(|c| c as u8).collect(),
    ];
    for file in files {
        let server = Server::start();
        fs::write(server.path("keys/admins"), file).unwrap();
        assert!(is_admin(&server, 1).await && is_admin(&server, 2).await);
        assert!(!is_admin(&server, 3).await);
        assert_eq!(run(server.command().arg("check"), b"").status, Some(0));
    }
}

#[test]
#[ignore = "needs OpenSSH and PuTTY's tools"]
fn exported_public_keys_count_and_private_ones_are_named() {
    let server = Server::start();
    let shell = |script: &str| {
        let done = run(Command::new("sh").current_dir(server.path("")).args(["-ec", script]), b"");
        assert_eq!(done.status, Some(0), "{done:?}");
    };
    for kind in ["ed25519", "ecdsa", "rsa"] {
        make_key(&server, kind);
        let status = || {
            let mut ssh = openssh("ssh", &server, Some(kind));
            run(ssh.args(["play@127.0.0.1", "admin status"]), b"").status
        };
        shell(&format!("cp {kind} key; cp {kind}.pub key.pub; puttygen key -o key.ppk"));
        for export in [
            "puttygen key.ppk -O public",
            "ssh-keygen -e -f key.pub",
            "cut -d' ' -f1,2 key.pub | fold -w 64",
        ] {
            shell(&format!("{export} > keys/admins"));
            assert_eq!(status(), Some(0), "{kind}: {export}");
            assert_eq!(run(server.command().arg("check"), b"").status, Some(0));
        }
        for (file, words) in [("key", "a private key"), ("key.ppk", "a PuTTY private key")] {
            shell(&format!("cat {file} > keys/admins"));
            assert_eq!(status(), Some(1));
            run(server.command().arg("check"), b"").fails(1, &format!("line 1: this is {words}"));
        }
    }
    assert_eq!(server.log().matches("keys/admins, line").count(), 6);
}
