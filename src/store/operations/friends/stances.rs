//! A player's choice to follow or block somebody, and all that a block puts an end to.

use jiff::Timestamp;

use super::{
    circles::{self, Bond},
    dares, notes,
};
use crate::{
    friends::{Contact, Stance},
    matches::{Cause, Occupant, Verdict},
    players::{Name, Player, PlayerId},
    store::{
        Result,
        operations::{Txn, match_lookup, match_quotas::refuse, matches, players},
    },
};

pub fn take_stance(txn: &mut Txn, player: &Player, name: &Name, stance: Stance) -> Result<Contact> {
    let other = players::require_named(txn, name)?;
    let own = players::enrol(txn, player)?.id;
    if other.id == own {
        return refuse("that is you");
    }
    match stance {
        Stance::Follow => follow(txn, own, &other)?,
        Stance::Unfollow => Bond::Follows.end(txn, own, other.id),
        Stance::Block if !Bond::Blocks.fits(txn, own, other.id)? => {
            let most = Bond::Blocks.most();
            return refuse(format!("you have blocked {most} players; unblock one first"));
        }
        Stance::Block => block(txn, own, other.id)?,
        Stance::Unblock => Bond::Blocks.end(txn, own, other.id),
    }
    txn.alert(own);
    txn.alert(other.id);
    Ok(Contact::from(&other))
}

fn follow(txn: &mut Txn, own: PlayerId, other: &Player) -> Result<()> {
    let name = &other.name;
    if Bond::Blocks.holds(txn, own, other.id)? {
        return refuse(format!("you have blocked {name}; unblock them first"));
    }
    if circles::is_barred(txn, own, other.id)? {
        return refuse(format!("{name} cannot be followed"));
    }
    if !Bond::Follows.fits(txn, own, other.id)? {
        return refuse(format!("you follow {} players; unfollow one first", Bond::Follows.most()));
    }
    Bond::Follows.make(txn, own, other.id);
    Ok(())
}

/// A match that is under way goes on, or a block would be a way out of a lost one.
pub fn block(txn: &mut Txn, own: PlayerId, other: PlayerId) -> Result<()> {
    Bond::Blocks.make(txn, own, other);
    Bond::Follows.end(txn, own, other);
    Bond::Follows.end(txn, other, own);
    notes::drop_notes_from(txn, own, other)?;
    notes::drop_notes_from(txn, other, own)?;
    dares::drop_dares_between(txn, own, other)?;
    for old in match_lookup::open_matches(txn, own)? {
        if old.challenger().is_some() && old.seat_of(Occupant::Player(other)).is_some() {
            let mut new = old.clone();
            new.end(Verdict::called_off(Cause::Withdrawal), Timestamp::now());
            matches::keep_match(txn, Some(&old), new)?;
        }
    }
    Ok(())
}
