//! What becomes of all this when an account is merged or deleted.

use super::{
    circles::{self, Bond},
    dares, notes, rivalries, stances,
};
use crate::{
    players::PlayerId,
    store::{
        Result,
        operations::{Order, RecordKey, Txn, awards, medals, players},
    },
};

/// Gives one account what another has, as far as there is room.
pub fn hand_over(txn: &mut Txn, from: PlayerId, to: PlayerId) -> Result<()> {
    rivalries::hand_over_rivalries(txn, from, to)?;
    dares::hand_over_dares(txn, from, to)?;
    notes::hand_over_notes(txn, from, to)?;
    medals::hand_over_medals(txn, from, to)?;
    awards::hand_over_awards(txn, from, to)?;
    let heir = |player: PlayerId| if player == from { to } else { player };
    for bond in [Bond::Blocks, Bond::Follows] {
        for (holder, target) in take_bonds(txn, from, bond)? {
            renew_bond(txn, bond, heir(holder), heir(target))?;
        }
    }
    Ok(())
}

fn renew_bond(txn: &mut Txn, bond: Bond, holder: PlayerId, target: PlayerId) -> Result<()> {
    if holder == target || !bond.fits(txn, holder, target)? {
        return Ok(());
    }
    match bond {
        Bond::Blocks => stances::block(txn, holder, target)?,
        Bond::Follows if circles::is_barred(txn, holder, target)? => {}
        Bond::Follows => bond.make(txn, holder, target),
    }
    Ok(())
}

/// Ends a player's bonds of one kind, both ways, and gives each one's holder and target.
fn take_bonds(txn: &mut Txn, own: PlayerId, bond: Bond) -> Result<Vec<(PlayerId, PlayerId)>> {
    let targets = bond.targets(txn, own)?.into_iter().map(|target| (own, target));
    let holders = bond.holders(txn, own, usize::MAX)?.into_iter().map(|holder| (holder, own));
    let bonds: Vec<(PlayerId, PlayerId)> = targets.chain(holders).collect();
    for &(holder, target) in &bonds {
        bond.end(txn, holder, target);
    }
    Ok(bonds)
}

pub fn erase(txn: &mut Txn, own: PlayerId) -> Result<()> {
    rivalries::erase_rivalries(txn, own)?;
    dares::erase_dares(txn, own)?;
    medals::strike_medals(txn, |medal| medal.player == own)?;
    take_bonds(txn, own, Bond::Blocks)?;
    take_bonds(txn, own, Bond::Follows)?;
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
    for departed in keys.iter().filter_map(RecordKey::departed) {
        if !txn.has_any(&RecordKey::social(departed))? {
            continue;
        }
        match players::successor(txn, departed)? {
            Some(heir) if heir.id == departed => continue,
            Some(heir) => hand_over(txn, departed, heir.id)?,
            None => {}
        }
        erase(txn, departed)?;
    }
    let last = keys.last().filter(|_| keys.len() == ACCOUNTS_AT_ONCE);
    Ok(last.map(|last| last.end()..range.end))
}
