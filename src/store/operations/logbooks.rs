//! Each player's logbook for each timed level, and making them for games that came before.

use std::{collections::BTreeMap, ops::Range};

use serde::{Deserialize, Serialize};

use super::{
    keys::{RecordKey, Shelf},
    ladders, logs,
    records::Record,
    results,
    tree::Order,
    txn::Txn,
};
use crate::{
    cabinet::{Level, LevelId, Outcome, Seat},
    games::catalogue,
    leaderboards::PersonalRecords,
    players::{Logbook, PlayerId, Run, Tally},
    referee::{Finished, GameId},
    store::Result,
};

#[derive(Serialize, Deserialize)]
pub struct LogbookV1 {
    top: Vec<(u64, u32)>,
    latest_times: Vec<u32>,
    best_averages: [Option<u32>; 2],
    latest_wins: Vec<u64>,
}

impl Record for Logbook {
    type Stored = LogbookV1;

    fn store(&self) -> LogbookV1 {
        LogbookV1 {
            top: self.top.iter().map(|run| (run.game.0, run.time_ms)).collect(),
            latest_times: self.latest_times.clone(),
            best_averages: self.best_averages,
            latest_wins: self.latest_wins.iter().map(|game| game.0).collect(),
        }
    }

    fn restore(stored: LogbookV1) -> Option<Self> {
        let run = |(game, time_ms)| Run { game: GameId(game), time_ms };
        Some(Self {
            top: stored.top.into_iter().map(run).collect(),
            latest_times: stored.latest_times,
            best_averages: stored.best_averages,
            latest_wins: stored.latest_wins.into_iter().map(GameId).collect(),
        })
    }
}

fn book_key(player: PlayerId, level: &LevelId) -> RecordKey {
    RecordKey::shelf(player, Shelf::Logbooks).level(level)
}

fn count_key(player: PlayerId) -> RecordKey {
    RecordKey::shelf(player, Shelf::GamesEntered)
}

/// Those that entering a result reads.
pub fn keys(player: PlayerId, level: &LevelId) -> [RecordKey; 2] {
    [book_key(player, level), count_key(player)]
}

pub fn belongs_in_logbook(game: &Finished) -> bool {
    game.summary.outcome == Outcome::Won && catalogue::is_time_trial(&game.level)
}

/// Returns the games that it has pushed off a list.
pub fn enter_win(txn: &mut Txn, player: PlayerId, game: &Finished) -> Result<Vec<GameId>> {
    if !belongs_in_logbook(game) {
        return Ok(Vec::new());
    }
    let key = book_key(player, &game.level);
    let mut book: Logbook = txn.get(&key)?.unwrap_or_default();
    let dropped = book.add(game);
    txn.put(key, &book);
    Ok(dropped)
}

pub fn lists(txn: &mut Txn, player: PlayerId, id: GameId) -> Result<bool> {
    let Some((_, game)) = results::find_game(txn, id)? else { return Ok(false) };
    let book: Option<Logbook> = txn.get(&book_key(player, &game.level))?;
    Ok(book.is_some_and(|book| book.lists(id)))
}

pub fn read_records(txn: &mut Txn, player: PlayerId, level: &Level) -> Result<PersonalRecords> {
    let book: Logbook = txn.get(&book_key(player, &level.id))?.unwrap_or_default();
    let boards: Vec<_> = level.leaderboards.iter().flat_map(|own| own.special_boards()).collect();
    Ok(PersonalRecords {
        level: level.id.clone(),
        top: results::find_games(txn, book.top.iter().map(|run| run.game).collect())?,
        averages: book.averages(),
        specialities: ladders::standings_on(txn, player, &boards)?,
    })
}

/// Keeps step with the player's total of games. A release without logbooks moves only that total,
/// and so leaves a gap that stays until `replace_logbooks` closes it.
pub fn count_game(txn: &mut Txn, player: PlayerId, total: u32) -> Result<()> {
    let entered: u32 = txn.get(&count_key(player))?.unwrap_or(0);
    if entered.saturating_add(1) == total {
        txn.put(count_key(player), &total);
    }
    Ok(())
}

pub fn total_games(txn: &mut Txn, player: PlayerId) -> Result<u32> {
    let overall: Option<(Option<LevelId>, Tally)> = txn.get(&RecordKey::tally(player, None))?;
    Ok(overall.map_or(0, |(_, tally)| tally.games))
}

/// Those with such a gap among the first in a range of `RecordKey::players`, and the rest of the range.
pub fn players_behind(
    txn: &mut Txn,
    range: Range<RecordKey>,
) -> Result<(Vec<PlayerId>, Option<Range<RecordKey>>)> {
    const PLAYERS_AT_ONCE: usize = 200;
    let keys = txn.keys(range.clone(), Order::Rising, PLAYERS_AT_ONCE)?;
    let players: Vec<PlayerId> = keys.iter().filter_map(RecordKey::player_id).collect();
    txn.prefetch(
        players.iter().flat_map(|&player| [RecordKey::tally(player, None), count_key(player)]),
    )?;
    let mut behind = Vec::new();
    for player in players {
        let entered: u32 = txn.get_or_skip(&count_key(player))?.unwrap_or(0);
        let overall: Option<(Option<LevelId>, Tally)> =
            txn.get_or_skip(&RecordKey::tally(player, None))?;
        behind.extend(overall.filter(|(_, tally)| tally.games != entered).map(|_| player));
    }
    let last = keys.last().filter(|_| keys.len() == PLAYERS_AT_ONCE);
    Ok((behind, last.map(|last| last.end()..range.end)))
}

/// Puts stored wins on the leaderboards of their specialities. The others have them already.
pub fn rank_again(txn: &mut Txn, wins: &[GameId]) -> Result<()> {
    txn.prefetch(wins.iter().map(|&id| RecordKey::game(id)))?;
    for &id in wins {
        let Some((player, mut game)) = results::find_game(txn, id)? else { continue };
        if add_missing_figures(txn, &mut game)? {
            txn.put(RecordKey::game(id), &(player, game.clone()));
        }
        ladders::enter_specialities(txn, player, &game)?;
    }
    Ok(())
}

/// From its replay, if that is still kept. False if nothing was added.
fn add_missing_figures(txn: &mut Txn, game: &mut Finished) -> Result<bool> {
    let specialities =
        catalogue::special_boards(&game.leaderboards).filter_map(|own| own.speciality);
    let missing: Vec<&str> = specialities
        .map(|own| own.figure)
        .filter(|&name| !game.summary.figures.contains_key(name))
        .collect();
    let Some(level) = catalogue::level(&game.level).filter(|_| !missing.is_empty()) else {
        return Ok(false);
    };
    let mut replayed = (level.start)();
    let is_whole = logs::read_log(txn, game.id)?.iter().all(|entry| replayed.redo(entry).is_ok());
    let mut summary = replayed.summary(Seat::First, game.summary.time);
    if !is_whole || summary.outcome != game.summary.outcome {
        return Ok(false);
    }
    summary.figures.retain(|name, _| missing.contains(&name.as_str()));
    game.summary.figures.append(&mut summary.figures);
    Ok(true)
}

/// The books were made from a history of `total` games. False if it has changed since.
pub fn replace_logbooks(
    txn: &mut Txn,
    player: PlayerId,
    total: u32,
    books: &BTreeMap<LevelId, Logbook>,
) -> Result<bool> {
    if total_games(txn, player)? != total {
        return Ok(false);
    }
    txn.remove_all(&RecordKey::shelf(player, Shelf::Logbooks))?;
    for (level, book) in books {
        txn.put(book_key(player, level), book);
    }
    txn.put(count_key(player), &total);
    Ok(true)
}
