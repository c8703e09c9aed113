//! Reading finished games.

use jiff::Timestamp;

use super::{
    keys::{RecordKey, Shelf},
    tree::Order,
    txn::Txn,
};
use crate::{
    cabinet::Seat,
    players::PlayerId,
    referee::{Finished, GameId, HistoryPlace},
    store::Result,
};

pub fn find_game(txn: &mut Txn, id: GameId) -> Result<Option<(PlayerId, Finished)>> {
    txn.get(&RecordKey::game(id))
}

pub fn recent_ids(txn: &mut Txn, player: PlayerId, limit: usize) -> Result<Vec<GameId>> {
    let history = RecordKey::history(player);
    txn.scan(history.clone()..history.end(), Order::Falling, limit)
}

pub fn read_history(
    txn: &mut Txn,
    player: PlayerId,
    before: Option<HistoryPlace>,
    limit: usize,
) -> Result<Vec<Finished>> {
    let history = RecordKey::history(player);
    let end = before.map_or(history.end(), |(ended_at, id)| history.clone().at(ended_at, id));
    let ids = txn.scan(history..end, Order::Falling, limit)?;
    find_games(txn, ids)
}

/// They are in no history, and are kept so that totals can be added up again.
pub fn read_restarts(txn: &mut Txn, player: PlayerId) -> Result<Vec<Finished>> {
    let ids = txn.all(&RecordKey::shelf(player, Shelf::Restarts))?;
    find_games(txn, ids)
}

/// Oldest first.
pub fn games_since(txn: &mut Txn, player: PlayerId, since: Timestamp) -> Result<Vec<Finished>> {
    const MOST_GAMES: usize = 1000;
    let at = |moment: Timestamp| RecordKey::history(player).at(moment, GameId(u64::MAX));
    let now = Timestamp::now();
    let span = at(since.clamp(Timestamp::UNIX_EPOCH, now))..at(now);
    let mut ids = txn.scan(span, Order::Falling, MOST_GAMES)?;
    ids.reverse();
    find_games(txn, ids)
}

pub(super) fn find_games(txn: &mut Txn, ids: Vec<GameId>) -> Result<Vec<Finished>> {
    txn.prefetch(ids.iter().map(|&id| RecordKey::game(id)))?;
    let mut games = Vec::new();
    for id in ids {
        let found: Option<(PlayerId, Finished)> = txn.get_or_skip(&RecordKey::game(id))?;
        games.extend(found.map(|(_, game)| game));
    }
    Ok(games)
}

/// A result by the id that players are shown, which for a match is that of either side.
pub fn published_game(txn: &mut Txn, id: GameId) -> Result<Option<(PlayerId, Finished)>> {
    match find_game(txn, id)? {
        None => Ok(find_game(txn, id.of_seat(Seat::Second))?
            .filter(|(_, game)| game.match_id() == Some(id))),
        found => Ok(found),
    }
}
