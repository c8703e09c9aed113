//! config/haproxy.cfg, with ports of loopback in the place of its containers.

use std::{
    cell::Cell,
    path::Path,
    process::{Child, Command, Stdio},
    time::Duration,
};

use rustix::process::Signal;

use super::{A, Arcade, B, MIKA, NOOR, finish};
use crate::support::{Client, Response, Server, eventually, postgres::free_port};

struct Balancer(Child);

impl Balancer {
    fn start(config: &Path) -> Self {
        let mut haproxy = Command::new("/usr/sbin/haproxy");
        Self(haproxy.args(["-db", "-f"]).arg(config).stderr(Stdio::null()).spawn().unwrap())
    }
}

impl Drop for Balancer {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

#[tokio::test]
#[ignore = "needs HAProxy"]
async fn checks_of_the_ssh_port_leave_the_balancers_address_its_whole_rate() {
    let settings = [("PROXY_FROM", "127.0.0.1"), ("LIMITS__CONNECTS_PER_MINUTE_PER_IP", "2")];
    let expect = "option tcp-check\n tcp-check expect string SSH-2.0-";
    for (header, check) in [
        ("send-proxy", ""),
        ("send-proxy-v2", ""),
        ("send-proxy check-send-proxy", expect),
        ("send-proxy-v2 check-send-proxy", expect),
    ] {
        let server = Server::with(&settings);
        let port = free_port();
        let config = format!(
            "listen ssh\n bind 127.0.0.1:{port}\n {check}\n \
             server node 127.0.0.1:{} check inter 50ms fall 100 {header}\n",
            server.port
        );
        std::fs::write(server.path("haproxy.cfg"), config).unwrap();
        let _balancer = Balancer::start(&server.path("haproxy.cfg"));
        tokio::time::sleep(Duration::from_secs(2)).await;
        for is_let_in in [true, true, false] {
            assert_eq!(Client::connect(port, "guest", None).await.is_ok(), is_let_in, "{header}");
        }
        assert!(!server.log().contains("negotiation"));
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL, HAProxy and OpenSSH"]
async fn in_a_rolling_restart_a_new_connection_always_finds_a_node() {
    let addresses = [A, B].map(|_| [(); 2].map(|()| format!("127.0.0.1:{}", free_port())));
    let settings = addresses.each_ref().map(|[ssh, http]| {
        [("LISTEN", &**ssh), ("HTTP", http), ("DRAIN_SECONDS", "3"), ("PROXY_FROM", "127.0.0.1")]
    });
    let mut arcade = Arcade::with([&settings[A], &settings[B]]);
    let port = free_port();
    let pages = format!("127.0.0.1:{}", free_port());
    let mut config = std::fs::read_to_string("config/haproxy.cfg").unwrap();
    config = config
        .replace("bind :2222", &format!("bind 127.0.0.1:{port}"))
        .replace("bind :8080", &format!("bind {pages}"));
    for (node, [ssh, http]) in (1..).zip(&addresses) {
        let checked = format!("{ssh} send-proxy-v2 check port {}", &http["127.0.0.1:".len()..]);
        config =
            config.replace(&format!("node{node}:2222 send-proxy-v2 check port 8080"), &checked);
        config = config
            .replace(&format!("node{node}:2222"), ssh)
            .replace(&format!("node{node}:8080"), http);
    }
    let path = arcade.postgres.path("haproxy.cfg");
    std::fs::write(&path, config.replace(" resolvers docker init", " init")).unwrap();
    let _balancer = Balancer::start(&path);
    eventually("the balancer", async || Client::connect(port, "guest", None).await.is_ok()).await;
    finish(arcade.ssh(port, NOOR, "-q", "name noor")).await;

    let mut player = arcade.visit_at(port, MIKA, "expert").await;
    player.press("f", "Moves      1").await;
    let key = arcade.key_file(NOOR);
    let is_over = Cell::new(false);
    let knock = async {
        let mut answered = 0;
        while !is_over.get() {
            let mut ssh = crate::support::openssh_at("ssh", port, &key);
            ssh.args(["play@127.0.0.1", "me --json"]);
            assert_eq!(finish(ssh).await.json()["name"], "noor");
            answered += 1;
        }
        answered
    };
    let roll = async {
        for node in &mut arcade.nodes {
            assert_eq!(node.stop(Signal::TERM).await, Some(0));
            node.launch();
            eventually("health", async || node.health().await.status == Some(0)).await;
        }
        is_over.set(true);
    };
    assert!(tokio::join!(knock, roll).0 >= 2);
    assert_eq!(player.ended().await, Some(0));
    player.see("The arcade is restarting").await;
    arcade.visit_at(port, MIKA, "").await.see("Moves      1").await;

    let _watched = arcade.visit_at(port, NOOR, "2048").await;
    for site in [&pages, &addresses[A][1], &addresses[B][1]] {
        let sees_the_game = async || {
            let frame = Response::get(site, "/watch/noor/frames", "").await.event().await;
            frame.is_some_and(|frame| frame["status"] == "noor · 2048: playing.")
        };
        eventually("a live game, through the balancer and on each node", sees_the_game).await;
    }

    arcade.postgres.control("stop");
    eventually("no health", async || arcade.nodes[A].get("Score page", "/healthz").await.0 == 503)
        .await;
    tokio::time::sleep(Duration::from_secs(3)).await;
    let front = Response::get(&pages, "/", "").await.text().await;
    assert!(front.contains("<code>ssh ") && front.contains("cannot be read just now"), "{front}");
    arcade.visit_at(port, NOOR, "beginner").await.press("f", "Moves      1").await;
}
