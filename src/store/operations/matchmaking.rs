//! Making a match or joining one, and how many a player may have.

use jiff::Timestamp;

use super::keys::RecordKey;
use super::matches::MatchUpdate;
use super::txn::Txn;
use crate::cabinet::{LevelId, Seat, Strength};
use crate::games::catalogue;
use crate::matches::{Hands, Match, MatchEntrance, Occupant, Opponent, Origin, Pace, Proposal};
use crate::players::{Player, PlayerId};
use crate::referee::GameId;
use crate::store::{Error, Result};

const MOST_OPEN: usize = 100;
/// Invitations and quick matches that nobody has joined yet.
const MOST_WAITING: usize = 4;
/// Of the challenges that have not been accepted: those to one player, and all sent or received.
const MOST_CHALLENGES_BETWEEN: usize = 5;
const MOST_CHALLENGES: usize = 20;

fn refuse<T>(why: impl Into<String>) -> Result<T> {
    Err(Error::Refused(why.into()))
}

impl Txn<'_> {
    /// `hands` says whether the player is a program. `fresh` is the id and the code of the match if
    /// one is made, so that a repeat of this operation makes no second one.
    pub fn enter_match(
        &mut self,
        player: &Player,
        entrance: &MatchEntrance,
        hands: Hands,
        fresh: &(GameId, String),
        now: Timestamp,
    ) -> Result<(MatchUpdate, Seat)> {
        let own = self.enrol(player)?.id;
        let update = match (entrance, self.find_match(fresh.0)?) {
            (_, Some(made)) => self.attend_match(made.id, now)?,
            (MatchEntrance::New(proposal), None) => {
                self.propose(own, proposal, hands, fresh, now)?
            }
            (MatchEntrance::Own(id), None) => {
                self.own_match(*id, own)?;
                self.attend_match(*id, now)?
            }
            (MatchEntrance::Code(code), None) => match self.get(&RecordKey::invitation(code))? {
                Some(id) => self.take_seat(id, own, now)?,
                None => return refuse("no room has that code; check it, or ask for a new one"),
            },
        };
        let (entered, seat) = self.own_match(update.current.id, own)?;
        if entered.pace != Pace::Correspondence && !entered.is_over() {
            self.amend(player, |player| player.at_game = Some(entered.level))?;
        }
        Ok((update, seat))
    }

    fn take_seat(&mut self, id: GameId, player: PlayerId, now: Timestamp) -> Result<MatchUpdate> {
        let found = self.attend_match(id, now)?;
        if found.current.seat_of(Occupant::Player(player)).is_some() {
            return Ok(found);
        }
        if self.open_matches(player)?.len() >= MOST_OPEN {
            return refuse(format!(
                "you have {MOST_OPEN} matches open; finish or resign one first"
            ));
        }
        let mut joined = found.current.clone();
        joined.join(player, now).map_err(|why| Error::Refused(why.to_string()))?;
        self.keep_match(Some(&found.current), joined)
    }

    fn propose(
        &mut self,
        own: PlayerId,
        proposal: &Proposal,
        hands: Hands,
        (id, code): &(GameId, String),
        now: Timestamp,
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
                if let Some(left) = self.left_against_bot(own, proposal, pace, strength, now)? {
                    return self.attend_match(left, now);
                }
                (Origin::Arranged, Occupant::Bot(strength))
            }
            Opponent::Friend if self.has_any(&RecordKey::invitation(code))? => {
                return refuse("no code could be had just now; try again");
            }
            Opponent::Friend => (Origin::Invitation(code.clone()), Occupant::Nobody),
            Opponent::Stranger => {
                if let Some(waiting) = self.waiting_stranger(&level.id, pace, hands, now)? {
                    return self.take_seat(waiting, own, now);
                }
                (Origin::QuickMatch(hands), Occupant::Nobody)
            }
            Opponent::Named(name) => match self.named(name)? {
                None => return refuse(format!("no player is called {name}")),
                Some(other) if other.id == own => return refuse("you cannot challenge yourself"),
                Some(other) => (Origin::Challenge(seat), Occupant::Player(other.id)),
            },
        };
        let occupants =
            Seat::BOTH.map(|each| if each == seat { Occupant::Player(own) } else { opponent });
        let new = Match { id: *id, ..Match::new(&level, pace, origin, occupants, now) };
        self.check_room_for(&new, seat)?;
        self.keep_match(None, new)
    }

    /// An unfinished match on the same terms, which goes on instead of a new one.
    fn left_against_bot(
        &mut self,
        own: PlayerId,
        proposal: &Proposal,
        pace: Pace,
        strength: Strength,
        now: Timestamp,
    ) -> Result<Option<GameId>> {
        let fits = |open: &Match| {
            let seat = open.seat_of(Occupant::Player(own));
            let has_terms =
                open.level == proposal.level && open.pace == pace && open.bot() == Some(strength);
            has_terms && !open.is_overdue(now) && (proposal.seat.is_none() || proposal.seat == seat)
        };
        let latest = self.open_matches(own)?.into_iter().filter(fits).max_by_key(|open| open.since);
        Ok(latest.map(|open| open.id))
    }

    fn waiting_stranger(
        &mut self,
        level: &LevelId,
        pace: Pace,
        hands: Hands,
        now: Timestamp,
    ) -> Result<Option<GameId>> {
        let Pace::Live(clock) = pace else { return refuse("a quick match needs a clock") };
        let Some(id) = self.get(&RecordKey::quick_match(level, clock, hands))? else {
            return Ok(None);
        };
        let Some(old) = self.find_match(id)? else { return Ok(None) };
        let mut waiting = old.clone();
        waiting.expire(now);
        let is_waiting = !waiting.is_over();
        self.keep_match(Some(&old), waiting)?;
        Ok(is_waiting.then_some(id))
    }

    /// Refuses a new match that the player in this seat, or the one whom they challenge, has no room for.
    pub(super) fn check_room_for(&mut self, new: &Match, seat: Seat) -> Result<()> {
        let Some(own) = new.side(seat).player() else { return Ok(()) };
        let open = self.open_matches(own)?;
        if open.len() >= MOST_OPEN {
            return refuse(format!(
                "you have {MOST_OPEN} matches open; finish or resign one first"
            ));
        }
        let has_empty_seat = |one: &&Match| one.seat_of(Occupant::Nobody).is_some();
        if has_empty_seat(&new) && open.iter().filter(has_empty_seat).count() >= MOST_WAITING {
            return refuse("you have too many matches waiting for a player; resign one first");
        }
        let Some(other) = new.side(seat.other()).player() else { return Ok(()) };
        let Some(name) = self.player(other)?.map(|other| other.name) else {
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
        let theirs = self.open_matches(other)?;
        let received: Vec<&Match> = theirs
            .iter()
            .filter(|one| one.challenger().is_some() && !is_from(one, other))
            .collect();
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
}
