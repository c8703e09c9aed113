//! Linking, merging and deleting accounts, with all that they own.

use super::{
    friends::departures,
    games,
    keys::RecordKey,
    matches,
    players::{self, indices},
    profiles,
    txn::Txn,
};
use crate::{
    players::{CodeHash, KeyPrint, Player, PlayerId, SignIn},
    store::{Result, error::Error},
};

pub fn sign_in(txn: &mut Txn, code: CodeHash, key: Option<KeyPrint>) -> Result<Option<SignIn>> {
    let Some(mut player) = players::owner_of(txn, &RecordKey::code(code))? else { return Ok(None) };
    let is_new =
        |key: &KeyPrint| !player.keys.contains(key) && player.keys.len() < Player::MOST_KEYS;
    if let Some(key) = key.filter(is_new) {
        if let Some(owner) = players::owner_of(txn, &RecordKey::public_key(&key))? {
            if profiles::has_played(txn, owner.id)? {
                return Ok(Some(SignIn { player, key_owner: Some(owner) }));
            }
            let rest = players::amend(txn, &owner, |owner| owner.keys.retain(|own| *own != key))?;
            if rest.keys.is_empty() && rest.code.is_none() {
                departures::hand_over(txn, rest.id, player.id)?;
                erase(txn, &rest)?;
                txn.put(RecordKey::moved(rest.id), &player.id);
            }
        }
        player = players::amend(txn, &player, |player| player.keys.push(key))?;
    }
    Ok(Some(SignIn { player, key_owner: None }))
}

pub fn unlink(txn: &mut Txn, player: &Player, key: &KeyPrint) -> Result<Player> {
    let player = players::amend(txn, player, |player| player.keys.retain(|own| own != key))?;
    if player.keys.is_empty() && player.code.is_none() {
        let why = "that key is your only way in: make a sign-in code first";
        return Err(Error::Refused(why.into()));
    }
    Ok(player)
}

pub fn merge(txn: &mut Txn, from: PlayerId, into: &Player) -> Result<Player> {
    let into = players::enrol(txn, into)?;
    let Some(from) = players::find_player(txn, from)?.filter(|from| from.id != into.id) else {
        return Ok(into);
    };
    matches::hand_over_matches(txn, from.id, into.id)?;
    games::hand_over_games(txn, from.id, into.id)?;
    departures::hand_over(txn, from.id, into.id)?;
    erase(txn, &from)?;
    txn.put(RecordKey::moved(from.id), &into.id);
    players::amend(txn, &into, |into| into.keys.extend(from.keys))
}

pub fn delete(txn: &mut Txn, id: PlayerId) -> Result<()> {
    txn.put(RecordKey::deleted(id), &id);
    players::find_player(txn, id)?.map_or(Ok(()), |player| erase(txn, &player))
}

/// Removes a player with all their games.
fn erase(txn: &mut Txn, player: &Player) -> Result<()> {
    matches::resign_matches(txn, player)?;
    games::erase_games(txn, player.id)?;
    departures::erase(txn, player.id)?;
    txn.remove_all(&RecordKey::seats(player.id))?;
    for index in indices(player) {
        txn.remove(index);
    }
    txn.remove(RecordKey::player(player.id));
    Ok(())
}
