use std::fs;

use rustix::process::Signal;
use serde_json::json;

use crate::support::{Server, key, run};

#[tokio::test]
async fn only_listed_keys_are_admins_and_each_act_is_logged() {
    let server =
        Server::with(&[("LOG_FORMAT", "json"), ("LIMITS__SESSIONS", "1"), ("TITLE", "DEN")]);
    server.ask(&key(99), "admin status").await.fails(1, "admin_keys only");
    let admin = server.appoint_admin();
    let mut player =
        server.login("play", Some(&key(1))).await.terminal("xterm", (80, 24), "expert").await;
    player.see(" DEN ").await;
    assert_eq!(server.ask(&admin, "admin status --json").await.json()["online"], 1);
    server.ask(&admin, "admin announce Back in five, it's tea").await;
    player.see("Back in five, it's tea").await;
    let name = server.ask(&admin, "who --json").await.json()["players"][0]["name"].take();
    server.ask(&admin, &format!("admin rename {name} polite")).await;
    player.see("polite").await;
    server.ask(&admin, "admin announce '\x1b[2J'").await.fails(2, "one line");
    server.ask(&admin, "admin").await.fails(2, "see the command help");

    let fingerprint = admin.fingerprint(Default::default()).to_string();
    let lines: Vec<serde_json::Value> =
        server.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        lines
            .iter()
            .filter(|line| line["message"] == "admin" && line["key"] == fingerprint)
            .count(),
        4
    );
    run(server.command().arg("check"), b"").fails(1, "line 2: not a public key");
}

#[tokio::test]
async fn an_admins_rename_is_applied_once() {
    let server = Server::start();
    let player = key(1);
    let admin = server.appoint_admin();
    server.ask(&player, "name rude").await;
    let mut earlier = server.visit(&player, "").await;
    server.ask(&admin, "admin rename rude polite").await;
    earlier.see("polite").await;
    server.ask(&player, "name mika").await;
    let mut later = server.visit(&player, "").await;
    server.ask(&admin, "admin announce Tea is served").await;
    later.see("Tea is served").await;
    assert!(later.lines()[0].contains("mika"), "{}", later.text());
}

#[tokio::test]
async fn a_ban_bites_at_once_outlasts_a_restart_and_spares_admins() {
    let mut server = Server::start();
    let player = key(1);
    let admin = server.appoint_admin();
    server.ask(&player, "name troll").await;
    for target in ["TROLL", "127.0.0.0/8"] {
        let mut terminal = server.visit(&player, "").await;
        server.ask(&admin, &format!("admin ban {target}")).await;
        assert_eq!(terminal.ended().await, Some(1));
        terminal.see("you are banned").await;
        server.restart(Signal::KILL).await;
        server.ask(&player, "me").await.fails(1, "you are banned");
        server.visit(&admin, "").await;
        assert_eq!(
            server.ask(&admin, "admin status --json").await.json()["bans"],
            json!([target.to_lowercase()])
        );
        assert_eq!(server.ask(&admin, &format!("admin unban {target}")).await.status, Some(0));
    }
}

#[tokio::test]
async fn a_removed_score_gives_way_to_the_next_best() {
    let server = Server::start();
    let player = key(1);
    let admin = server.appoint_admin();
    server.win(&player).await;
    server.win(&player).await;
    let best = async || {
        server.ask(&player, "scores beginner-ng --json").await.json()["entries"][0]["id"].take()
    };
    let removed = best().await;
    server.ask(&admin, &format!("admin remove-score {removed}")).await;
    assert!(best().await.is_string() && best().await != removed);
    assert_eq!(server.ask(&player, "me --json").await.json()["games"], 1);
}

#[tokio::test]
async fn a_live_backup_restores_whole_on_a_new_machine() {
    let mut server = Server::start();
    let player = key(1);
    let admin = server.appoint_admin();
    server.win(&player).await;
    let mut playing = server.visit(&player, "expert").await;
    playing.press("f\x1b", "Continue").await;
    let export = server.ask(&player, "export").await.json();
    let backup = server.ask(&admin, "admin backup").await.bytes;
    run(server.command().args(["backup", "copy"]), b"").fails(1, "admin backup");

    let mut new = Server::start();
    let restore =
        |server: &Server, bytes: &[u8]| run(server.command().args(["restore", "-"]), bytes);
    restore(&new, &backup).fails(1, "another ssh-arcade is using it");
    new.stop(Signal::TERM).await;
    let own_key = fs::read(new.path("keys/host_ed25519")).unwrap();
    let mut flipped = backup.clone();
    flipped[backup.len() - 40] ^= 1;
    for (damaged, words) in [
        (&flipped[..], "checksum"),
        (&backup[..backup.len() - 1], "cut short"),
        (b"hello", "not an ssh-arcade backup"),
    ] {
        restore(&new, damaged).fails(1, words);
        assert!(
            fs::read(new.path("keys/host_ed25519")).unwrap() == own_key
                && !new.path("data/restoring").exists()
        );
    }
    assert_eq!(restore(&new, &backup).status, Some(0));
    restore(&new, &backup).fails(1, "has players already");
    new.launch();
    assert_eq!(new.announced("Host key"), server.announced("Host key"));
    assert_eq!(new.ask(&player, "export").await.json(), export);

    server.stop(Signal::TERM).await;
    assert_eq!(run(server.command().args(["backup", "copy"]), b"").status, Some(0));
    assert_eq!(
        restore(&Server::stopped(&[]), &fs::read(server.path("copy")).unwrap()).status,
        Some(0)
    );
}

#[tokio::test]
async fn an_export_has_no_live_mine_and_a_deleted_account_stays_deleted() {
    let server = Server::start();
    let player = key(1);
    server.ask(&player, "name mika").await;
    server.win(&player).await;
    let mut account = server.visit(&player, "").await;
    let before = server.ask(&player, "export").await.json();
    let mut playing = server.visit(&player, "expert").await;
    playing.press(" \x1b", "Continue").await;
    let mut export = server.ask(&player, "export").await.json();
    let save = export["profile"]["saves"].as_array_mut().unwrap().pop().unwrap();
    assert_eq!(save.as_object().unwrap().keys().collect::<Vec<_>>(), ["level", "time_ms"]);
    assert_eq!((&export, export["games"].as_array().unwrap().len()), (&before, 1));

    playing.press("c", "Paused").await;
    for step in ["Profile", "name, sign-in code", "Delete your account", "Delete everything"] {
        account.click_on(step).await;
    }
    assert_eq!(account.ended().await, Some(0));
    playing.ended().await;
    let me = server.ask(&player, "me --json").await.json();
    assert!(me["name"] != "mika" && me["games"] == 0 && me["saves"] == json!([]));
    assert_eq!(server.ask(&player, "scores beginner-ng --json").await.json()["entries"], json!([]));
}
