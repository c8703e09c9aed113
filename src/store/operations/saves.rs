//! Unfinished games for one.

use jiff::Timestamp;

use super::{
    claims::{self, Saved},
    keys::RecordKey,
    logs, players,
    records::Record,
    results,
    txn::Txn,
};
use crate::{
    cabinet::{Entry, LevelId},
    players::{Player, PlayerId},
    referee::{GameId, Save},
    store::{
        Result,
        error::Error,
        lease::{Lease, NodeId},
        payloads::{Progress, Taken},
    },
    support::wall_clock::is_in_future,
};

pub fn write_save(txn: &mut Txn, node: NodeId, player: &Player, progress: &Progress) -> Result<()> {
    let Progress { save, from, entries, is_open, lease } = progress;
    let likely = RecordKey::save(player.id, &save.level);
    txn.prefetch([
        RecordKey::player(player.id),
        RecordKey::game(save.id),
        RecordKey::claim(&likely),
        likely,
    ])?;
    let opened_as = player.id;
    let player = players::enrol(txn, player)?;
    // A key that has been linked since leads to another account, where the lease means nothing.
    let has_lost_lease = matches!(lease, Lease::Held(_)) && player.id != opened_as;
    let lease = if has_lost_lease { Lease::Unclaimed(save.saved_at) } else { *lease };
    let key = RecordKey::save(player.id, &save.level);
    let old: Option<(Save, usize)> = txn.get(&key)?;
    if results::find_game(txn, save.id)?.is_some() {
        return Err(Error::Superseded);
    }
    let saved = match &old {
        None => Saved::Nothing,
        Some((old, _)) if old.id == save.id => Saved::This,
        Some(_) => Saved::Another,
    };
    claims::check_lease(txn, &key, node, lease, saved)?;
    // A claim is known by its millisecond, which this save's may match by chance.
    if has_lost_lease && saved == Saved::Another {
        return Err(Error::Occupied);
    }
    let length = from + entries.len();
    let mut save = save.clone();
    let stored = match old {
        Some((old, stored)) if old.id == save.id => {
            save.marks = save.marks.union(old.marks);
            if stored > length {
                txn.put(key, &(Save { marks: save.marks, ..old }, stored));
                return Ok(());
            }
            stored
        }
        Some((old, _)) if old.saved_at > save.saved_at && !is_in_future(old.saved_at) => {
            return Ok(());
        }
        Some((old, _)) => txn.remove_all(&RecordKey::log(old.id)).map(|()| 0)?,
        None => 0,
    };
    // The game is saved under another account, and one log cannot serve two saves.
    if stored == 0 && txn.has_any(&RecordKey::log(save.id))? {
        return Err(Error::Superseded);
    }
    let gap = || Error::Refused("some earlier moves have not been saved".into());
    logs::append(txn, save.id, stored, &entries[stored.checked_sub(*from).ok_or_else(gap)?..]);
    txn.put(key, &(save.clone(), length));
    let at_game = is_open.then(|| save.level.clone());
    if player.at_game != at_game {
        players::amend(txn, &player, |player| player.at_game = at_game)?;
    }
    Ok(())
}

pub fn holder_of_save(txn: &mut Txn, player: &Player, level: &LevelId) -> Result<NodeId> {
    let player = players::id_of(txn, player)?;
    claims::find_holder(txn, &RecordKey::save(player, level))
}

pub fn save_of(txn: &mut Txn, player: PlayerId, level: &LevelId) -> Result<Option<Save>> {
    let found: Option<(Save, usize)> = txn.get(&RecordKey::save(player, level))?;
    Ok(found.map(|(save, _)| save))
}

pub fn saved_game(txn: &mut Txn, player: PlayerId, level: &LevelId) -> Result<Option<GameId>> {
    Ok(save_of(txn, player, level)?.map(|save| save.id))
}

pub fn take_save(txn: &mut Txn, node: NodeId, player: &Player, level: &LevelId) -> Result<Taken> {
    let player = players::id_of(txn, player)?;
    let now = Timestamp::now();
    // A guest who only looks must leave nothing behind.
    if node != NodeId::ALONE && players::find_player(txn, player)?.is_none() {
        return Ok(Taken { lease: Lease::Unclaimed(now), saved: None });
    }
    let lease = claims::take_claim(txn, &RecordKey::save(player, level), node, now)?;
    Ok(Taken { lease, saved: load(txn, player, level)? })
}

fn load(txn: &mut Txn, player: PlayerId, level: &LevelId) -> Result<Option<(Save, Vec<Entry>)>> {
    let key = RecordKey::save(player, level);
    let Some((save, length)) = txn.get::<(Save, usize)>(&key)? else { return Ok(None) };
    let log = logs::read_log(txn, save.id)?;
    if log.len() != length {
        txn.set_aside(key, (save, length).encode(), "a save has lost moves");
        return Ok(None);
    }
    Ok(Some((save, log)))
}

pub fn discard(txn: &mut Txn, node: NodeId, player: &Player, save: &Save) -> Result<()> {
    let player = players::id_of(txn, player)?;
    if results::find_game(txn, save.id)?.is_some()
        || claims::is_held_elsewhere(txn, &RecordKey::save(player, &save.level), node)?
    {
        return Err(Error::Superseded);
    }
    close(txn, player, &save.level, save.id)
}

/// Removes a game's save and log, and the player from their place at it.
pub fn close(txn: &mut Txn, player: PlayerId, level: &LevelId, game: GameId) -> Result<()> {
    if saved_game(txn, player, level)? == Some(game) {
        txn.remove(RecordKey::save(player, level));
        if let Some(player) = players::find_player(txn, player)? {
            players::amend(txn, &player, |player| {
                _ = player.at_game.take_if(|open| open == level)
            })?;
        }
    }
    txn.remove_all(&RecordKey::log(game))
}
