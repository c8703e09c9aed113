//! A server on loopback, SSH clients for it, and an emulated terminal to look at.

mod board;
mod browser;
mod client;
mod digger;
mod disk;
mod http;
mod minefield;
mod openssh;
pub mod postgres;
mod relay;
mod server;
pub mod stacker;
mod terminal;
mod text;

use std::{
    collections::BTreeMap,
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Duration,
};

pub use board::Board;
pub use browser::Browser;
pub use client::{Client, Key, Trusting, key, ssh_string};
pub use digger::Digger;
pub use disk::Disk;
pub use http::Response;
pub use minefield::Minefield;
pub use openssh::{make_key, openssh, openssh_at};
pub use postgres::Postgres;
pub use relay::Relay;
pub use server::Server;
pub use terminal::Terminal;
pub use text::{Text, cells_of};

/// The longest wait for anything. Tests assert on what happens, never on how fast.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// Won by its first move.
pub const INSTANT_WIN: &str = "custom 3x3/8";

#[derive(Default)]
pub struct Printed {
    /// `out` as it came.
    pub bytes: Vec<u8>,
    pub status: Option<u32>,
    pub out: String,
    pub error: String,
}

impl std::fmt::Debug for Printed {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "status {:?}, out {:?}, error {:?}", self.status, self.out, self.error)
    }
}

impl Printed {
    pub fn json(&self) -> serde_json::Value {
        assert_eq!(self.status, Some(0), "{self:?}");
        serde_json::from_str(&self.out).unwrap()
    }

    /// Output that is one JSON object a line.
    pub fn objects(&self) -> Vec<serde_json::Value> {
        assert_eq!(self.status, Some(0), "{self:?}");
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Asserts a failure that is one line with these words in it.
    #[track_caller]
    pub fn fails(&self, status: u32, words: &str) {
        assert_eq!((self.status, self.error.lines().count()), (Some(status), 1), "{self:?}");
        assert!(self.error.contains(words), "{self:?}");
    }
}

pub fn program() -> Command {
    Command::new(env!("CARGO_BIN_EXE_ssh-arcade"))
}

pub fn run(command: &mut Command, input: &[u8]) -> Printed {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    child.stdin.take().unwrap().write_all(input).ok();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Printed {
        status: output.status.code().map(|code| code as u32),
        out: text(&output.stdout),
        error: text(&output.stderr),
        bytes: output.stdout.clone(),
    }
}

/// Runs one of the program's subcommands.
pub fn tool(arguments: &str, input: &[u8]) -> Printed {
    run(program().args(arguments.split(' ')), input)
}

/// A file or a folder of other people's puzzles.
pub fn reference_puzzles(path: &str) -> PathBuf {
    let folder = std::env::var("REFERENCE_PUZZLES").expect("REFERENCE_PUZZLES is not set");
    Path::new(&folder).join(path)
}

/// Every file in and below a folder, with its bytes.
pub fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            found.extend(files(&path));
        } else {
            found.insert(path.clone(), fs::read(path).unwrap());
        }
    }
    found
}

pub async fn eventually(what: &str, mut is_so: impl AsyncFnMut() -> bool) {
    let poll = async {
        while !is_so().await {
            tokio::time::sleep(Duration::from_millis(50)).await;
        }
    };
    tokio::time::timeout(PATIENCE, poll).await.unwrap_or_else(|_| panic!("never: {what}"));
}

/// Whether `now` has all that `then` has. It may have more fields, as a later version would.
pub fn includes(now: &serde_json::Value, then: &serde_json::Value) -> bool {
    match (now, then) {
        (_, serde_json::Value::Object(then)) => {
            then.iter().all(|(name, then)| includes(&now[name], then))
        }
        (serde_json::Value::Array(now), serde_json::Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| includes(now, then))
        }
        _ => now == then,
    }
}
