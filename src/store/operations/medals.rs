//! The first three of each month on each listed leaderboard.
//!
//! A player's best of a new month takes the place of their best of the one before, so a month's
//! medals are written down before the first result of the next.

use std::collections::BTreeSet;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use super::{keys::RecordKey, records::Record, results, tree::Order, txn::Txn};
use crate::{
    cabinet::{LeaderboardId, Measure},
    games::catalogue,
    leaderboards::{Category, Medal, Month, Period, Rating},
    players::PlayerId,
    referee::GameId,
    store::Result,
};

#[derive(Serialize, Deserialize)]
pub struct MedalV1 {
    month: u32,
    board: String,
    place: u8,
    player: u64,
    game: u64,
}

impl Record for Vec<Medal> {
    type Stored = Vec<MedalV1>;

    fn store(&self) -> Vec<MedalV1> {
        let store = |medal: &Medal| MedalV1 {
            month: medal.month.0,
            board: medal.board.0.clone(),
            place: medal.place,
            player: medal.player.0,
            game: medal.game.0,
        };
        self.iter().map(store).collect()
    }

    fn restore(stored: Vec<MedalV1>) -> Option<Self> {
        let restore = |MedalV1 { month, board, place, player, game }| Medal {
            month: Month(month),
            board: LeaderboardId(board),
            place,
            player: PlayerId(player),
            game: GameId(game),
        };
        Some(stored.into_iter().map(restore).collect())
    }
}

/// The first month whose medals are still open. `None` until the months' ladders are complete.
pub fn open_month(txn: &mut Txn) -> Result<Option<Month>> {
    Ok(txn.get(&RecordKey::open_month())?.map(Month))
}

/// Says that the ladders of this month and all later ones are complete.
pub fn begin_medals(txn: &mut Txn, now: Timestamp) -> Result<()> {
    if open_month(txn)?.is_none() {
        txn.put(RecordKey::open_month(), &Month::of(now).0);
    }
    Ok(())
}

/// Writes down the medals of the months that have ended since the last time.
pub fn award_medals(txn: &mut Txn, now: Timestamp) -> Result<()> {
    /// A clock that is years out must not cost a read for each of its months.
    const MOST_MONTHS: usize = 12;
    let present = Month::of(now);
    let Some(open) = open_month(txn)? else { return Ok(()) };
    // Another node's clock may be a little ahead. One that was far ahead is not waited for.
    let soon = Month::of(now.checked_add(SignedDuration::from_hours(1)).unwrap_or(now));
    if (present..=soon).contains(&open) {
        return Ok(());
    }
    for month in (open.0..present.0).take(MOST_MONTHS).map(Month) {
        let medals = first_three(txn, month)?;
        keep_medals(txn, month, &medals);
    }
    txn.put(RecordKey::open_month(), &present.0);
    Ok(())
}

/// A wrong clock can have a month awarded twice. Its ladder may have lost its best by then, so the
/// earlier medals compete again.
fn first_three(txn: &mut Txn, month: Month) -> Result<Vec<Medal>> {
    let earlier: Vec<Medal> = txn.get(&RecordKey::medals(month))?.unwrap_or_default();
    let mut medals = Vec::new();
    for board in catalogue::LEADERBOARDS.iter().filter(|board| board.listed) {
        let ladder = RecordKey::ladder(&board.id, Category::Unbroken, Period::Month, month.0);
        let mut games: Vec<GameId> =
            txn.scan(ladder.family(), Order::Rising, Medal::PLACES.into())?;
        games
            .extend(earlier.iter().filter(|medal| medal.board == board.id).map(|medal| medal.game));
        for (place, (player, game)) in (1..=Medal::PLACES).zip(best_first(txn, &games)?) {
            medals.push(Medal { month, board: board.id.clone(), place, player, game });
        }
    }
    Ok(medals)
}

/// One game for each player, and none that scored nothing, or whose rating is no better than a newcomer's.
fn best_first(txn: &mut Txn, games: &[GameId]) -> Result<Vec<(PlayerId, GameId)>> {
    let mut ranked = Vec::new();
    for &id in games {
        if let Some((player, game)) = results::find_game(txn, id)?
            && let Some(result) = game.achievement()
            && (game.measure != Measure::Rating || result > Rating::default().shown())
        {
            ranked.push((game.measure.order(result), game.ended_at, id, player));
        }
    }
    ranked.sort();
    let mut listed = BTreeSet::new();
    ranked.retain(|&(.., player)| listed.insert(player));
    Ok(ranked.into_iter().map(|(_, _, game, player)| (player, game)).collect())
}

fn keep_medals(txn: &mut Txn, month: Month, medals: &[Medal]) {
    if medals.is_empty() {
        txn.remove(RecordKey::medals(month));
    } else {
        txn.put(RecordKey::medals(month), &medals.to_vec());
    }
}

/// Those that are shown beside names now.
pub fn worn_medals(txn: &mut Txn, now: Timestamp) -> Result<Vec<Medal>> {
    let medals = txn.get_or_skip(&RecordKey::medals(Month::of(now).previous()))?;
    Ok(medals.unwrap_or_default())
}

/// The latest first.
pub fn medals_of(txn: &mut Txn, player: PlayerId) -> Result<Vec<Medal>> {
    let months: Vec<Vec<Medal>> = txn.all(&RecordKey::all_medals())?;
    Ok(months.into_iter().rev().flatten().filter(|medal| medal.player == player).collect())
}

fn amend_medals(txn: &mut Txn, change: impl Fn(&mut Vec<Medal>)) -> Result<()> {
    for old in txn.all::<Vec<Medal>>(&RecordKey::all_medals())? {
        let mut new = old.clone();
        change(&mut new);
        if let Some(first) = old.first().filter(|_| new != old) {
            keep_medals(txn, first.month, &new);
        }
    }
    Ok(())
}

/// Nobody moves up, since the month's ladder is gone.
pub fn strike_medals(txn: &mut Txn, goes: impl Fn(&Medal) -> bool) -> Result<()> {
    amend_medals(txn, |medals| medals.retain(|medal| !goes(medal)))
}

pub fn hand_over_medals(txn: &mut Txn, from: PlayerId, to: PlayerId) -> Result<()> {
    amend_medals(txn, |medals| {
        for medal in medals.iter_mut().filter(|medal| medal.player == from) {
            medal.player = to;
        }
    })
}
