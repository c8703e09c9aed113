//! A server under measurement.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, ExitStatus, Stdio},
    time::Duration,
};

use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::http::Response;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Floor,
    /// The floor, and a few bytes each second for every game that has begun.
    Ticking,
    Textbook,
    Arcade,
}

pub struct Subject {
    pub kind: Kind,
    pub port: u16,
    /// All that it listens on: SSH first, then the web if that is on, and the metrics last.
    ports: Vec<u16>,
    child: Child,
    _folder: TempDir,
}

pub fn program() -> String {
    std::env::var("PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_ssh-arcade").into())
}

/// User and system time, which Linux gives in hundredths of a second.
pub fn cpu_of(process: u32) -> Duration {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    let ticks = stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap());
    Duration::from_millis(10 * ticks.sum::<u64>())
}

impl Subject {
    pub fn start(kind: Kind) -> Self {
        Self::with(kind, &[])
    }

    pub fn with(kind: Kind, environment: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        let mut command = match kind {
            Kind::Arcade => Command::new(program()),
            _ => Command::new(std::env::current_exe().unwrap()),
        };
        command.arg(if kind == Kind::Arcade {
            "serve".into()
        } else {
            format!("{kind:?}").to_lowercase()
        });
        // All the clients have one address.
        let limits = ["SESSIONS", "SESSIONS_PER_IP", "CONNECTS_PER_MINUTE_PER_IP", "ROOMS_PER_IP"];
        command.envs(limits.map(|limit| (format!("ARCADE_LIMITS__{limit}"), "0")));
        command.envs(["ARCADE_LISTEN", "ARCADE_METRICS"].map(|address| (address, "127.0.0.1:0")));
        let mut child = command
            .envs(environment.iter().copied())
            .current_dir(&folder)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .take(if kind == Kind::Arcade { usize::MAX } else { 1 });
        let ports: Vec<u16> = lines
            .map_while(|line| line.unwrap().rsplit(':').next().unwrap().parse().ok())
            .collect();
        Self { kind, port: ports[0], ports, child, _folder: folder }
    }

    pub fn site(&self) -> String {
        format!("127.0.0.1:{}", self.ports[1])
    }

    fn proc(&self, name: &str) -> String {
        format!("/proc/{}/{name}", self.child.id())
    }

    /// Resident.
    pub fn memory_kib(&self) -> usize {
        let status = fs::read_to_string(self.proc("status")).unwrap();
        status.split("VmRSS:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
    }

    /// How often its present threads have been given a core.
    pub fn wake_ups(&self) -> u64 {
        let threads = fs::read_dir(self.proc("task")).unwrap();
        let lines = threads
            .filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("schedstat")).ok());
        lines.map(|line| line.split_whitespace().nth(2).unwrap().parse::<u64>().unwrap()).sum()
    }

    pub fn cpu(&self) -> Duration {
        cpu_of(self.child.id())
    }

    pub fn descriptors(&self) -> usize {
        fs::read_dir(self.proc("fd")).unwrap().count()
    }

    pub async fn metrics(&self) -> String {
        let address = format!("127.0.0.1:{}", self.ports[self.ports.len() - 1]);
        Response::get(&address, "/metrics", "").await.text().await
    }

    pub async fn tasks(&self) -> String {
        let page = self.metrics().await;
        page.lines().find_map(|line| line.strip_prefix("arcade_tasks ")).unwrap().into()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    pub async fn terminate(mut self) -> ExitStatus {
        self.signal(Signal::TERM);
        tokio::task::spawn_blocking(move || {
            let status = self.child.wait().unwrap();
            drop(self);
            status
        })
        .await
        .unwrap()
    }
}

impl Drop for Subject {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
