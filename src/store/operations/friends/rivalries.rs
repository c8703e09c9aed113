//! Head-to-head records.

use std::cmp::Ordering;

use jiff::Timestamp;

use super::{approaches, circles, records::RivalryV1};
use crate::{
    friends::{Contact, Rivalry},
    players::PlayerId,
    store::{
        Result,
        operations::{RecordKey, Txn, keys::Shelf},
    },
};

/// Beyond these, the rival who was met longest ago is forgotten.
const MOST_RIVALS: usize = 200;

fn key(own: PlayerId, other: PlayerId) -> RecordKey {
    RecordKey::shelved(own, Shelf::Rivalries, other.0)
}

fn stored_rivalries(txn: &mut Txn, own: PlayerId) -> Result<Vec<RivalryV1>> {
    txn.all(&RecordKey::shelf(own, Shelf::Rivalries))
}

pub fn read_rivalry(txn: &mut Txn, own: PlayerId, other: PlayerId) -> Result<Rivalry> {
    let stored: Option<RivalryV1> = txn.get(&key(own, other))?;
    Ok(stored.map(|stored| stored.rivalry()).unwrap_or_default())
}

/// In the order of the rivals' names.
pub fn read_rivalries(txn: &mut Txn, own: PlayerId) -> Result<Vec<(Contact, Rivalry)>> {
    let stored = stored_rivalries(txn, own)?;
    let ids: Vec<PlayerId> = stored.iter().map(|rivalry| PlayerId(rivalry.other)).collect();
    let mut all = Vec::new();
    for rival in circles::find_players(txn, &ids)? {
        let found = stored.iter().find(|rivalry| rivalry.other == rival.id.0);
        all.extend(found.map(|found| (Contact::from(&rival), found.rivalry())));
    }
    Ok(all)
}

/// Counts a game between two players, which `own` won if `verdict` is `Greater`.
pub fn count_game(
    txn: &mut Txn,
    own: PlayerId,
    other: PlayerId,
    verdict: Ordering,
    at: Timestamp,
) -> Result<()> {
    let approaches = [own, other].map(|player| RecordKey::shelf(player, Shelf::Approaches));
    txn.prefetch(approaches.into_iter().chain([key(own, other), key(other, own)]))?;
    approaches::forgive(txn, own, other)?;
    approaches::forgive(txn, other, own)?;
    add(txn, own, other, Rivalry::of_one_game(verdict), at.as_millisecond())
}

fn add(txn: &mut Txn, own: PlayerId, other: PlayerId, more: Rivalry, at_ms: i64) -> Result<()> {
    if own == other {
        return Ok(());
    }
    for (own, other, more) in [(own, other, more), (other, own, more.reversed())] {
        let before = read_rivalry(txn, own, other)?;
        if before.is_empty() {
            make_room(txn, own)?;
        }
        let Rivalry { wins, losses, draws } = before.plus(more);
        let stored = RivalryV1 { other: other.0, wins, losses, draws, last_met_ms: at_ms };
        txn.put(key(own, other), &stored);
    }
    Ok(())
}

fn make_room(txn: &mut Txn, own: PlayerId) -> Result<()> {
    let all = stored_rivalries(txn, own)?;
    if all.len() >= MOST_RIVALS
        && let Some(oldest) = all.iter().min_by_key(|rivalry| rivalry.last_met_ms)
    {
        forget(txn, own, PlayerId(oldest.other));
    }
    Ok(())
}

fn forget(txn: &mut Txn, own: PlayerId, other: PlayerId) {
    txn.remove(key(own, other));
    txn.remove(key(other, own));
}

pub fn hand_over_rivalries(txn: &mut Txn, from: PlayerId, to: PlayerId) -> Result<()> {
    for stored in stored_rivalries(txn, from)? {
        let other = PlayerId(stored.other);
        forget(txn, from, other);
        add(txn, to, other, stored.rivalry(), stored.last_met_ms)?;
    }
    Ok(())
}

pub fn erase_rivalries(txn: &mut Txn, own: PlayerId) -> Result<()> {
    for stored in stored_rivalries(txn, own)? {
        forget(txn, own, PlayerId(stored.other));
    }
    Ok(())
}
