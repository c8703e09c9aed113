//! What each released format stored must open whole, for ever. Never regenerate these files: when
//! the format changes, add a folder for the new one.
//!
//! Format 1 has mika (key 1), with a win, a Survey, Snake, a save of Expert and one of 2048, a
//! setting and a sign-in code; an unfinished co-op board; and a ban on key 2. The host key in the
//! backup was made for it, and guards nothing. Its postgres.sql is a dump of schema 1, with the same.
//!
//! Format 2 has all that, a checksum and a receipt. It adds a paused Snake, a daily, and a linked
//! key. Its folder also has waiting writes of every kind: mika's custom win and save of Intermediate,
//! and others' co-op boards. In its backup and dump, those have been stored. Its
//! postgres-2.sql is the same database in schema 2.
//!
//! Its `matches` folder is a second backup, made with the clock in the year 2100 so that nothing in it
//! runs out. It has mika's and noor's (key 2) matches, of every origin, open and ended.
//!
//! Its `friends` folder is a third, made likewise. Mika follows noor and otto (key 3), blocks pest, and has
//! badges, a medal, notes, a head-to-head record, and dares both ways, of which otto has begun one.
//!
//! Its `school` folder is a fourth. Mika has a logbook with five wins and their specialities, a restart,
//! a passed lesson, a saved one with its drills, and a resigned match of Flags.
//!
//! Its `chess` folder is a fifth, made in the year 2100. Mika has won a match by correspondence, taken a move
//! back from the bot and begun a puzzle, and is in a live match that noor has left.
//!
//! Its `endless` folder is a sixth. Mika has played in an ended world as a person, and in the second as a
//! program, with a mine and a wrong flag.

use std::{
    fs,
    path::{Path, PathBuf},
};

use serde_json::Value;

use crate::support::{Postgres, Server, Text, eventually, includes, key, run, tool};

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let to = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy(&entry.path(), &to)
        } else {
            _ = fs::copy(entry.path(), to).unwrap()
        }
    }
}

async fn is_whole(server: &Server, fixture: &Path) {
    let expected: Value =
        serde_json::from_slice(&fs::read(fixture.join("expected.json")).unwrap()).unwrap();
    let mika = server.login(expected["code"].as_str().unwrap(), None).await;
    for (command, then) in expected["commands"].as_object().unwrap() {
        let now = mika.run(command, b"").await.json();
        assert!(includes(&now, then), "{command}: {now}");
    }
    let win = &expected["commands"]["scores beginner-ng --json"]["entries"][0];
    // On a busy machine the server is still adding what the release did not store.
    eventually("the win in the logbook", async || {
        let records = server.ask(&key(1), "records beginner-ng --json").await.json();
        records["top"][0]["id"] == win["id"]
    })
    .await;
    for speciality in ["nf", "3bvs", "efficiency"] {
        let scores = server.ask(&key(1), &format!("scores beginner-ng-{speciality} --json")).await;
        assert_eq!(scores.json()["entries"][0]["id"], win["id"], "{speciality}");
    }
    let replay = server.ask(&key(1), &format!("replay {} --format rawvf", win["id"])).await;
    assert_eq!(tool("analyze - --json", &replay.bytes).json()["time_ms"], win["time_ms"]);
    for game in expected["commands"]["export"]["games"].as_array().unwrap() {
        server.visit(&key(1), &format!("replay {}", game["id"])).await.see("Replay").await;
    }
    for (level, board) in expected["boards"].as_object().unwrap() {
        let mut terminal = server.visit(&key(1), level).await;
        terminal.send("p").await;
        for row in board.as_array().unwrap() {
            terminal.see(row.as_str().unwrap()).await;
        }
    }
    server.ask(&key(2), "me").await.fails(1, "banned");
}

fn fixtures() -> Vec<PathBuf> {
    let fixtures: Vec<_> =
        fs::read_dir("tests/fixtures").unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!fixtures.is_empty());
    fixtures
}

fn restore(server: &Server, backup: &[u8]) {
    let restore = run(server.command().args(["restore", "-"]), backup);
    assert_eq!(restore.status, Some(0), "{restore:?}");
}

#[tokio::test]
async fn every_released_store_and_backup_opens_whole() {
    for fixture in fixtures() {
        let mut copied = Server::stopped(&[]);
        let mut restored = Server::stopped(&[]);
        copy(&fixture.join("data"), &copied.path("data"));
        restore(&restored, &fs::read(fixture.join("backup")).unwrap());
        for server in [&mut copied, &mut restored] {
            server.launch();
            is_whole(server, &fixture).await;
        }
    }
}

#[tokio::test]
async fn checking_and_backing_up_leave_a_store_in_its_format() {
    for fixture in fixtures() {
        let server = Server::stopped(&[]);
        restore(&server, &fs::read(fixture.join("backup")).unwrap());
        fs::remove_dir_all(server.path("data")).unwrap();
        copy(&fixture.join("data"), &server.path("data"));
        for command in ["verify", "backup copy", "verify copy"] {
            let printed = run(server.command().args(command.split(' ')), b"");
            assert_eq!(printed.status, Some(0), "{printed:?}");
        }
        let format = |folder: PathBuf| fs::read(folder.join("format")).unwrap();
        assert_eq!(format(server.path("data")), format(fixture.join("data")));
    }
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn every_released_database_opens_whole() {
    for fixture in fixtures() {
        for dump in fs::read_dir(&fixture).unwrap().map(|entry| entry.unwrap().path()) {
            if dump.extension().is_some_and(|extension| extension == "sql") {
                let postgres = Postgres::start();
                postgres.sql(&fs::read_to_string(dump).unwrap());
                let mut node = Server::node(&postgres, &[]);
                node.launch();
                can_be_read_in_sql(&postgres, &node).await;
                is_whole(&node, &fixture).await;
            }
        }
    }
}

/// Mika's games are in `arcade_games` as `history` has them.
async fn can_be_read_in_sql(postgres: &Postgres, node: &Server) {
    let is_filled_in = async || postgres.sql("SELECT count(*) FROM arcade_backfill") == "0";
    eventually("the backfill", is_filled_in).await;
    let rows = postgres.sql(
        "SELECT json_agg(games ORDER BY ended_at DESC) FROM arcade_games AS games
         JOIN arcade_players AS players ON players.id = player WHERE name = 'mika'",
    );
    let rows: Vec<Value> = serde_json::from_str(&rows).unwrap();
    let history = node.ask(&key(1), "history --json").await.json();
    let fields = |game: &Value| {
        ["id", "level", "outcome", "time_ms", "score"].map(|name| game[name].clone())
    };
    let listed: Vec<_> = history["games"].as_array().unwrap().iter().map(fields).collect();
    assert_eq!(rows.iter().map(fields).collect::<Vec<_>>(), listed);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn an_arcade_moves_whole_from_sled_to_postgres_and_back() {
    for fixture in fixtures() {
        let postgres = Postgres::start();
        let backup = fs::read(fixture.join("backup")).unwrap();
        let mut node = Server::node(&postgres, &[]);
        let mut alone = Server::stopped(&[]);
        let refuses = |node: &Server, backup, words| {
            run(node.command().args(["restore", "-"]), backup).fails(1, words)
        };
        refuses(&node, &backup[..backup.len() - 1], "cut short");
        assert_eq!(postgres.sql("SELECT count(*) FROM arcade_records"), "0");
        node.launch();
        refuses(&node, &backup, "stop every node first");
        node.stop(rustix::process::Signal::TERM).await;
        restore(&node, &backup);
        refuses(&node, &backup, "has players already");
        let back = |node: &Server| run(node.command().args(["backup", "-"]), b"").bytes;
        assert!(back(&node) == backup);

        node.launch();
        can_be_read_in_sql(&postgres, &node).await;
        is_whole(&node, &fixture).await;
        // So that the last saves of those visits are in the backup.
        node.restart(rustix::process::Signal::TERM).await;
        restore(&alone, &back(&node));
        alone.launch();
        assert_eq!(alone.announced("Host key"), node.announced("Host key"));
        for command in ["export", "scores beginner-ng --json"] {
            assert_eq!(
                alone.ask(&key(1), command).await.json(),
                node.ask(&key(1), command).await.json()
            );
        }
        alone.visit(&key(1), "expert").await.press("pf", "Moves").await;
        alone.visit(&key(1), "expert").await.see("Paused").await;
    }
}

/// Restores the backup in a fixture's folder, and checks what key 1's commands print.
async fn restored_whole(folder: &str) -> (Server, Value) {
    let fixture = Path::new("tests/fixtures").join(folder);
    let mut server = Server::stopped(&[]);
    restore(&server, &fs::read(fixture.join("backup")).unwrap());
    server.launch();
    let expected: Value =
        serde_json::from_slice(&fs::read(fixture.join("expected.json")).unwrap()).unwrap();
    for (command, then) in expected.as_object().unwrap() {
        let printed = server.ask(&key(1), command).await;
        let now: Value = serde_json::from_str(printed.out.lines().next().unwrap()).unwrap();
        assert!(includes(&now, then), "{command}: {now}");
    }
    (server, expected)
}

#[tokio::test]
async fn stored_friends_open_whole_and_their_dares_go_on() {
    let (server, _) = restored_whole("format-2/friends").await;
    server.visit(&key(1), "beat").await.see("Beat otto's").await;
    let mut begun = server.visit(&key(3), "beat").await;
    begun.see("Paused").await;
    begun.see("Ghost").await;
    server.ask(&key(4), "challenge mika four").await.fails(1, "not taking");
}

#[tokio::test]
async fn stored_matches_open_whole_and_go_on() {
    let (server, expected) = restored_whole("format-2/matches").await;
    let invitation =
        expected.as_object().unwrap().values().find_map(|then| then["code"].as_str()).unwrap();
    assert_eq!(
        Text::json(&server, &key(3), &format!("join {invitation}")).await.1["side"],
        "second"
    );
}

#[tokio::test]
async fn stored_chess_opens_whole_and_goes_on() {
    let (server, expected) = restored_whole("format-2/chess").await;
    let won = expected["history --json"]["games"].as_array().unwrap().last().unwrap();
    let file = server.ask(&key(1), &format!("replay {} --format pgn", won["id"])).await;
    assert!(file.out.contains("4. Qxf7# 1-0"), "{file:?}");
    let live = expected["matches --json"]["matches"].as_array().unwrap();
    let live = live.iter().find(|own| own["opponent"] == "noor" && own["status"] == "playing");
    let mut mika = Text::open(&server, &key(1), &format!("match {}", live.unwrap()["id"])).await;
    mika.hear("noor has left").await;
}

#[tokio::test]
async fn stored_worlds_open_whole_and_go_on() {
    let (server, _) = restored_whole("format-2/endless").await;
    let land: Value =
        serde_json::from_slice(&fs::read("tests/fixtures/format-2/endless/land.json").unwrap())
            .unwrap();
    let (mut text, _) = Text::json(&server, &key(1), "endless").await;
    assert!(includes(&text.ask("look -16 -8").await["state"], &land));
    server.visit(&key(1), "endless").await.see("world 2").await;
    let mut terminal = server.visit(&key(2), "endless").await;
    terminal.see("Points 0").await;
    terminal.press("z", " mika").await;
}

#[tokio::test]
async fn stored_records_lessons_and_flags_open_whole_and_go_on() {
    let (server, expected) = restored_whole("format-2/school").await;
    for game in expected["history --json"]["games"].as_array().unwrap() {
        server.visit(&key(1), &format!("replay {}", game["id"])).await.see("Replay").await;
    }
    server.visit(&key(1), "school 1-1").await.see("Find the 1-1").await;
}
