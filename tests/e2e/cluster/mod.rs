//! Two nodes on one PostgreSQL, played through OpenSSH.

mod balancer;
mod connecting;
mod database;
mod endless;
mod faults;
mod friends;
mod matches;
mod together;
mod upgrade;

use std::{os::unix::fs::PermissionsExt, path::PathBuf, process::Command};

use russh::keys::ssh_key::LineEnding;
use serde_json::Value;

use crate::support::{
    Postgres, Printed, Relay, Server, Terminal, eventually, key, openssh_at, run,
};

const A: usize = 0;
const B: usize = 1;
const MIKA: u64 = 1;
const NOOR: u64 = 2;

struct Arcade {
    nodes: [Server; 2],
    /// Each node's way to the database.
    links: [Relay; 2],
    postgres: Postgres,
}

impl Arcade {
    async fn start() -> Self {
        let arcade = Self::with([&[], &[]]);
        arcade.name_players().await;
        arcade
    }

    async fn name_players(&self) {
        for (player, name) in [(MIKA, "mika"), (NOOR, "noor")] {
            assert_eq!(self.ask(A, player, &format!("name {name}")).await.status, Some(0));
        }
    }

    /// The nodes start together, on an empty database and without a host key.
    fn with(settings: [&[(&str, &str)]; 2]) -> Self {
        let mut arcade = Self::stopped(settings);
        std::thread::scope(|scope| {
            for node in &mut arcade.nodes {
                scope.spawn(|| node.launch());
            }
        });
        assert_eq!(arcade.nodes[A].announced("Host key"), arcade.nodes[B].announced("Host key"));
        arcade
    }

    fn stopped(settings: [&[(&str, &str)]; 2]) -> Self {
        let postgres = Postgres::start();
        let links = [A, B].map(|_| Relay::to(postgres.port));
        let nodes = [A, B].map(|node| {
            let url = Postgres::url_at(links[node].port);
            Server::node(&postgres, &[&[("STORE", &*url)], settings[node]].concat())
        });
        let arcade = Self { nodes, links, postgres };
        for player in [MIKA, NOOR] {
            std::fs::write(
                arcade.key_file(player),
                key(player).to_openssh(LineEnding::LF).unwrap(),
            )
            .unwrap();
            std::fs::set_permissions(arcade.key_file(player), PermissionsExt::from_mode(0o600))
                .unwrap();
        }
        arcade
    }

    fn key_file(&self, player: u64) -> PathBuf {
        self.postgres.path(&format!("player-{player}"))
    }

    fn ssh(&self, port: u16, player: u64, options: &str, command: &str) -> Command {
        let mut ssh = openssh_at("ssh", port, &self.key_file(player));
        ssh.args([options, "play@127.0.0.1", "--", command]);
        ssh
    }

    async fn visit_at(&self, port: u16, player: u64, command: &str) -> Terminal {
        let mut terminal = Terminal::on_process(&mut self.ssh(
            port,
            player,
            "-qtt",
            &format!("{command} --theme ascii"),
        ));
        terminal.see("ARCADE").await;
        terminal
    }

    async fn visit(&self, node: usize, player: u64, command: &str) -> Terminal {
        self.visit_at(self.nodes[node].port, player, command).await
    }

    async fn ask(&self, node: usize, player: u64, command: &str) -> Printed {
        finish(self.ssh(self.nodes[node].port, player, "-q", command)).await
    }

    /// Waits until a command's JSON has this value there.
    async fn answers(&self, node: usize, command: &str, pointer: &str, wanted: impl Into<Value>) {
        let wanted = wanted.into();
        let is_so = async || {
            let printed = self.ask(node, MIKA, &format!("{command} --json")).await;
            printed.status == Some(0) && printed.json().pointer(pointer) == Some(&wanted)
        };
        eventually(&format!("{command}: {pointer} is {wanted}"), is_so).await;
    }

    /// Waits until the database has one more piece of some log than it had.
    async fn saves(&self, moves: impl AsyncFnOnce()) {
        let pieces = || {
            self.postgres.sql("SELECT count(*) FROM arcade_records WHERE key >= 'l' AND key < 'm'")
        };
        let before = pieces();
        moves().await;
        eventually("a save", async || pieces() != before).await;
    }

    async fn saves_a_room(&self) {
        let rooms = "SELECT count(*) FROM arcade_records WHERE key >= 'o' AND key < 'p'";
        eventually("a saved room", async || self.postgres.sql(rooms) == "1").await;
    }

    /// Mika and Noor in a room that Mika opened on node A, with its game begun.
    async fn room(&self, command: &str) -> (Terminal, Terminal) {
        let mut host = self.visit(A, MIKA, command).await;
        let guest = self.visit(B, NOOR, &format!("join {}", host.word_after("Code:").await)).await;
        host.see("noor").await;
        host.send("\r").await;
        (host, guest)
    }
}

async fn finish(mut command: Command) -> Printed {
    tokio::task::spawn_blocking(move || run(&mut command, b"")).await.unwrap()
}
