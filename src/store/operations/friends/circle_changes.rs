//! A player's choice to follow or block somebody, and all that a block puts an end to.

use jiff::Timestamp;

use super::{
    circles::{self, Relation},
    dares, notes,
};
use crate::{
    friends::{CircleChange, Contact},
    matches::{Cause, Occupant, Verdict},
    players::{Name, Player, PlayerId},
    store::{
        Result,
        error::refuse,
        operations::{Txn, match_lookup, matches, players},
    },
    ui::settings::Openness,
};

pub fn change_circle(
    txn: &mut Txn,
    player: &Player,
    name: &Name,
    change: CircleChange,
) -> Result<Contact> {
    let (own, other) = players::with_other(txn, player, name, "that is you")?;
    let was_blocked = Relation::Blocks.holds(txn, own, other.id)?;
    match change {
        CircleChange::Follow => follow(txn, own, &other)?,
        CircleChange::Unfollow => Relation::Follows.end(txn, own, other.id),
        CircleChange::Block if !Relation::Blocks.fits(txn, own, other.id)? => {
            let most = Relation::Blocks.most();
            return refuse(format!("you have blocked {most} players; unblock one first"));
        }
        CircleChange::Block => block(txn, own, other.id)?,
        CircleChange::Unblock => Relation::Blocks.end(txn, own, other.id),
    }
    txn.alert(own);
    if Relation::Blocks.holds(txn, own, other.id)? != was_blocked {
        txn.alert(other.id);
    }
    Ok(Contact::from(&other))
}

fn follow(txn: &mut Txn, own: PlayerId, other: &Player) -> Result<()> {
    let name = &other.name;
    circles::check_not_blocking(txn, own, other)?;
    // In the same words, so that nobody learns of a block.
    let is_private = other.settings.profile_openness() == Openness::Nobody;
    if is_private || Relation::Blocks.holds(txn, other.id, own)? {
        return refuse(format!("{name} keeps their profile private, and cannot be followed"));
    }
    if !Relation::Follows.fits(txn, own, other.id)? {
        return refuse(format!(
            "you follow {} players; unfollow one first",
            Relation::Follows.most()
        ));
    }
    Relation::Follows.make(txn, own, other.id);
    Ok(())
}

/// A match that is under way goes on, or a block would be a way out of a lost one.
pub fn block(txn: &mut Txn, own: PlayerId, other: PlayerId) -> Result<()> {
    Relation::Blocks.make(txn, own, other);
    Relation::Follows.end(txn, own, other);
    Relation::Follows.end(txn, other, own);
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
