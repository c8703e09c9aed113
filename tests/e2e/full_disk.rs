//! A file system that is really full.

use std::{fs, process::Stdio, time::Duration};

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use rustix::process::Signal;

use crate::support::{Disk, INSTANT_WIN, Server, key, run};

#[tokio::test]
#[ignore = "needs user namespaces, for a tmpfs"]
async fn a_disk_that_fills_under_play_loses_nothing_once_it_is_freed() {
    let disk = Disk::of_mebibytes(16);
    let mut server = Server::on(&disk, &[]);
    let player = key(1);
    server.win(&player).await;
    server.restart(Signal::TERM).await;
    let mut winner = server.visit(&player, INSTANT_WIN).await;
    let mut saver = server.visit(&player, "expert").await;

    disk.fill();
    let wins = winner.win_until_unsaved().await;
    saver.press("f", "NOT BEING SAVED").await;
    saver.press("lf", "Moves      2").await;
    server.logs("the store cannot be reopened yet").await;
    assert!(server.log().contains("No space left on device"));
    server.health().await.fails(1, "cannot write");

    disk.free();
    winner.see("i figures").await;
    saver.lose_sight_of("NOT BEING SAVED").await;
    server.restart(Signal::TERM).await;
    assert_eq!(server.ask(&player, "me --json").await.json()["wins"], 1 + wins);
    server.visit(&player, "expert").await.see("Moves      2").await;
}

#[tokio::test]
#[ignore = "needs user namespaces, for a tmpfs"]
async fn a_start_on_a_full_or_nearly_full_disk_does_no_harm() {
    let disk = Disk::of_mebibytes(16);
    let mut server = Server::on(&disk, &[]);
    for (wins, free_bytes) in (1..).zip([0, 4 << 10, 68 << 10, 200 << 10]) {
        server.win(&key(1)).await;
        server.stop(Signal::TERM).await;
        disk.fill_but(free_bytes);
        // It opens the store as a start does, and ends by itself if that works.
        let opened = run(server.command().args(["backup", "-"]), b"");
        if opened.status != Some(0) || free_bytes == 0 {
            opened.fails(1, "free some space");
        }
        disk.free();
        server.launch();
        assert_eq!(server.ask(&key(1), "me --json").await.json()["wins"], wins);
    }
}

#[tokio::test]
async fn a_kill_during_a_start_does_no_harm() {
    let mut server = Server::start();
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    server.win(&key(1)).await;
    server.stop(Signal::KILL).await;
    for _ in 0..40 {
        let mut command = server.command();
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        tokio::time::sleep(Duration::from_micros(rng.random_range(0..80_000))).await;
        child.kill().unwrap();
        child.wait().unwrap();
    }
    // What the narrowest of those moments leaves.
    fs::write(server.path("data/sled/snap.00000000FFFFFFFF.generating"), "").unwrap();
    server.launch();
    assert_eq!(server.ask(&key(1), "me --json").await.json()["wins"], 1);
}

#[tokio::test]
#[ignore = "needs user namespaces, for a tmpfs"]
async fn a_backup_makes_room_among_old_ones_and_never_fills_the_disk() {
    const MEBIBYTE: u64 = 1 << 20;
    let disk = Disk::of_mebibytes(40);
    let backups = disk.path("backups");
    let mut server = Server::stopped(&[("BACKUPS__DIR", backups.to_str().unwrap())]);
    let old =
        ["01", "02", "03"].map(|day| backups.join(format!("arcade-202001{day}T000000Z.backup")));
    fs::create_dir(&backups).unwrap();
    for file in &old[..2] {
        fs::write(file, vec![0; MEBIBYTE as usize]).unwrap();
    }
    fs::copy("tests/fixtures/format-1/backup", &old[2]).unwrap();

    // A tenth of the disk stays free, and both of the older ones would not make up for that.
    disk.fill_but(MEBIBYTE);
    server.launch();
    server.ask(&key(1), "name mika").await;
    server.logs("it would leave too little of the disk").await;
    assert_eq!(fs::read_dir(&backups).unwrap().count(), 3);

    disk.fill_but(7 * MEBIBYTE / 2);
    server.restart(Signal::TERM).await;
    server.logs("made a backup").await;
    assert_eq!(old.map(|file| file.exists()), [false, true, true]);
}
