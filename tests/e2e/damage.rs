//! A damaged store, and the backups that bring it back.

use std::{
    fs,
    os::unix::fs::{FileExt, PermissionsExt},
    path::PathBuf,
};

use rustix::process::Signal;
use serde_json::json;

use crate::support::{INSTANT_WIN, Postgres, Server, eventually, files, key, run};

fn backups(server: &Server) -> Vec<PathBuf> {
    files(&server.path("data/backups")).into_keys().collect()
}

/// A running server whose scheduled backup has mika's win.
async fn backed_up() -> Server {
    let mut server = Server::with(&[("METRICS", "127.0.0.1:0")]);
    server.ask(&key(1), "name mika").await;
    server.win(&key(1)).await;
    server.logs("made a backup").await;
    server.stop(Signal::TERM).await;
    let old = server.path("data/backups/arcade-20200101T000000Z.backup");
    fs::rename(&backups(&server)[0], old).unwrap();
    server.launch();
    eventually("a second backup", async || server.log().matches("made a backup").count() == 2)
        .await;
    server
}

/// Flips a bit in the first copy of a text that the store has.
fn flip_bit_in(server: &Server, text: &str) {
    let path = server.path("data/sled/db");
    let bytes = fs::read(&path).unwrap();
    let at = bytes.windows(text.len()).position(|part| part == text.as_bytes()).unwrap();
    let file = fs::File::options().write(true).open(path).unwrap();
    file.write_all_at(&[bytes[at] ^ 1], at as u64).unwrap();
}

#[tokio::test]
async fn an_operator_who_sets_nothing_has_private_backups_and_sees_their_age() {
    let mut server = backed_up().await;
    let newest = backups(&server).pop().unwrap();
    let mode = |path: &std::path::Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(&newest), mode(newest.parent().unwrap())), (0o600, 0o700));
    let checked = run(server.command().args(["verify", "--json"]).arg(&newest), b"").json();
    assert_eq!((&checked["ok"], &checked["games"]), (&json!(true), &json!(1)));

    let status = server.ask(&server.appoint_admin(), "admin status --json").await.json();
    assert!(status["backup_age_seconds"].as_u64().unwrap() < 3600);
    assert!(newest.ends_with(status["backup_file"].as_str().unwrap()));
    let (_, metrics) = server.get("Metrics", "/metrics").await;
    let age = metrics.lines().find_map(|line| line.strip_prefix("arcade_backup_age_seconds "));
    assert!(age.unwrap().parse::<f64>().unwrap() < 3600.0);

    server.restart(Signal::TERM).await;
    server.stop(Signal::TERM).await;
    assert_eq!(backups(&server).len(), 2);

    fs::write(&newest, "cut").unwrap();
    server.launch();
    eventually("a third backup", async || server.log().matches("made a backup").count() == 3).await;
    assert!(newest.with_added_extension("damaged").exists());
}

#[tokio::test]
async fn a_folder_that_cannot_take_backups_is_named() {
    for folder in ["log/backups", "data/sled"] {
        let server = Server::with(&[("BACKUPS__DIR", folder)]);
        run(server.command().arg("check"), b"").fails(1, "backups.dir must be");
        server.logs("no backup was made").await;
        let status = server.ask(&server.appoint_admin(), "admin status").await.out;
        assert!(status.contains("FAILED: backups.dir must be"), "{status}");
    }
}

#[tokio::test]
async fn a_store_without_its_receipt_opens_with_a_warning() {
    let mut server = backed_up().await;
    server.stop(Signal::TERM).await;
    fs::write(server.path("data/receipt"), "").unwrap();
    let checked = run(server.command().arg("verify"), b"");
    assert!(
        checked.status == Some(0) && checked.error.contains("receipt is missing"),
        "{checked:?}"
    );
    server.launch();
    assert!(server.log().contains("receipt is missing"));
}

#[tokio::test]
#[ignore = "takes a minute"]
async fn backups_go_on_while_people_play_and_old_ones_go() {
    let settings = [
        ("BACKUPS__EVERY_MINUTES", "1"),
        ("BACKUPS__KEEP_LATEST", "1"),
        ("BACKUPS__KEEP_DAYS", "0"),
    ];
    let server = Server::with(&settings);
    server.logs("made a backup").await;
    let first = backups(&server);
    server.win(&key(1)).await;
    let mut playing = server.visit(&key(1), "expert").await;
    for moves in 1..=55 {
        playing.press("f", &format!("Moves{moves:7}")).await;
        tokio::time::sleep(std::time::Duration::from_secs(1)).await;
    }
    eventually("the first one's end", async || !first[0].exists()).await;
    let checked = run(server.command().args(["verify", "--json"]).args(backups(&server)), b"");
    assert_eq!(checked.json()["games"], 1);
}

#[tokio::test]
async fn a_damaged_store_is_refused_untouched_with_the_command_that_restores_it() {
    let damages: [fn(&Server); 3] = [
        |server| flip_bit_in(server, "custom 3x3/8"),
        |server| {
            let db = fs::File::options().write(true).open(server.path("data/sled/db"));
            db.unwrap().set_len(2000).unwrap()
        },
        |server| fs::remove_dir_all(server.path("data/sled")).unwrap(),
    ];
    for damage in damages {
        let mut server = backed_up().await;
        server.visit(&key(2), INSTANT_WIN).await.press(" ", "i figures").await;
        run(server.command().arg("verify"), b"").fails(1, "another ssh-arcade is using it");
        server.stop(Signal::TERM).await;
        let whole = run(server.command().arg("verify"), b"").out;
        assert!(whole.starts_with("The store is whole: players 2, games 2"), "{whole}");

        damage(&server);
        let before = files(&server.path("data"));
        let newest = backups(&server).pop().unwrap();
        let mut message = String::new();
        for command in ["verify", "backup copy", "serve"] {
            let refused = run(server.command().args(command.split(' ')), b"");
            refused.fails(1, "the store is damaged");
            refused.fails(1, newest.file_name().unwrap().to_str().unwrap());
            refused.fails(1, "(players 1, games 1)");
            message = refused.error;
        }
        assert!(files(&server.path("data")) == before && !server.path("copy").exists());

        assert!(server.follow_advice(&message).contains("The damaged store is kept in"));
        server.launch();
        let me = server.ask(&key(1), "me --json").await.json();
        assert_eq!((&me["name"], &me["wins"]), (&json!("mika"), &json!(1)));
    }
}

#[tokio::test]
async fn damage_in_a_store_too_large_to_read_at_the_start_is_found_after_it() {
    let mut server = backed_up().await;
    server.stop(Signal::TERM).await;
    // As sled itself loses a record: with no error.
    let db = sled::open(server.path("data/sled")).unwrap();
    let (game, _) = db.scan_prefix("g").next().unwrap().unwrap();
    db.remove(game).unwrap();
    db.flush().unwrap();
    drop(db);
    fs::File::create(server.path("data/sled/ballast")).unwrap().set_len(130 << 20).unwrap();

    server.launch();
    server.logs("restore it with").await;
    let admin = server.appoint_admin();
    assert!(server.ask(&admin, "admin status").await.out.contains("DAMAGED"));
    server.ask(&admin, "admin backup").await.fails(1, "the store is damaged");
    server.visit(&key(1), INSTANT_WIN).await.press(" ", "not saved yet").await;
    assert_eq!(server.stop(Signal::TERM).await, Some(0));

    let refused = run(&mut server.command(), b"");
    refused.fails(1, "the store is damaged");
    server.follow_advice(&refused.error);
    server.launch();
    assert_eq!(server.ask(&key(1), "me --json").await.json()["wins"], 2);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn verify_says_what_a_database_has_lost() {
    let postgres = Postgres::start();
    let mut node = Server::node(&postgres, &[]);
    for _ in 0..2 {
        run(node.command().arg("verify"), b"").fails(1, "it has no arcade in it");
    }
    node.launch();
    node.win(&key(1)).await;
    assert_eq!(run(node.command().args(["verify", "--json"]), b"").json()["games"], 1);
    postgres.sql("DELETE FROM arcade_records WHERE key >= 'g' AND key < 'h'");
    run(node.command().arg("verify"), b"").fails(1, "finished games that are missing: 1");
}
