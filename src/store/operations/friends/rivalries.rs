//! Head-to-head records.

use std::{
    cmp::{Ordering, Reverse},
    collections::BTreeSet,
};

use jiff::Timestamp;

use super::{circles, invitation_limits, records::RivalryV1};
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

/// Counts games between two players each, of which the first won if the verdict is `Greater`.
pub fn count_games(
    txn: &mut Txn,
    games: &[(PlayerId, PlayerId, Ordering)],
    at: Timestamp,
) -> Result<()> {
    let sides = || games.iter().flat_map(|&(one, other, _)| [(one, other), (other, one)]);
    let sent = sides().map(|(own, _)| RecordKey::shelf(own, Shelf::SentLately));
    txn.prefetch(sides().map(|(own, other)| key(own, other)).chain(sent))?;
    let mut with_new_rivals: BTreeSet<PlayerId> = BTreeSet::new();
    for (own, other) in sides() {
        invitation_limits::forgive(txn, own, other)?;
        if read_rivalry(txn, own, other)?.is_empty() {
            with_new_rivals.insert(own);
        }
    }
    for &(one, other, verdict) in games {
        add(txn, one, other, Rivalry::of_one_game(verdict), at.as_millisecond())?;
    }
    with_new_rivals.into_iter().try_for_each(|player| forget_oldest(txn, player))
}

fn add(txn: &mut Txn, own: PlayerId, other: PlayerId, more: Rivalry, at_ms: i64) -> Result<()> {
    if own == other {
        return Ok(());
    }
    for (own, other, more) in [(own, other, more), (other, own, more.reversed())] {
        let Rivalry { wins, losses, draws } = read_rivalry(txn, own, other)?.plus(more);
        let stored = RivalryV1 { other: other.0, wins, losses, draws, last_met_ms: at_ms };
        txn.put(key(own, other), &stored);
    }
    Ok(())
}

fn forget_oldest(txn: &mut Txn, own: PlayerId) -> Result<()> {
    let mut all = stored_rivalries(txn, own)?;
    all.sort_by_key(|rivalry| Reverse(rivalry.last_met_ms));
    for old in all.iter().skip(MOST_RIVALS) {
        forget(txn, own, PlayerId(old.other));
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
    forget_oldest(txn, to)
}

pub fn erase_rivalries(txn: &mut Txn, own: PlayerId) -> Result<()> {
    for stored in stored_rivalries(txn, own)? {
        forget(txn, own, PlayerId(stored.other));
    }
    Ok(())
}
