//! What becomes of all this when an account is merged or deleted.

use super::{
    circle_changes,
    circles::{self, Relation},
    dares, notes, rivalries,
};
use crate::{
    players::PlayerId,
    store::{
        Result,
        operations::{Order, RecordKey, Txn, awards, games, medals, players, world::settlers},
    },
};

/// Gives one account what another has, as far as there is room.
pub fn hand_over(txn: &mut Txn, from: PlayerId, to: PlayerId) -> Result<()> {
    rivalries::hand_over_rivalries(txn, from, to)?;
    dares::hand_over_dares(txn, from, to)?;
    notes::hand_over_notes(txn, from, to)?;
    medals::hand_over_medals(txn, from, to)?;
    awards::hand_over_awards(txn, from, to)?;
    settlers::hand_over(txn, from, to)?;
    let heir = |player: PlayerId| if player == from { to } else { player };
    for relation in [Relation::Blocks, Relation::Follows] {
        for (holder, target) in take_relations(txn, from, relation)? {
            // Any other holder has just made room for it.
            if holder != from || relation.fits(txn, to, target)? {
                renew_relation(txn, relation, heir(holder), heir(target))?;
            }
        }
    }
    Ok(())
}

fn renew_relation(
    txn: &mut Txn,
    relation: Relation,
    holder: PlayerId,
    target: PlayerId,
) -> Result<()> {
    if holder == target {
        return Ok(());
    }
    match relation {
        Relation::Blocks => circle_changes::block(txn, holder, target)?,
        Relation::Follows if circles::is_barred(txn, holder, target)? => {}
        Relation::Follows => relation.make(txn, holder, target),
    }
    Ok(())
}

/// Ends a player's relations of one kind, both ways, and gives each one's holder and target.
fn take_relations(
    txn: &mut Txn,
    own: PlayerId,
    relation: Relation,
) -> Result<Vec<(PlayerId, PlayerId)>> {
    let targets = relation.targets(txn, own)?.into_iter().map(|target| (own, target));
    let holders = relation.holders(txn, own, usize::MAX)?.into_iter().map(|holder| (holder, own));
    let relations: Vec<(PlayerId, PlayerId)> = targets.chain(holders).collect();
    for &(holder, target) in &relations {
        relation.end(txn, holder, target);
    }
    Ok(relations)
}

pub fn erase(txn: &mut Txn, own: PlayerId) -> Result<()> {
    rivalries::erase_rivalries(txn, own)?;
    dares::erase_dares(txn, own)?;
    medals::strike_medals(txn, |medal| medal.player == own)?;
    settlers::erase(txn, own)?;
    take_relations(txn, own, Relation::Blocks)?;
    take_relations(txn, own, Relation::Follows)?;
    txn.remove_all(&RecordKey::social(own))
}

/// A node of an earlier release merges and deletes accounts without knowing of all this. Sees to
/// some of the accounts in a range of `RecordKey::departures`, and gives the rest of the range.
pub fn settle_departed(
    txn: &mut Txn,
    range: std::ops::Range<RecordKey>,
) -> Result<Option<std::ops::Range<RecordKey>>> {
    const ACCOUNTS_AT_ONCE: usize = 100;
    let keys = txn.keys(range.clone(), Order::Rising, ACCOUNTS_AT_ONCE)?;
    for key in &keys {
        let Some(departed) = key.player_id() else { continue };
        if !txn.has_any(&RecordKey::social(departed))?
            && !txn.has_any(&RecordKey::settler(departed))?
        {
            continue;
        }
        match players::successor(txn, departed)? {
            Some(heir) if heir.id == departed => continue,
            Some(heir) => {
                hand_over(txn, departed, heir.id)?;
                games::hand_over_restarts(txn, departed, heir.id)?;
            }
            None => games::erase_games(txn, departed)?,
        }
        erase(txn, departed)?;
        // One at a time, since each may have a whole history added up again.
        return Ok(Some(key.end()..range.end));
    }
    let last = keys.last().filter(|_| keys.len() == ACCOUNTS_AT_ONCE);
    Ok(last.map(|last| last.end()..range.end))
}
