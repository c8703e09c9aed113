//! How many matches a player may have.

use super::{match_lookup, players, txn::Txn};
use crate::{
    cabinet::Seat,
    matches::Match,
    players::PlayerId,
    store::{Result, error::refuse},
};

const MOST_OPEN: usize = 100;
/// Invitations and quick matches that nobody has joined yet.
const MOST_WAITING: usize = 4;
/// Of the challenges that have not been accepted: those to one player, and all sent or received.
const MOST_CHALLENGES_BETWEEN: usize = 5;
const MOST_CHALLENGES: usize = 20;

/// Refuses a new match that the player in this seat, or the one whom they challenge, has no room for.
pub fn check_room_for(txn: &mut Txn, new: &Match, seat: Seat) -> Result<()> {
    let Some(own) = new.side(seat).player() else { return Ok(()) };
    let open = check_room_for_one_more(txn, own)?;

    if new.has_empty_seat()
        && open.iter().filter(|one| one.has_empty_seat()).count() >= MOST_WAITING
    {
        return refuse("you have too many matches waiting for a player; resign one first");
    }
    let Some(other) = new.side(seat.other()).player() else { return Ok(()) };
    let Some(name) = players::find_player(txn, other)?.map(|other| other.name) else {
        return refuse("your opponent has left the arcade for good");
    };
    if new.challenger().is_none() {
        return Ok(());
    }
    let is_from = |one: &Match, player: PlayerId| {
        one.challenger().is_some_and(|seat| one.side(seat).player() == Some(player))
    };
    if open.iter().filter(|one| is_from(one, own)).count() >= MOST_CHALLENGES {
        return refuse(format!(
            "you have {MOST_CHALLENGES} challenges waiting; let some be answered first"
        ));
    }
    let theirs = match_lookup::open_matches(txn, other)?;
    let received: Vec<&Match> =
        theirs.iter().filter(|one| one.challenger().is_some() && !is_from(one, other)).collect();
    if received.iter().filter(|one| is_from(one, own)).count() >= MOST_CHALLENGES_BETWEEN {
        return refuse(format!(
            "{name} has yet to answer {MOST_CHALLENGES_BETWEEN} challenges of yours"
        ));
    }
    if received.len() >= MOST_CHALLENGES || theirs.len() >= MOST_OPEN {
        return refuse(format!("{name} has too many matches waiting; try again later"));
    }
    Ok(())
}

/// Gives the player's open matches.
pub fn check_room_for_one_more(txn: &mut Txn, player: PlayerId) -> Result<Vec<Match>> {
    let open = match_lookup::open_matches(txn, player)?;
    if open.len() >= MOST_OPEN {
        return refuse(format!("you have {MOST_OPEN} matches open; finish or resign one first"));
    }
    Ok(open)
}
