//! Players, their names, keys and codes.

use super::{keys::RecordKey, txn::Txn};
use crate::{
    players::{Name, Player, PlayerId},
    store::{Result, error::Error},
    ui::settings::{PRIVACY, Settings},
};

/// The keys under which a player is found.
pub fn indices(player: &Player) -> Vec<RecordKey> {
    let keys = player.keys.iter().map(RecordKey::public_key);
    keys.chain(player.code.map(RecordKey::code)).chain([RecordKey::name(&player.name)]).collect()
}

pub fn find_player(txn: &mut Txn, id: PlayerId) -> Result<Option<Player>> {
    txn.get(&RecordKey::player(id))
}

pub fn owner_of(txn: &mut Txn, index: &RecordKey) -> Result<Option<Player>> {
    txn.get(index)?.map_or(Ok(None), |id| find_player(txn, id))
}

/// The account that a visit's writes go to. It follows a link or a merge that has happened
/// since. A visitor who came while the store was away has a draft, and is recognised by its key.
pub fn find_account(txn: &mut Txn, player: &Player) -> Result<Option<Player>> {
    let key = player.keys.first().map(RecordKey::public_key);
    match (successor(txn, player.id)?, key) {
        (None, Some(key)) => owner_of(txn, &key),
        (found, _) => Ok(found),
    }
}

/// The player, or the one whom a link or a merge has made of them.
pub fn successor(txn: &mut Txn, mut id: PlayerId) -> Result<Option<Player>> {
    const MOST_MOVES: usize = 8;
    for _ in 0..MOST_MOVES {
        if let Some(found) = find_player(txn, id)? {
            return Ok(Some(found));
        }
        let Some(next) = txn.get(&RecordKey::moved(id))? else { break };
        id = next;
    }
    Ok(None)
}

pub fn id_of(txn: &mut Txn, player: &Player) -> Result<PlayerId> {
    Ok(find_account(txn, player)?.map_or(player.id, |found| found.id))
}

pub fn enrol(txn: &mut Txn, draft: &Player) -> Result<Player> {
    if let Some(player) = find_account(txn, draft)? {
        return Ok(player);
    }
    if txn.get::<PlayerId>(&RecordKey::deleted(draft.id))?.is_some() {
        return Err(Error::Refused("this account has been deleted".into()));
    }
    let mut player = draft.clone();
    while owner_of(txn, &RecordKey::name(&player.name))?.is_some() {
        player.name = Name::generated();
        player.is_named = false;
    }
    put_player(txn, &player);
    Ok(player)
}

fn put_player(txn: &mut Txn, player: &Player) {
    for index in indices(player) {
        txn.put(index, &player.id);
    }
    txn.put(RecordKey::player(player.id), player);
}

pub fn amend(txn: &mut Txn, player: &Player, change: impl FnOnce(&mut Player)) -> Result<Player> {
    let old = enrol(txn, player)?;
    let mut new = old.clone();
    change(&mut new);
    if new != old {
        for index in indices(&old) {
            txn.remove(index);
        }
        put_player(txn, &new);
    }
    Ok(new)
}

pub fn rename(txn: &mut Txn, player: &Player, name: Name) -> Result<Player> {
    let id = enrol(txn, player)?.id;
    if owner_of(txn, &RecordKey::name(&name))?.is_some_and(|owner| owner.id != id) {
        return Err(Error::Refused(format!("the name {name} is taken: choose another")));
    }
    amend(txn, player, |player| {
        player.name = name;
        player.is_named = true;
    })
}

pub fn has_players(txn: &Txn) -> Result<bool> {
    txn.has_any(&RecordKey::players())
}

pub fn find_named(txn: &mut Txn, name: &Name) -> Result<Option<Player>> {
    owner_of(txn, &RecordKey::name(name))
}

pub fn require_named(txn: &mut Txn, name: &Name) -> Result<Player> {
    find_named(txn, name)?.ok_or_else(|| Error::Refused(format!("no player is called {name}")))
}

/// The player's other visits hear of a change in privacy, which has to hold for all of them.
pub fn keep_settings(txn: &mut Txn, player: &Player, settings: &Settings) -> Result<Player> {
    let before = enrol(txn, player)?;
    if PRIVACY.iter().any(|&choice| before.settings.get(choice) != settings.get(choice)) {
        txn.alert(before.id);
    }
    amend(txn, player, |player| player.settings = settings.clone())
}

/// The player's id, and somebody else whom they have named. `if_own` is the refusal of their own name.
pub fn with_other(
    txn: &mut Txn,
    player: &Player,
    name: &Name,
    if_own: &str,
) -> Result<(PlayerId, Player)> {
    let other = require_named(txn, name)?;
    let own = enrol(txn, player)?.id;
    if other.id == own {
        return Err(Error::Refused(if_own.into()));
    }
    Ok((own, other))
}
