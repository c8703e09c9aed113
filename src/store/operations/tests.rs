//! What an operation reads, counted on a tree in memory.

use std::{cell::Cell, collections::BTreeMap, ops::Range, time::Duration};

use jiff::{SignedDuration, Span, Timestamp};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::*;
use crate::{
    cabinet::{Daily, LeaderboardId, LevelId, Measure, Outcome, Status, Summary},
    games::catalogue,
    leaderboards::{Category, Ladder, Period, Scope},
    players::{Extent, Player, PlayerId, Profile},
    referee::{Finished, GameId, Marks},
    store::{
        Result,
        operations::{accounts, games, profiles},
    },
};

#[derive(Default)]
struct Counting {
    records: BTreeMap<RecordKey, Vec<u8>>,
    reads: Cell<usize>,
}

impl Tree for Counting {
    fn get(&self, key: &RecordKey) -> Result<Option<Vec<u8>>> {
        self.reads.update(|reads| reads + 1);
        Ok(self.records.get(key).cloned())
    }

    fn range(&self, range: Range<RecordKey>, order: Order, limit: usize) -> Result<Vec<Pair>> {
        let found = self.records.range(range).map(|(key, value)| (key.clone(), value.clone()));
        let found: Vec<Pair> = match order {
            Order::Rising => found.take(limit).collect(),
            Order::Falling => found.rev().take(limit).collect(),
        };
        self.reads.update(|reads| reads + found.len());
        Ok(found)
    }
}

impl Counting {
    /// Gives the operation's value, and how many records it read.
    fn run<T>(&mut self, operation: impl FnOnce(&mut Txn) -> Result<T>) -> (T, usize) {
        let (value, writes) = Txn::run(self, operation).unwrap();
        for (key, value) in writes {
            match value {
                Some(value) => self.records.insert(key, value),
                None => self.records.remove(&key),
            };
        }
        (value, self.reads.take())
    }

    fn finish(&mut self, player: &Player, game: &Finished) -> usize {
        self.run(|txn| games::finish(txn, player, game, &[])).1
    }

    fn rank(&mut self, player: &Player) -> (usize, usize) {
        let board = LeaderboardId("expert".into());
        let ladder = Ladder {
            board,
            period: Period::All,
            view: Category::Unbroken,
            scope: Scope::Everybody,
        };
        let (page, reads) =
            self.run(|txn| pages::read_page(txn, ladder, 0, Some(player.id), Timestamp::now()));
        (page.own.unwrap().rank.unwrap() as usize, reads)
    }

    fn profile(&mut self, player: &Player, extent: Extent) -> (Profile, usize) {
        let (found, reads) = self.run(|txn| profiles::read_profile(txn, player, extent));
        (found.unwrap().1, reads)
    }

    /// Runs operations as the first release would, which never touches this table.
    fn without_table(&mut self, table: u8, operations: impl FnOnce(&mut Self)) {
        let is_in_table = |key: &RecordKey, _: &mut Vec<u8>| key.0[0] == table;
        let kept: Vec<Pair> = self.records.extract_if(.., is_in_table).collect();
        operations(self);
        self.records.retain(|key, value| !is_in_table(key, value));
        self.records.extend(kept);
    }
}

fn win(level: &str, ended_at: Timestamp) -> Finished {
    Finished {
        id: GameId::random(),
        level: LevelId(level.into()),
        measure: Measure::Time,
        leaderboards: vec![LeaderboardId(level.into())],
        summary: Summary::new(Status::Over(Outcome::Won), Duration::from_secs(9), 9),
        marks: Marks::default(),
        ended_at,
    }
}

#[test]
fn a_rank_among_thousands_of_equal_results_is_exact_and_reads_few_of_them() {
    let mut tree = Counting::default();
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let mut players = Vec::new();
    let tie = |tree: &mut Counting, second: i64| {
        let player = Player::draft(None, None);
        tree.finish(&player, &win("expert", Timestamp::from_second(second).unwrap()));
        player
    };
    for second in 0..2200 {
        players.push(tie(&mut tree, second));
        if second % 10 == 9 {
            let gone = players.remove(rng.random_range(..players.len()));
            tree.run(|txn| accounts::delete(txn, gone.id));
        }
    }
    for (index, player) in players.iter().enumerate().step_by(37) {
        let (rank, reads) = tree.rank(player);
        assert_eq!(rank, index + 1);
        assert!(reads < 550, "{reads}");
    }

    tree.without_table(b'e', |tree| {
        let gone = players.remove(0);
        tree.run(|txn| accounts::delete(txn, gone.id));
        players.push(tie(tree, 9000));
    });
    assert_eq!(tree.rank(&players[1500]).0, 1501);
}

#[test]
fn a_login_and_a_result_read_no_more_after_years_of_dailies() {
    let today = catalogue::today();
    let reads_after = |days: i64| {
        let mut tree = Counting::default();
        let player = Player::draft(None, None);
        let mut result_reads = 0;
        for ago in (0..days).rev() {
            let level = Daily { series: "daily", day: today - Span::new().days(ago) }.id();
            let ended_at = Timestamp::now() - SignedDuration::from_hours(24 * ago);
            result_reads = tree.finish(&player, &win(&level.0, ended_at));
        }
        let (recent, login_reads) = tree.profile(&player, Extent::Recent);
        let (whole, _) = tree.profile(&player, Extent::Whole);
        assert_eq!(whole.levels.len(), days as usize);
        assert_eq!(whole.daily_streak(today), days as usize);
        assert_eq!(recent.daily_streak(today), days as usize);
        tree.records.remove(&RecordKey::streak(player.id));
        assert_eq!(tree.profile(&player, Extent::Recent).0, recent);
        (login_reads, result_reads)
    };
    assert_eq!(reads_after(700), reads_after(70));
}

#[test]
fn what_the_first_release_left_out_of_snakes_leaderboard_is_added() {
    let mut tree = Counting::default();
    let board = catalogue::leaderboard("snake").unwrap();
    for score in 0..250 {
        let mut game = Finished { measure: Measure::Score, ..win("snake", Timestamp::now()) };
        game.summary.score = Some(score);
        tree.finish(&Player::draft(None, None), &game);
    }
    let whole = tree.records.clone();
    let is_among_all = |key: &RecordKey| key.0.windows(7).any(|part| part == b"snake\0\x01");
    tree.records.retain(|key, _| !is_among_all(key));
    assert!(tree.records.len() < whole.len());

    let mut from = tree.run(|txn| backfill::list_among_all(txn, &board, None)).0;
    while from.is_some() {
        from = tree.run(|txn| backfill::list_among_all(txn, &board, from)).0;
    }
    assert!(tree.records == whole);
}

/// What a release that keeps nothing between players writes of a merge, or else of a deletion.
pub fn depart_unaware(txn: &mut Txn, player: PlayerId, heir: Option<PlayerId>) {
    txn.remove(RecordKey::player(player));
    match heir {
        Some(heir) => txn.put(RecordKey::moved(player), &heir),
        None => txn.put(RecordKey::deleted(player), &player),
    }
}

pub fn forget_social(txn: &mut Txn, player: PlayerId) -> Result<()> {
    txn.remove_all(&RecordKey::social(player))
}
