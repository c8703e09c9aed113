//! Making a match or joining one.

use super::{
    friends::{circles, invitation_limits},
    keys::RecordKey,
    match_lookup, match_quotas,
    matches::{self, MatchUpdate},
    players,
    txn::Txn,
};
use crate::{
    cabinet::{LevelId, Seat, Strength},
    games::catalogue,
    matches::{
        Match, MatchEntrance, MatchTime, Occupant, Opponent, Origin, Pace, PlayedBy, Proposal,
        Side, expire,
    },
    players::{Player, PlayerId},
    referee::GameId,
    store::{
        Result,
        error::{Error, refuse},
    },
};

/// `played_by` says whether the player is a program. `fresh` is the id and the code of the match if
/// one is made, so that a repeat of this operation makes no second one.
pub fn enter_match(
    txn: &mut Txn,
    player: &Player,
    entrance: &MatchEntrance,
    played_by: PlayedBy,
    fresh: &(GameId, String),
    time: MatchTime,
) -> Result<(MatchUpdate, Seat)> {
    let own = players::enrol(txn, player)?.id;
    let update = match (entrance, match_lookup::find_match(txn, fresh.0)?) {
        (_, Some(made)) => matches::refresh_match(txn, made.id, None, time)?,
        (MatchEntrance::New(proposal), None) => {
            propose(txn, own, proposal, played_by, fresh, time)?
        }
        (MatchEntrance::Own(id), None) => {
            match_lookup::own_match(txn, *id, own)?;
            matches::refresh_match(txn, *id, None, time)?
        }
        (MatchEntrance::Code(code), None) => match txn.get(&RecordKey::invitation(code))? {
            Some(id) => take_seat(txn, id, own, played_by, time)?,
            None => return refuse("no room has that code; check it, or ask for a new one"),
        },
    };
    let (entered, seat) = match_lookup::own_match(txn, update.current.id, own)?;
    if entered.pace != Pace::Correspondence && !entered.is_over() {
        players::amend(txn, player, |player| player.at_game = Some(entered.level))?;
    }
    Ok((update, seat))
}

pub fn has_invitation(txn: &Txn, code: &str) -> Result<bool> {
    txn.has_any(&RecordKey::invitation(code))
}

fn take_seat(
    txn: &mut Txn,
    id: GameId,
    player: PlayerId,
    played_by: PlayedBy,
    time: MatchTime,
) -> Result<MatchUpdate> {
    let found = matches::refresh_match(txn, id, None, time)?;
    if found.current.seat_of(Occupant::Player(player)).is_some() {
        return Ok(found);
    }
    for waiting in found.current.sides.iter().filter_map(Side::player) {
        if circles::is_barred(txn, player, waiting)? {
            return refuse("that match cannot be joined; try again later");
        }
    }
    match_quotas::check_room_for_one_more(txn, player)?;
    let mut joined = found.current.clone();
    joined.join(player, played_by, time.now).map_err(|why| Error::Refused(why.to_string()))?;
    matches::keep_match(txn, Some(&found.current), joined)
}

fn propose(
    txn: &mut Txn,
    own: PlayerId,
    proposal: &Proposal,
    played_by: PlayedBy,
    (id, code): &(GameId, String),
    time: MatchTime,
) -> Result<MatchUpdate> {
    let level = catalogue::level(&proposal.level);
    let Some((terms, level)) = level.and_then(|level| level.matches.zip(Some(level))) else {
        return refuse("that is not a game for two");
    };
    let pace = proposal.pace(terms);
    let by_lot = if rand::random() { Seat::First } else { Seat::Second };
    let seat = match proposal.opponent {
        Opponent::Bot(_) | Opponent::Named(_) => proposal.seat.unwrap_or_default(),
        Opponent::Friend => proposal.seat.unwrap_or(by_lot),
        Opponent::Stranger => by_lot,
    };
    let (origin, opponent) = match &proposal.opponent {
        &Opponent::Bot(strength) => {
            if let Some(left) = left_against_bot(txn, own, proposal, pace, strength, time)? {
                return matches::refresh_match(txn, left, None, time);
            }
            (Origin::Arranged, Occupant::Bot(strength))
        }
        Opponent::Friend if has_invitation(txn, code)? => {
            return refuse("no code could be had just now; try again");
        }
        Opponent::Friend => (Origin::Invitation(code.clone()), Occupant::Nobody),
        Opponent::Stranger => {
            if let Some(waiting) = waiting_stranger(txn, &level.id, pace, played_by, time)? {
                return take_seat(txn, waiting, own, played_by, time);
            }
            (Origin::QuickMatch(played_by), Occupant::Nobody)
        }
        Opponent::Named(name) => {
            let other = players::require_named(txn, name)?;
            if other.id == own {
                return refuse("you cannot challenge yourself");
            }
            invitation_limits::count_one(txn, own, &other, time.now)?;
            (Origin::Challenge(seat), Occupant::Player(other.id))
        }
    };
    let occupants =
        Seat::BOTH.map(|each| if each == seat { Occupant::Player(own) } else { opponent });
    let mut new = Match { id: *id, ..Match::new(&level, pace, origin, occupants, time.now) };
    new.sides[seat.index()].played_by = played_by;
    match_quotas::check_room_for(txn, &new, seat)?;
    matches::keep_match(txn, None, new)
}

/// An unfinished match on the same terms, which goes on instead of a new one.
fn left_against_bot(
    txn: &mut Txn,
    own: PlayerId,
    proposal: &Proposal,
    pace: Pace,
    strength: Strength,
    time: MatchTime,
) -> Result<Option<GameId>> {
    let fits = |open: &Match| {
        let seat = open.seat_of(Occupant::Player(own));
        let has_terms =
            open.level == proposal.level && open.pace == pace && open.bot() == Some(strength);
        has_terms
            && !open.is_overdue(time.now)
            && (proposal.seat.is_none() || proposal.seat == seat)
    };
    let latest = match_lookup::open_matches(txn, own)?
        .into_iter()
        .filter(fits)
        .max_by_key(|open| open.since);
    Ok(latest.map(|open| open.id))
}

fn waiting_stranger(
    txn: &mut Txn,
    level: &LevelId,
    pace: Pace,
    played_by: PlayedBy,
    time: MatchTime,
) -> Result<Option<GameId>> {
    let Pace::Live(clock) = pace else { return refuse("a quick match needs a clock") };
    let Some(id) = txn.get(&RecordKey::quick_match(level, clock, played_by))? else {
        return Ok(None);
    };
    let Some(old) = match_lookup::find_match(txn, id)? else { return Ok(None) };
    let mut waiting = old.clone();
    expire(&mut waiting, time);
    let is_waiting = !waiting.is_over();
    matches::keep_match(txn, Some(&old), waiting)?;
    Ok(is_waiting.then_some(id))
}
