//! Reading matches.

use super::{keys::RecordKey, players, results, txn::Txn};
use crate::{
    cabinet::Seat,
    matches::{Match, Occupant, Side},
    players::{Player, PlayerId},
    referee::{Finished, GameId},
    store::{Result, error::Error},
};

/// `matches` looks this far back in the history for the finished ones.
const RECENT_GAMES: usize = 50;

/// Which of a player's matches to list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MatchExtent {
    Open,
    /// And those among their recent games.
    AlsoFinished,
}

/// With its players as they are now, after any renaming, link or merge.
pub fn find_match(txn: &mut Txn, id: GameId) -> Result<Option<Match>> {
    let found = txn.get(&RecordKey::of_match(id))?;
    found.map(|found| with_names(txn, found)).transpose()
}

pub fn with_names(txn: &mut Txn, mut found: Match) -> Result<Match> {
    txn.prefetch(found.sides.iter().filter_map(Side::player).map(RecordKey::player))?;
    for side in &mut found.sides {
        if let Some(id) = side.player()
            && let Some(player) = players::successor(txn, id)?
        {
            side.occupant = Occupant::Player(player.id);
            side.name = player.name.to_string();
            side.has_key = !player.keys.is_empty();
        }
    }
    Ok(found)
}

/// The same refusal for somebody else's match as for one that does not exist.
pub fn own_match(txn: &mut Txn, id: GameId, player: PlayerId) -> Result<(Match, Seat)> {
    let seated = |found: Match| found.seat_of(Occupant::Player(player)).map(|seat| (found, seat));
    let found = find_match(txn, id)?.and_then(seated);
    found.ok_or_else(|| {
        Error::Refused(format!("you have no match {id}; the command matches lists yours"))
    })
}

pub fn open_matches(txn: &mut Txn, player: PlayerId) -> Result<Vec<Match>> {
    let ids: Vec<GameId> = txn.all(&RecordKey::open_matches(player))?;
    find_matches(txn, ids)
}

fn find_matches(txn: &mut Txn, ids: Vec<GameId>) -> Result<Vec<Match>> {
    txn.prefetch(ids.iter().map(|&id| RecordKey::of_match(id)))?;
    let mut matches = Vec::new();
    for id in ids {
        if let Some(found) = txn.get_or_skip(&RecordKey::of_match(id))? {
            matches.push(with_names(txn, found)?);
        }
    }
    Ok(matches)
}

/// With the player's seat in each; those that wait for the player first.
pub fn list_matches(
    txn: &mut Txn,
    player: &Player,
    extent: MatchExtent,
) -> Result<Vec<(Match, Seat)>> {
    let player = players::id_of(txn, player)?;
    let mut matches = open_matches(txn, player)?;
    if extent == MatchExtent::AlsoFinished {
        let recent = results::read_history(txn, player, None, RECENT_GAMES)?;
        matches.extend(find_matches(txn, recent.iter().filter_map(Finished::match_id).collect())?);
    }
    let seated = |own: Match| own.seat_of(Occupant::Player(player)).map(|seat| (own, seat));
    let mut listed: Vec<(Match, Seat)> = matches.into_iter().filter_map(seated).collect();
    listed.sort_by_key(|(own, seat)| {
        (own.is_over(), !own.awaits(*seat), std::cmp::Reverse(own.since))
    });
    Ok(listed)
}
