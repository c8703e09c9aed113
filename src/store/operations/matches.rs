//! Matches that exist: reading them, acting on them, and entering their results.
//!
//! A match is one record with its whole log. Each player's result points to it by its id.

use jiff::Timestamp;

use super::keys::RecordKey;
use super::tree::Order;
use super::txn::Txn;
use crate::cabinet::{Outcome, Seat};
use crate::leaderboards::Rating;
use crate::matches::{Act, Cause, Match, Occupant, Origin, Pace, Side, Stand, Verdict};
use crate::players::{Player, PlayerId};
use crate::referee::{Finished, GameId};
use crate::store::{Error, Result};

/// `matches` looks this far back in the history for the finished ones.
const RECENT_GAMES: usize = 50;

/// The keys under which a match is found.
fn indices(of: &Match) -> Vec<RecordKey> {
    let mut keys = Vec::new();
    keys.extend(of.deadline().map(|deadline| RecordKey::deadlines().at(deadline, of.id)));
    if of.is_over() {
        return keys;
    }
    let players = of.sides.iter().filter_map(Side::player);
    keys.extend(players.map(|player| RecordKey::open_match(player, of.id)));
    match (&of.origin, of.pace, of.stand) {
        (Origin::Invitation(code), ..) => keys.push(RecordKey::invitation(code)),
        (&Origin::QuickMatch(hands), Pace::Live(clock), Stand::Waiting) => {
            keys.push(RecordKey::quick_match(&of.level, clock, hands));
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

impl Txn<'_> {
    /// With its players as they are now, after any renaming, link or merge.
    pub(super) fn find_match(&mut self, id: GameId) -> Result<Option<Match>> {
        let found = self.get(&RecordKey::of_match(id))?;
        found.map(|found| self.with_names(found)).transpose()
    }

    fn with_names(&mut self, mut found: Match) -> Result<Match> {
        self.prefetch(found.sides.iter().filter_map(Side::player).map(RecordKey::player))?;
        for side in &mut found.sides {
            if let Some(id) = side.player()
                && let Some(player) = self.successor(id)?
            {
                side.occupant = Occupant::Player(player.id);
                side.name = player.name.to_string();
            }
        }
        Ok(found)
    }

    /// The same refusal for somebody else's match as for one that does not exist.
    pub(super) fn own_match(&mut self, id: GameId, player: PlayerId) -> Result<(Match, Seat)> {
        let seated =
            |found: Match| found.seat_of(Occupant::Player(player)).map(|seat| (found, seat));
        let found = self.find_match(id)?.and_then(seated);
        found.ok_or_else(|| {
            Error::Refused(format!("you have no match {id}; the command matches lists yours"))
        })
    }

    /// Stores a match if it is new or has changed, with all that follows from its end.
    pub(super) fn keep_match(
        &mut self,
        old: Option<&Match>,
        mut new: Match,
    ) -> Result<MatchUpdate> {
        if old == Some(&new) {
            return Ok(MatchUpdate { current: new, has_changed: false, has_just_ended: false });
        }
        let has_just_ended = new.is_over() && old.is_none_or(|old| !old.is_over());
        if has_just_ended {
            self.conclude(&mut new)?;
        }
        new.revision = new.revision.saturating_add(1);
        for index in old.map(indices).unwrap_or_default() {
            self.remove(index);
        }
        for index in indices(&new) {
            self.put(index, &new.id);
        }
        self.put(RecordKey::of_match(new.id), &new);
        Ok(MatchUpdate { current: self.with_names(new)?, has_changed: true, has_just_ended })
    }

    /// Enters both results and ratings, and takes the players from their places at it.
    fn conclude(&mut self, ended: &mut Match) -> Result<()> {
        let mut results: Vec<(Seat, PlayerId, Finished)> = Vec::new();
        for seat in Seat::BOTH {
            let Some(id) = ended.side(seat).player() else { continue };
            if self.player(id)?.is_some() && ended.status(seat).outcome() != Outcome::Abandoned {
                // Only a node that has the game can sum it up.
                results.push((seat, id, ended.result(seat).map_err(|_| Error::Newer)?));
            }
        }
        if ended.is_rated() && results.len() == 2 {
            let mut standings: Vec<(Rating, usize)> = Vec::new();
            for (_, player, result) in &results {
                let place = if result.summary.outcome == Outcome::Lost { 2 } else { 1 };
                standings.push((self.rating(*player, result)?, place));
            }
            let ratings = standings.iter().zip(Rating::after(&standings));
            for ((seat, _, result), (&(before, _), after)) in results.iter_mut().zip(ratings) {
                after.write(before, &mut result.summary);
                ended.sides[seat.index()].rating = Some((before.shown(), after.shown()));
            }
        }
        for (_, player, result) in results {
            self.record_and_prune(player, &result)?;
        }
        Ok(())
    }

    /// `by` is `None` for the bot.
    pub fn act_in_match(
        &mut self,
        id: GameId,
        by: Option<&Player>,
        act: &Act,
        now: Timestamp,
    ) -> Result<MatchUpdate> {
        let (old, seat) = match by {
            Some(player) => {
                let player = self.id_of(player)?;
                self.own_match(id, player)?
            }
            None => self.bots_match(id)?,
        };
        if let Some(player) = by.filter(|_| *act == Act::Leave) {
            self.amend(player, |player| _ = player.at_game.take_if(|level| *level == old.level))?;
        }
        let mut new = old.clone();
        new.expire(now);
        // An act that comes too late is answered with the end of the match.
        if new.stand == old.stand {
            new.act(seat, act, now).map_err(|why| Error::Refused(why.to_string()))?;
        }
        if new.rematch.is_none()
            && let Some(rematch) = new.agreed_rematch(now)
        {
            self.check_room_for(&rematch, seat.other())?;
            new.rematch = Some(rematch.id);
            self.keep_match(None, rematch)?;
        }
        self.keep_match(Some(&old), new)
    }

    fn bots_match(&mut self, id: GameId) -> Result<(Match, Seat)> {
        let seated =
            |found: Match| found.seat_of(Occupant::Bot(found.bot()?)).map(|seat| (found, seat));
        self.find_match(id)?.and_then(seated).ok_or(Error::Refused("that match has no bot".into()))
    }

    /// Reads a match for a player who is at it: ends it if its time is up, or else keeps it looking
    /// for a stranger.
    pub fn attend_match(&mut self, id: GameId, now: Timestamp) -> Result<MatchUpdate> {
        let old = self.find_match(id)?.ok_or(Error::Refused("that match is gone".into()))?;
        let mut new = old.clone();
        new.expire(now);
        if new.seeks_stranger() {
            let renewed_at = new.since.checked_add(new.origin.patience() / 4).unwrap_or(now);
            if renewed_at <= now {
                new.since = now;
            }
        }
        self.keep_match(Some(&old), new)
    }

    /// The earliest deadlines that have passed, from after the given one.
    pub fn overdue_matches(
        &mut self,
        after: Option<&RecordKey>,
        now: Timestamp,
        limit: usize,
    ) -> Result<Vec<RecordKey>> {
        let start = after.map_or_else(RecordKey::deadlines, RecordKey::end);
        let end = RecordKey::deadlines().at(now, GameId(u64::MAX));
        self.keys(start.min(end.clone())..end, Order::Rising, limit)
    }

    /// Does what is due at a deadline. `None` if that leaves no match.
    pub fn meet_deadline(
        &mut self,
        deadline: &RecordKey,
        now: Timestamp,
    ) -> Result<Option<MatchUpdate>> {
        let Some(id) = self.get::<GameId>(deadline)? else { return Ok(None) };
        self.remove(deadline.clone());
        let Some(old) = self.find_match(id)?.filter(|old| old.is_overdue(now)) else {
            return Ok(None);
        };
        if old.is_over() {
            self.remove(RecordKey::of_match(id));
            return Ok(None);
        }
        let mut new = old.clone();
        new.expire(now);
        self.keep_match(Some(&old), new).map(Some)
    }

    pub(super) fn open_matches(&mut self, player: PlayerId) -> Result<Vec<Match>> {
        let ids: Vec<GameId> = self.all(&RecordKey::open_matches(player))?;
        self.matches(ids)
    }

    fn matches(&mut self, ids: Vec<GameId>) -> Result<Vec<Match>> {
        self.prefetch(ids.iter().map(|&id| RecordKey::of_match(id)))?;
        let mut matches = Vec::new();
        for id in ids {
            if let Some(found) = self.get_or_skip(&RecordKey::of_match(id))? {
                matches.push(self.with_names(found)?);
            }
        }
        Ok(matches)
    }

    /// With the player's seat in each; those that wait for the player first.
    pub fn list_matches(
        &mut self,
        player: &Player,
        extent: MatchExtent,
    ) -> Result<Vec<(Match, Seat)>> {
        let player = self.id_of(player)?;
        let mut matches = self.open_matches(player)?;
        if extent == MatchExtent::AlsoFinished {
            let recent = self.history(player, None, RECENT_GAMES)?;
            matches.extend(self.matches(recent.iter().filter_map(Finished::match_id).collect())?);
        }
        let seated = |own: Match| own.seat_of(Occupant::Player(player)).map(|seat| (own, seat));
        let mut listed: Vec<(Match, Seat)> = matches.into_iter().filter_map(seated).collect();
        listed.sort_by_key(|(own, seat)| {
            (own.is_over(), !own.awaits(*seat), std::cmp::Reverse(own.since))
        });
        Ok(listed)
    }

    /// For a merge. A match between the two accounts is called off.
    pub(super) fn hand_over_matches(&mut self, from: PlayerId, to: PlayerId) -> Result<()> {
        for old in self.open_matches(from)? {
            let mut new = old.clone();
            if old.seat_of(Occupant::Player(to)).is_some() {
                new.end(Verdict::called_off(Cause::Withdrawal), Timestamp::now());
            }
            if let Some(seat) = old.seat_of(Occupant::Player(from)) {
                new.sides[seat.index()].occupant = Occupant::Player(to);
            }
            self.keep_match(Some(&old), new)?;
        }
        Ok(())
    }

    /// For an account that is about to be deleted.
    pub(super) fn resign_matches(&mut self, player: &Player) -> Result<()> {
        for open in self.open_matches(player.id)? {
            self.act_in_match(open.id, Some(player), &Act::Resign, Timestamp::now())?;
        }
        self.remove_all(&RecordKey::open_matches(player.id))
    }

    /// Removes a finished match once neither result is left.
    pub(super) fn release_match(&mut self, id: GameId) -> Result<()> {
        let [first, second] = Seat::BOTH.map(|seat| RecordKey::game(id.of_seat(seat)));
        if !self.has_any(&first)? && !self.has_any(&second)? {
            self.remove(RecordKey::of_match(id));
        }
        Ok(())
    }
}

/// Which of a player's matches to list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MatchExtent {
    Open,
    /// And those among their recent games.
    AlsoFinished,
}
