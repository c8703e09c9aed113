//! compose.yaml and the operator's manual, on the image that `.ci/image` builds.

use std::process::Command;

use crate::support::{Board, Client, Printed, eventually, key, run};

/// A Compose project of its own, on free ports of loopback.
struct Compose(String);

impl Compose {
    fn run(&self, arguments: &[&str], input: &[u8]) -> Printed {
        let mut compose = Command::new("docker-compose");
        compose.env("SSH_PORT", "127.0.0.1:").env("HTTP_PORT", "127.0.0.1:");
        run(compose.args(["-f", "compose.yaml", "-p", &self.0]).args(arguments), input)
    }

    fn ok(&self, arguments: &str, input: &[u8]) -> String {
        let printed = self.run(&arguments.split('|').collect::<Vec<_>>(), input);
        assert_eq!(printed.status, Some(0), "{arguments}: {printed:?}");
        printed.out.trim().into()
    }

    fn inspect(&self, format: &str) -> String {
        let container = self.ok("ps|-q|arcade", b"");
        run(Command::new("docker").args(["inspect", "-f", format, &container]), b"")
            .out
            .trim()
            .into()
    }

    /// The port, and the host key.
    async fn up(&self) -> (u16, String) {
        self.ok("up|-d|--no-build", b"");
        eventually("health", async || self.inspect("{{.State.Health.Status}}") == "healthy").await;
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
    let (compose, player) = (Compose(format!("arcade-test-{}", std::process::id())), key(1));
    let login = async |port| Client::connect(port, "play", Some(&player)).await.unwrap();
    let (port, host_key) = compose.up().await;
    assert_eq!(
        compose.inspect("{{.Config.User}} {{.HostConfig.ReadonlyRootfs}}"),
        "10001:10001 true"
    );
    let mut winner = login(port).await.visit("intermediate --no-guess").await;
    Board::find(&mut winner, (16, 16, 40)).await.win(&mut winner).await;
    let mut playing = login(port).await.visit("expert").await;
    playing.press("f", "Moves      1").await;

    compose.ok("stop", b"");
    assert_eq!((playing.ended().await, &*compose.inspect("{{.State.ExitCode}}")), (Some(0), "0"));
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
