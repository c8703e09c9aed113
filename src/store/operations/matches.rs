//! Acting on matches, and entering their results.
//!
//! A match is one record with its whole log. Each player's result points to it by its id.

use jiff::Timestamp;

use super::{
    friends::{circles, rivalries},
    games,
    keys::RecordKey,
    ladders, match_lookup, match_quotas, players,
    tree::Order,
    txn::Txn,
};
use crate::{
    cabinet::{Outcome, Seat},
    leaderboards::Rating,
    matches::{
        Act, Cause, Match, MatchPhase, MatchTime, Occupant, Origin, Pace, Side, Verdict,
        agreed_rematch, expire, expire_before, result_of, why_unrated,
    },
    players::{Player, PlayerId},
    referee::{Finished, GameId},
    store::{
        Result,
        error::{Error, refuse},
    },
};

/// The keys under which a match is found.
fn indices(of: &Match) -> Vec<RecordKey> {
    let mut keys = Vec::new();
    keys.extend(of.shown_deadline().map(|deadline| RecordKey::deadlines().at(deadline, of.id)));
    if of.is_over() {
        return keys;
    }
    let players = of.sides.iter().filter_map(Side::player);
    keys.extend(players.map(|player| RecordKey::open_match(player, of.id)));
    match (&of.origin, of.pace, of.phase) {
        (Origin::Invitation(code), ..) => keys.push(RecordKey::invitation(code)),
        (&Origin::QuickMatch(played_by), Pace::Live(clock), MatchPhase::Waiting) => {
            keys.push(RecordKey::quick_match(&of.level, clock, played_by));
        }
        _ => {}
    }
    keys
}

/// A match after an operation.
pub struct MatchUpdate {
    pub current: Match,
    pub has_changed: bool,
    pub has_just_ended: bool,
}

/// Stores a match if it is new or has changed, with all that follows from its end.
pub fn keep_match(txn: &mut Txn, old: Option<&Match>, mut new: Match) -> Result<MatchUpdate> {
    if old == Some(&new) {
        return Ok(MatchUpdate { current: new, has_changed: false, has_just_ended: false });
    }
    let has_just_ended = new.is_over() && old.is_none_or(|old| !old.is_over());
    if has_just_ended {
        conclude(txn, &mut new)?;
    }
    new.revision = new.revision.saturating_add(1);
    for index in old.map(indices).unwrap_or_default() {
        txn.remove(index);
    }
    for index in indices(&new) {
        txn.put(index, &new.id);
    }
    txn.put(RecordKey::of_match(new.id), &new);
    Ok(MatchUpdate {
        current: match_lookup::with_names(txn, new)?,
        has_changed: true,
        has_just_ended,
    })
}

/// Enters both results and ratings.
fn conclude(txn: &mut Txn, ended: &mut Match) -> Result<()> {
    if ended.verdict().is_some_and(Verdict::is_called_off) {
        return Ok(());
    }
    let mut results: Vec<(Seat, PlayerId, Finished)> = Vec::new();
    for seat in Seat::BOTH {
        let Some(id) = ended.side(seat).player() else { continue };
        if players::find_player(txn, id)?.is_some() {
            // Only a node that has the game can sum it up.
            results.push((seat, id, result_of(ended, seat).map_err(|_| Error::Newer)?));
        }
    }
    if why_unrated(ended).is_none() && results.len() == 2 {
        let mut standings: Vec<(Rating, usize)> = Vec::new();
        for (_, player, result) in &results {
            let place = if result.summary.outcome == Outcome::Lost { 2 } else { 1 };
            standings.push((ladders::read_rating(txn, *player, result)?, place));
        }
        let ratings = standings.iter().zip(Rating::after(&standings));
        for ((seat, _, result), (&(before, _), after)) in results.iter_mut().zip(ratings) {
            after.write(before, &mut result.summary);
            ended.sides[seat.index()].rating = Some((before.shown(), after.shown()));
        }
    }
    if let [(_, first, result), (_, second, _)] = &results[..] {
        let verdict = result.summary.outcome.verdict();
        rivalries::count_games(txn, &[(*first, *second, verdict)], result.ended_at)?;
    }
    for (_, player, result) in results {
        games::record_and_prune(txn, player, &result)?;
    }
    Ok(())
}

/// `by` is `None` for the bot.
pub fn act_in_match(
    txn: &mut Txn,
    id: GameId,
    by: Option<&Player>,
    act: &Act,
    time: MatchTime,
) -> Result<MatchUpdate> {
    let (old, seat) = match by {
        Some(player) => {
            let player = players::id_of(txn, player)?;
            match_lookup::own_match(txn, id, player)?
        }
        None => bots_match(txn, id)?,
    };
    if let Some(player) = by.filter(|_| *act == Act::Leave) {
        players::amend(txn, player, |player| {
            _ = player.at_game.take_if(|level| *level == old.level)
        })?;
    }
    if *act == Act::Rematch && is_between_barred(txn, &old)? {
        return refuse("your opponent is not taking a rematch");
    }
    if *act == Act::Claim && time.is_recovering() && old.can_claim(seat, time.now) {
        return refuse("the arcade has been down, so your opponent has a moment more");
    }
    let mut new = old.clone();
    expire_before(&mut new, seat, act, time);
    // An act that comes too late is answered with the end of the match.
    if new.phase == old.phase {
        new.act(seat, act, time.now).map_err(Error::AgainstRules)?;
    }
    if let Some(rematch) = new.rematch.filter(|_| *act == Act::Rematch)
        && match_lookup::find_match(txn, rematch)?
            .is_none_or(|rematch| rematch.verdict().is_some_and(Verdict::is_called_off))
    {
        // The last one never came about, so this is a new request.
        new.rematch = None;
        new.sides[seat.other().index()].wants_rematch = false;
    }
    if new.rematch.is_none()
        && let Some(rematch) = agreed_rematch(&new, time.now)
    {
        match_quotas::check_room_for(txn, &rematch, seat.other())?;
        new.rematch = Some(rematch.id);
        keep_match(txn, None, rematch)?;
    }
    let update = keep_match(txn, Some(&old), new)?;
    // This may be the repeat of an act whose answer was lost, and which nobody has been told of.
    Ok(MatchUpdate { has_changed: true, ..update })
}

fn is_between_barred(txn: &mut Txn, played: &Match) -> Result<bool> {
    match played.sides.each_ref().map(Side::player) {
        [Some(first), Some(second)] => circles::is_barred(txn, first, second),
        _ => Ok(false),
    }
}

fn bots_match(txn: &mut Txn, id: GameId) -> Result<(Match, Seat)> {
    let seated =
        |found: Match| found.seat_of(Occupant::Bot(found.bot()?)).map(|seat| (found, seat));
    match_lookup::find_match(txn, id)?
        .and_then(seated)
        .ok_or(Error::Refused("that match has no bot".into()))
}

/// Reads a match for a player who is at it: ends it if its time is up, or else keeps it looking
/// for a stranger. `present` is that player's seat, if it is known, and is no longer away.
pub fn refresh_match(
    txn: &mut Txn,
    id: GameId,
    present: Option<Seat>,
    time: MatchTime,
) -> Result<MatchUpdate> {
    let old =
        match_lookup::find_match(txn, id)?.ok_or(Error::Refused("that match is gone".into()))?;
    let mut new = old.clone();
    expire(&mut new, time);
    if let Some(seat) = present {
        new.attend(seat, time.now);
    }
    if new.seeks_stranger() {
        let renewed_at = new.since.checked_add(new.origin.patience() / 4).unwrap_or(time.now);
        if renewed_at <= time.now {
            new.since = time.now;
        }
    }
    keep_match(txn, Some(&old), new)
}

/// The earliest deadlines that have passed, from after the given one.
pub fn overdue_matches(
    txn: &mut Txn,
    after: Option<&RecordKey>,
    now: Timestamp,
    limit: usize,
) -> Result<Vec<RecordKey>> {
    let start = after.map_or_else(RecordKey::deadlines, RecordKey::end);
    let end = RecordKey::deadlines().at(now, GameId(u64::MAX));
    txn.keys(start.min(end.clone())..end, Order::Rising, limit)
}

/// Does what is due at a deadline. `None` if that leaves no match.
pub fn meet_deadline(
    txn: &mut Txn,
    deadline: &RecordKey,
    time: MatchTime,
) -> Result<Option<MatchUpdate>> {
    let Some(id) = txn.get::<GameId>(deadline)? else { return Ok(None) };
    txn.remove(deadline.clone());
    let Some(old) = match_lookup::find_match(txn, id)? else { return Ok(None) };
    if !old.is_overdue(time.now) {
        // A move may still be on its way, or another version's rules set that deadline.
        for index in indices(&old) {
            txn.put(index, &id);
        }
        return Ok(None);
    }
    if old.is_over() {
        txn.remove(RecordKey::of_match(id));
        return Ok(None);
    }
    let mut new = old.clone();
    expire(&mut new, time);
    keep_match(txn, Some(&old), new).map(Some)
}

/// For a merge. A match between the two accounts is called off.
pub fn hand_over_matches(txn: &mut Txn, from: PlayerId, to: PlayerId) -> Result<()> {
    for old in match_lookup::open_matches(txn, from)? {
        let mut new = old.clone();
        if old.seat_of(Occupant::Player(to)).is_some() {
            new.end(Verdict::called_off(Cause::Withdrawal), Timestamp::now());
        }
        if let Some(seat) = old.seat_of(Occupant::Player(from)) {
            new.sides[seat.index()].occupant = Occupant::Player(to);
        }
        keep_match(txn, Some(&old), new)?;
    }
    Ok(())
}

/// For an account that is about to be deleted.
pub fn resign_matches(txn: &mut Txn, player: &Player) -> Result<()> {
    for open in match_lookup::open_matches(txn, player.id)? {
        act_in_match(txn, open.id, Some(player), &Act::Resign, MatchTime::at(Timestamp::now()))?;
    }
    txn.remove_all(&RecordKey::open_matches(player.id))
}
