use std::time::Duration;

use jiff::SignedDuration;
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};
use tempfile::TempDir;

use super::*;
use crate::{
    games::{Measure, Move, Outcome, Status, Summary},
    play::Marks,
};

fn open() -> (Store, TempDir) {
    let folder = TempDir::new().unwrap();
    (Store::open(folder.path()).unwrap(), folder)
}

fn expert() -> LevelId {
    LevelId("expert".into())
}

fn keyed(key: &str) -> Player {
    Player::draft(Some(KeyPrint(key.into())), None)
}

fn log(length: u8) -> Vec<Entry> {
    (0..length)
        .map(|i| Entry { at: Duration::from_millis(i.into()), what: Move([i].into()) })
        .collect()
}

/// Each one ends later than the one before.
fn win(millis: u64) -> Finished {
    std::thread::sleep(Duration::from_millis(1));
    Finished {
        id: GameId::random(),
        level: expert(),
        measure: Measure::Time,
        boards: vec![BoardId("expert".into())],
        summary: Summary::new(Status::Over(Outcome::Won), Duration::from_millis(millis), 9),
        marks: Marks::default(),
        ended_at: Timestamp::now(),
    }
}

fn progress(id: GameId, from: u8, to: u8) -> Progress {
    let (clock, marks) = (Duration::from_secs(1), Marks::default());
    let save = Save { id, level: expert(), clock, marks, saved_at: Timestamp::now() };
    Progress {
        save,
        from: from.into(),
        entries: log(to).split_off(from.into()),
        is_open: true,
        began_blind: false,
    }
}

async fn page(store: &Store, period: Period, view: View, viewer: &Player) -> Page {
    let ladder = Ladder { board: BoardId("expert".into()), period, view };
    store.scores(ladder, 10, Some(viewer.id)).await.unwrap()
}

async fn times(store: &Store, period: Period, view: View) -> Vec<u128> {
    let rows = page(store, period, view, &keyed("")).await.rows;
    rows.iter().map(|row| row.game.summary.time.as_millis()).collect()
}

async fn profile(store: &Store, player: &Player) -> Profile {
    store.profile(player).await.unwrap().unwrap().1
}

#[tokio::test]
async fn a_save_grows_in_chunks_and_a_finished_game_never_comes_back_or_counts_twice() {
    let ((store, _folder), player, game) = (open(), keyed("a"), win(5000));
    for (from, to) in [(0, 3), (3, 5), (0, 6), (0, 2)] {
        store.save(&player, progress(game.id, from, to)).await.unwrap();
    }
    assert!(matches!(store.save(&player, progress(game.id, 8, 9)).await, Err(Error::Refused(_))));
    assert_eq!(store.load(&player, expert()).await.unwrap().unwrap().1, log(6));
    assert!(store.recording(game.id).await.unwrap().is_none());

    for _ in 0..2 {
        assert_eq!(store.finish(&player, game.clone(), log(7)).await.unwrap().unwrap().rank, 1);
        store.save(&player, progress(game.id, 0, 6)).await.unwrap();
    }
    let (stored, profile) = store.profile(&player).await.unwrap().unwrap();
    assert_eq!((stored.at_game, profile.saves.len(), profile.overall.games), (None, 0, 1));
    assert_eq!(store.recording(game.id).await.unwrap().unwrap().log, Some(log(7)));
}

#[tokio::test]
async fn a_visitor_who_came_during_an_outage_finds_their_save_and_cannot_overwrite_it_blindly() {
    let ((store, _folder), player, draft) = (open(), keyed("a"), keyed("a"));
    store.save(&player, progress(GameId(1), 0, 3)).await.unwrap();
    let blind = Progress { began_blind: true, ..progress(GameId(2), 0, 1) };
    assert!(matches!(store.save(&draft, blind).await, Err(Error::Refused(_))));
    assert_eq!(store.load(&draft, expert()).await.unwrap().unwrap().1, log(3));
    store.delete(&draft).await.unwrap();
    assert_eq!(store.profile(&player).await.unwrap(), None);
}

#[tokio::test]
async fn marks_and_dates_decide_where_a_win_is_listed() {
    let ((store, _folder), player) = (open(), keyed("a"));
    let none = Marks::default();
    let games = [
        Finished { ended_at: Timestamp::now() - SignedDuration::from_hours(24 * 8), ..win(50) },
        win(60),
        win(70),
        Finished { marks: Marks { paused: true, ..none }, ..win(40) },
        Finished { marks: Marks { machine: true, ..none }, ..win(30) },
        Finished { marks: Marks { hinted: true, ..none }, ..win(20) },
        Finished { marks: Marks { practice: true, ..none }, ..win(10) },
    ];
    let mut placed = Vec::new();
    for game in games {
        let placing = store.finish(&player, game, log(1)).await.unwrap();
        placed.push(placing.map(|placing| (placing.view, placing.is_best)));
    }
    let (first, slower) = (Some((View::Unbroken, true)), Some((View::Unbroken, false)));
    let (paused, machine) = (Some((View::All, true)), Some((View::Machine, true)));
    assert_eq!(placed, [first, slower, slower, paused, machine, None, None]);
    assert_eq!(times(&store, Period::All, View::Unbroken).await, [50]);
    assert_eq!(times(&store, Period::Week, View::Unbroken).await, [60]);
    assert_eq!(times(&store, Period::Today, View::All).await, [40]);
    assert_eq!(times(&store, Period::All, View::Machine).await, [30]);
    assert_eq!(profile(&store, &player).await.levels[&expert()].best, Some(50));
}

#[tokio::test]
async fn a_daily_ranks_only_a_first_try_by_a_player_with_an_earlier_win() {
    let ((store, _folder), newcomer, regular) = (open(), keyed("a"), keyed("b"));
    let today = crate::games::catalogue::today();
    let level = LevelId::daily(today);
    let daily = |millis| Finished {
        level: level.clone(),
        boards: vec![BoardId(level.0.clone())],
        ..win(millis)
    };
    let yesterday =
        Finished { ended_at: Timestamp::now() - SignedDuration::from_hours(24), ..win(9) };
    store.finish(&regular, yesterday, log(1)).await.unwrap();
    store.finish(&newcomer, win(9), log(1)).await.unwrap();
    assert!(!profile(&store, &regular).await.may_see(&level, today));

    assert_eq!(store.finish(&newcomer, daily(10), log(1)).await.unwrap(), None);
    assert!(store.finish(&regular, daily(30), log(1)).await.unwrap().unwrap().is_best);
    assert!(!store.finish(&regular, daily(20), log(1)).await.unwrap().unwrap().is_best);
    let profile = profile(&store, &regular).await;
    let tomorrow = today.tomorrow().unwrap();
    let streaks =
        [today, tomorrow, tomorrow.tomorrow().unwrap()].map(|day| profile.daily_streak(day));
    assert_eq!((profile.may_see(&level, today), streaks), (true, [1, 1, 0]));
}

#[test]
fn a_week_starts_on_monday() {
    let week = |date: &str| Period::Week.number(date.parse().unwrap());
    assert_eq!(week("2026-12-21T00:00:00Z"), week("2026-12-27T23:59:59Z"));
    assert_ne!(week("2026-12-21T00:00:00Z"), week("2026-12-20T23:59:59Z"));
}

#[tokio::test]
async fn ranks_equal_a_sort_with_ties_to_the_earlier() {
    let ((store, _folder), mut rng) = (open(), ChaCha8Rng::seed_from_u64(5));
    let players: Vec<Player> = (0..40).map(|i| keyed(&i.to_string())).collect();
    let mut bests = vec![(u64::MAX, 0); players.len()];
    for turn in 0..160 {
        let millis = [1, 200, 70_000][rng.random_range(..3usize)] * rng.random_range(1..5);
        let who = turn % players.len();
        store.finish(&players[who], win(millis), log(1)).await.unwrap();
        bests[who] = bests[who].min((millis, turn));
    }
    for (player, best) in players.iter().zip(&bests) {
        let rank = 1 + bests.iter().filter(|other| *other < best).count() as u32;
        assert_eq!(page(&store, Period::All, View::Unbroken, player).await.own.unwrap().rank, rank);
    }
}

#[tokio::test]
async fn only_recent_and_ranked_replays_are_kept() {
    let ((store, _folder), player) = (open(), keyed("a"));
    let games: Vec<Finished> = (0..RECENT_REPLAYS as u64 + 2).map(|i| win(100 + i)).collect();
    for game in &games {
        store.finish(&player, game.clone(), log(2)).await.unwrap();
    }
    let is_kept =
        async |i: usize| store.recording(games[i].id).await.unwrap().unwrap().log.is_some();
    assert_eq!([is_kept(0).await, is_kept(1).await, is_kept(2).await], [true, false, true]);
    store.finish(&player, win(1), log(2)).await.unwrap();
    assert!(!is_kept(0).await);
}

#[tokio::test]
async fn a_name_is_unique_whatever_its_case_and_free_again_once_changed() {
    let ((store, _folder), a, b) = (open(), keyed("a"), keyed("b"));
    let rename = |player, name: &str| store.rename(player, name.parse().unwrap());
    rename(&a, "Mika").await.unwrap();
    assert!(matches!(rename(&b, "mIKA").await, Err(Error::Refused(_))));
    rename(&a, "MIKA").await.unwrap();
    rename(&a, "noor").await.unwrap();
    assert_eq!(rename(&b, "mika").await.unwrap().name.as_str(), "mika");
}

#[tokio::test]
async fn a_code_links_a_fresh_key_but_asks_about_one_with_games() {
    let ((store, _folder), code) = (open(), Code::random().hash());
    let (guest, fresh, veteran) =
        (Player::draft(None, Some(code)), keyed("fresh"), keyed("veteran"));
    assert!(store.sign_in(code, None).await.unwrap().is_none());
    store.finish(&guest, win(90), log(1)).await.unwrap();
    store.arrive(&fresh).await.unwrap();
    store.finish(&veteran, win(80), log(1)).await.unwrap();
    store.save(&veteran, progress(GameId(1), 0, 3)).await.unwrap();

    let sign_in =
        async |key: &Player| store.sign_in(code, key.keys.first().cloned()).await.unwrap().unwrap();
    assert!(sign_in(&fresh).await.key_owner.is_none());
    assert_eq!(store.arrive(&keyed("fresh")).await.unwrap().id, guest.id);
    assert_eq!(sign_in(&veteran).await.key_owner.unwrap().id, veteran.id);
    assert_eq!(store.arrive(&keyed("veteran")).await.unwrap().id, veteran.id);

    assert_eq!(store.merge(veteran.id, &guest).await.unwrap().keys.len(), 2);
    assert_eq!(profile(&store, &guest).await.overall.streak, 2);
    assert_eq!(times(&store, Period::All, View::Unbroken).await, [80]);
    assert_eq!(store.load(&guest, expert()).await.unwrap().unwrap().1, log(3));

    store.replace_code(&guest, Code::random().hash()).await.unwrap();
    assert!(store.sign_in(code, None).await.unwrap().is_none());
}

#[tokio::test]
async fn the_last_way_in_cannot_be_unlinked() {
    let ((store, _folder), player) = (open(), keyed("a"));
    assert!(matches!(store.unlink(&player, player.keys[0].clone()).await, Err(Error::Refused(_))));
    store.replace_code(&player, Code::random().hash()).await.unwrap();
    assert_eq!(store.unlink(&player, player.keys[0].clone()).await.unwrap().keys, []);
}

#[tokio::test]
async fn a_damaged_record_is_set_aside_and_the_rest_opens() {
    let ((store, _folder), player, damaged) = (open(), keyed("a"), win(1));
    for game in [damaged.clone(), win(2)] {
        store.finish(&player, game, log(1)).await.unwrap();
    }
    let key = [&b"g"[..], &damaged.id.0.to_be_bytes()].concat();
    let record = (ledger::Key(key.clone()), vec![1, 255, 255]);
    store.write(move |txn| txn.import(vec![record])).await.unwrap();
    assert_eq!(store.history(&player, None, 10).await.unwrap().len(), 1);

    store.owner.begin_snapshot().await.unwrap();
    let records = store.owner.read_snapshot(usize::MAX).await.unwrap();
    assert!(records.contains(&(ledger::Key([&b"?"[..], &key].concat()), vec![1, 255, 255])));
    assert!(records.iter().all(|(other, _)| other.0 != key));
}

#[tokio::test]
async fn a_snapshot_is_unmoved_by_writes_during_it() {
    let ((store, _folder), players) = (open(), ["a", "b", "c"].map(keyed));
    for player in &players {
        store.finish(player, win(500), log(3)).await.unwrap();
    }
    store.owner.begin_snapshot().await.unwrap();
    let expected = store.owner.read_snapshot(usize::MAX).await.unwrap();

    store.owner.begin_snapshot().await.unwrap();
    let mut read = store.owner.read_snapshot(5).await.unwrap();
    store.delete(&players[0]).await.unwrap();
    for millis in (0..100).rev() {
        store.finish(&players[1], win(millis), log(1)).await.unwrap();
        read.extend(store.owner.read_snapshot(3).await.unwrap());
    }
    assert_eq!(read, expected);
}

#[test]
fn a_newer_store_is_refused_untouched() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("format"), "2\n").unwrap();
    let error = format!("{:#}", Store::open(folder.path()).err().unwrap());
    assert!(error.contains("it has format 2"), "{error}");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}
