//! The Compose files and the operator's manual, on the images that `.ci/image` builds.

use std::process::Command;

use crate::support::{Board, Client, Printed, eventually, key, run};

/// A Compose project of its own, on free ports of loopback.
struct Compose {
    file: &'static str,
    project: String,
}

impl Compose {
    fn new(file: &'static str) -> Self {
        Self { file, project: format!("arcade-test-{}", rand::random::<u32>()) }
    }

    fn run(&self, arguments: &[&str], input: &[u8]) -> Printed {
        let mut compose = Command::new("docker-compose");
        compose.env("SSH_PORT", "127.0.0.1:").env("HTTP_PORT", "127.0.0.1:");
        compose
            .env("POSTGRES_IMAGE", "ssh-arcade-postgres")
            .env("HAPROXY_IMAGE", "ssh-arcade-haproxy")
            .env("POSTGRES_PASSWORD", "p@ss/word");
        run(compose.args(["-f", self.file, "-p", &self.project]).args(arguments), input)
    }

    fn ok(&self, arguments: &str, input: &[u8]) -> String {
        let printed = self.run(&arguments.split('|').collect::<Vec<_>>(), input);
        assert_eq!(printed.status, Some(0), "{arguments}: {printed:?}");
        printed.out.trim().into()
    }

    fn inspect(&self, service: &str, format: &str) -> String {
        let container = self.ok(&format!("ps|-q|{service}"), b"");
        run(Command::new("docker").args(["inspect", "-f", format, &container]), b"")
            .out
            .trim()
            .into()
    }

    async fn is_healthy(&self, service: &str) {
        eventually("health", async || {
            self.inspect(service, "{{.State.Health.Status}}") == "healthy"
        })
        .await;
    }

    /// The port, and the host key.
    async fn up(&self) -> (u16, String) {
        self.ok("up|-d|--no-build", b"");
        self.is_healthy("arcade").await;
        let last_word = |text: String, mark| {
            text.rsplit(mark).next().unwrap().split_whitespace().next().unwrap().to_owned()
        };
        (
            last_word(self.ok("port|arcade|2222", b""), ":").parse().unwrap(),
            last_word(self.ok("logs", b""), "Host key:"),
        )
    }
}

impl Drop for Compose {
    fn drop(&mut self) {
        self.run(&["down", "--volumes"], b"");
    }
}

#[tokio::test]
#[ignore = "needs Docker, docker-compose and the image ssh-arcade"]
async fn the_container_keeps_its_key_scores_and_games() {
    let compose = Compose::new("compose.yaml");
    let player = key(1);
    let login = async |port| Client::connect(port, "play", Some(&player)).await.unwrap();
    let (port, host_key) = compose.up().await;
    assert_eq!(
        compose.inspect("arcade", "{{.Config.User}} {{.HostConfig.ReadonlyRootfs}}"),
        "10001:10001 true"
    );
    let mut winner = login(port).await.visit("intermediate --no-guess").await;
    Board::find(&mut winner, Board::INTERMEDIATE).await.win(&mut winner).await;
    let mut playing = login(port).await.visit("expert").await;
    playing.press("f", "Moves      1").await;

    compose.ok("stop", b"");
    assert_eq!(
        (playing.ended().await, &*compose.inspect("arcade", "{{.State.ExitCode}}")),
        (Some(0), "0")
    );
    compose.ok("down", b"");
    let is_whole = async |(port, key): (u16, String)| {
        assert_eq!(key, host_key);
        assert_eq!(login(port).await.run("me --json", b"").await.json()["wins"], 1);
        login(port).await.visit("").await.see("Paused").await;
        port
    };
    let port = is_whole(compose.up().await).await;

    compose.ok(
        "exec|-T|arcade|sh|-c|cat >> keys/admins",
        player.public_key().to_openssh().unwrap().as_bytes(),
    );
    let backup = login(port).await.run("admin backup", b"").await.bytes;
    compose.ok("down|--volumes", b"");
    compose.ok("run|--rm|-T|arcade|restore|-", &backup);
    is_whole(compose.up().await).await;
}

#[test]
#[ignore = "needs Docker and the image ssh-arcade"]
fn a_bind_mount_with_the_wrong_owner_says_how_to_mend_it() {
    let folder = tempfile::tempdir().unwrap();
    let mount = format!("{}:/arcade", folder.path().display());
    run(Command::new("docker").args(["run", "--rm", "-v", &mount, "ssh-arcade"]), b"")
        .fails(1, "chown -R 10001:10001");
}

#[tokio::test]
#[ignore = "needs Docker, docker-compose and the images of .ci/image"]
async fn the_cluster_goes_on_with_one_node_cut_off_its_network() {
    let compose = Compose::new("compose.cluster.yaml");
    compose.ok("up|-d|--no-build", b"");
    compose.is_healthy("node1").await;
    compose.is_healthy("node2").await;
    let port = compose.ok("port|balancer|2222", b"").rsplit(':').next().unwrap().parse().unwrap();
    let login = async |player| Client::connect(port, "play", Some(&key(player))).await.unwrap();
    let sql = |sql: &str| {
        compose
            .ok(&format!("exec|-T|-e|PGPASSWORD=p@ss/word|database|psql|-U|arcade|-Atc|{sql}"), b"")
    };
    let mut players = Vec::new();
    while sql("SELECT count(DISTINCT node) FROM arcade_visits") != "2" {
        assert!(players.len() < 10, "one node gets everybody");
        let mut player = login(players.len() as u64).await.visit("expert").await;
        player.press("f", "Moves      1").await;
        players.push(player);
    }
    let saves = "SELECT count(*) FROM arcade_records WHERE key >= 's' AND key < 't'";
    eventually("the saves", async || sql(saves) == players.len().to_string()).await;

    let network = |verb: &[&str]| {
        let network = format!("{}_default", compose.project);
        let node = compose.ok("ps|-q|node1", b"");
        assert_eq!(
            run(Command::new("docker").arg("network").args(verb).args([network, node]), b"").status,
            Some(0)
        );
    };
    network(&["disconnect"]);
    eventually("its lease's end", async || sql("SELECT count(*) FROM arcade_nodes") == "1").await;
    let mut resumed = Vec::new();
    for number in 0..players.len() as u64 {
        let mut player = login(number).await.visit("").await;
        player.see("Paused").await;
        player.press("plf", "Moves      2").await;
        resumed.push(player);
    }

    network(&["connect", "--alias", "node1"]);
    eventually("its return", async || sql("SELECT count(*) FROM arcade_nodes") == "2").await;
    // Stopping makes each node write what it has, and the one that was cut off has older games.
    compose.ok("stop|node2", b"");
    compose.ok("restart|node1", b"");
    compose.is_healthy("node1").await;
    eventually("the balancer", async || Client::connect(port, "guest", None).await.is_ok()).await;
    for number in 0..players.len() as u64 {
        login(number).await.visit("").await.see("Moves      2").await;
    }
}
