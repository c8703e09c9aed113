//! The real `ssh`.

use std::{path::Path, process::Command};

use super::{Server, run};

/// Reads none of the user's own keys or configuration.
pub fn openssh(program: &str, server: &Server, key: Option<&str>) -> Command {
    openssh_at(program, server.port, &server.path(key.unwrap_or("no-key")))
}

pub fn openssh_at(program: &str, port: u16, key: &Path) -> Command {
    let mut ssh = Command::new(program);
    ssh.args(["-F", "/dev/null", "-p", &port.to_string(), "-i"]).arg(key);
    let options = [
        "IdentitiesOnly=yes",
        "IdentityAgent=none",
        "StrictHostKeyChecking=no",
        "UserKnownHostsFile=/dev/null",
    ];
    ssh.args(options.iter().flat_map(|option| ["-o", option]));
    ssh
}

pub fn make_key(server: &Server, kind: &str) {
    let made = run(
        Command::new("ssh-keygen").args(["-q", "-N", "", "-t", kind, "-f"]).arg(server.path(kind)),
        b"",
    );
    assert_eq!(made.status, Some(0), "{made:?}");
}
