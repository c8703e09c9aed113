//! A match, its clocks, and what its players can do to it.

use std::time::Duration;

use jiff::Timestamp;

use super::{
    act::{Act, MOST_LAG},
    side::{Occupant, PlayedBy, Side},
    terms::{Origin, Pace},
    verdict::{Cause, Verdict},
};
use crate::{
    cabinet::{
        Actor, Due, Entry, Game, Level, LevelId, Move, Outcome, Refusal, Seat, Status, Strength,
        TimeControl,
    },
    games::catalogue,
    players::PlayerId,
    referee::GameId,
    ui::format,
};

/// Keeps the record small. A match that reaches it is drawn.
const LONGEST_LOG: usize = 1000;

/// The most that a move without a live clock adds to the game's time, so that it replays briskly.
const LONGEST_THOUGHT: Duration = Duration::from_secs(10);

/// A live clock does not run for a side's first move, which has this long instead.
const FIRST_MOVE: Duration = Duration::from_secs(60);
/// How long a match is kept that was called off, or is against the bot and has no move of the
/// player's.
const KEPT_FOR: Duration = Duration::from_hours(24);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    /// Always even: see [`GameId::of_seat`].
    pub id: GameId,
    pub level: LevelId,
    pub pace: Pace,
    pub origin: Origin,
    pub sides: [Side; 2],
    pub phase: MatchPhase,
    pub log: Vec<Entry>,
    pub turn: Seat,
    /// When the turn or the wait began, or the match ended.
    pub since: Timestamp,
    /// Stands until the other seat has moved.
    pub draw_offer: Option<Seat>,
    pub rematch: Option<GameId>,
    /// Counts its changes, so that the later of two readings can be told.
    pub revision: u32,
}

/// How far a match has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchPhase {
    /// For its second player to join or accept.
    Waiting,
    Playing,
    Over(Verdict),
}

impl Match {
    pub fn new(
        level: &Level,
        pace: Pace,
        origin: Origin,
        occupants: [Occupant; 2],
        now: Timestamp,
    ) -> Self {
        let mut new = Self {
            id: GameId::random().of_seat(Seat::First),
            level: level.id.clone(),
            pace,
            phase: if origin == Origin::Arranged {
                MatchPhase::Playing
            } else {
                MatchPhase::Waiting
            },
            origin,
            sides: occupants.map(|occupant| Side::new(occupant, pace.base())),
            log: Vec::new(),
            turn: Seat::First,
            since: now,
            draw_offer: None,
            rematch: None,
            revision: 0,
        };
        new.let_chance_move(&mut *(level.start)());
        new
    }

    pub fn side(&self, seat: Seat) -> &Side {
        &self.sides[seat.index()]
    }

    pub(super) fn side_mut(&mut self, seat: Seat) -> &mut Side {
        &mut self.sides[seat.index()]
    }

    pub fn seat_of(&self, occupant: Occupant) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.side(seat).occupant == occupant)
    }

    pub fn bot(&self) -> Option<Strength> {
        self.sides.iter().find_map(Side::bot)
    }

    pub fn verdict(&self) -> Option<Verdict> {
        match self.phase {
            MatchPhase::Over(verdict) => Some(verdict),
            _ => None,
        }
    }

    pub fn has_result(&self) -> bool {
        self.verdict().is_some_and(|verdict| !verdict.is_called_off())
    }

    pub fn is_over(&self) -> bool {
        self.verdict().is_some()
    }

    /// Whether it is under way with a live clock.
    pub fn is_running_live(&self) -> bool {
        self.pace.clock().is_some() && self.phase == MatchPhase::Playing
    }

    pub fn has_moved(&self, seat: Seat) -> bool {
        self.log.iter().any(|entry| entry.by == Actor::Seat(seat))
    }

    /// Whether the seat may move now.
    pub fn awaits(&self, seat: Seat) -> bool {
        !self.is_over() && !self.has_empty_seat() && self.turn == seat
    }

    pub fn has_empty_seat(&self) -> bool {
        self.seat_of(Occupant::Nobody).is_some()
    }

    /// The code, while it waits for a friend to join with that.
    pub fn invitation(&self) -> Option<&String> {
        match (&self.origin, self.phase) {
            (Origin::Invitation(code), MatchPhase::Waiting) => Some(code),
            _ => None,
        }
    }

    /// A quick match that nobody has joined. It is no use once its player has gone.
    pub fn seeks_stranger(&self) -> bool {
        self.phase == MatchPhase::Waiting && matches!(self.origin, Origin::QuickMatch(_))
    }

    /// The challenger's seat, while the other has not accepted.
    pub fn challenger(&self) -> Option<Seat> {
        match (&self.origin, self.phase) {
            (&Origin::Challenge(seat), MatchPhase::Waiting) => Some(seat),
            _ => None,
        }
    }

    /// With the outcome from that seat's side.
    pub fn status(&self, seat: Seat) -> Status {
        match self.verdict() {
            Some(verdict) => Status::Over(verdict.outcome.for_seat(seat)),
            None if Seat::BOTH.iter().any(|&seat| self.has_moved(seat)) => Status::Playing,
            None => Status::Ready,
        }
    }

    /// With only the ratings that this match counts for.
    pub fn known_level(&self) -> Result<Level, Refusal> {
        let level = catalogue::level(&self.level).map(|level| level.at_tempo(self.pace.tempo()));
        level.ok_or(Refusal::new("This version does not have that game."))
    }

    pub fn allows_takebacks(&self) -> bool {
        let terms = self.known_level().ok().and_then(|level| level.matches);
        self.bot().is_some() && terms.is_some_and(|terms| terms.has_takebacks)
    }

    /// The position, from the log.
    pub fn game(&self) -> Result<Box<dyn Game>, Refusal> {
        let mut game = (self.known_level()?.start)();
        for entry in &self.log {
            game.apply(entry)?;
        }
        Ok(game)
    }

    /// The game's time at its latest move.
    pub fn time(&self) -> Duration {
        self.log.last().map_or(Duration::ZERO, |entry| entry.at)
    }

    /// What is left for the move, or for somebody to accept.
    pub fn time_to_act(&self, now: Timestamp) -> Option<Duration> {
        match self.phase {
            MatchPhase::Waiting => Some(self.origin.patience().saturating_sub(self.elapsed(now))),
            MatchPhase::Playing => self.time_left(self.turn, now),
            MatchPhase::Over(_) => None,
        }
    }

    fn elapsed(&self, now: Timestamp) -> Duration {
        // Another node's clock may be a little ahead.
        now.duration_since(self.since).try_into().unwrap_or_default()
    }

    /// Whether the seat is using its time up. The bot never is.
    pub fn is_on_the_clock(&self, seat: Seat) -> bool {
        let is_timed = match self.pace {
            Pace::Untimed => false,
            Pace::Live(_) => self.has_moved(seat),
            Pace::Correspondence => true,
        };
        is_timed && self.awaits(seat) && self.side(seat).bot().is_none()
    }

    /// `None` if the seat has no clock to show.
    pub fn time_left(&self, seat: Seat, now: Timestamp) -> Option<Duration> {
        let is_running = self.is_on_the_clock(seat);
        let allowed = match self.pace {
            Pace::Live(_) if self.side(seat).bot().is_none() => self.side(seat).time_left,
            Pace::Correspondence if is_running => Pace::A_MOVE,
            _ => return None,
        };
        Some(if is_running { allowed.saturating_sub(self.elapsed(now)) } else { allowed })
    }

    /// When time alone ends the match, or one that was called off is forgotten.
    pub fn deadline(&self) -> Option<Timestamp> {
        // Allows for a move that is still on its way when the clock runs out.
        self.deadline_with(MOST_LAG)
    }

    /// The deadline without the allowance for lag. Scripts are given this one, and the store's
    /// index has it.
    pub fn shown_deadline(&self) -> Option<Timestamp> {
        self.deadline_with(Duration::ZERO)
    }

    /// With this much allowed for a move that is on its way.
    pub(super) fn deadline_with(&self, lag: Duration) -> Option<Timestamp> {
        let is_untouched = |seat| self.side(seat).bot().is_some() || !self.has_moved(seat);
        let allowed = match self.phase {
            MatchPhase::Over(verdict) => verdict.is_called_off().then_some(KEPT_FOR)?,
            MatchPhase::Waiting => self.origin.patience(),
            MatchPhase::Playing if self.is_on_live_clock(self.turn) => {
                self.side(self.turn).time_left + lag
            }
            MatchPhase::Playing if self.is_on_the_clock(self.turn) => Pace::A_MOVE,
            MatchPhase::Playing if self.bot().is_none() => FIRST_MOVE,
            MatchPhase::Playing => Seat::BOTH.into_iter().all(is_untouched).then_some(KEPT_FOR)?,
        };
        self.since.checked_add(allowed).ok()
    }

    fn is_on_live_clock(&self, seat: Seat) -> bool {
        self.pace.clock().is_some() && self.is_on_the_clock(seat)
    }

    /// Whether its deadline has passed.
    pub fn is_overdue(&self, now: Timestamp) -> bool {
        self.deadline().is_some_and(|deadline| deadline <= now)
    }

    /// The verdict if the seat to move forfeits.
    pub(super) fn forfeit(&self, cause: Cause) -> Verdict {
        match self.game() {
            Ok(game) => Verdict::forfeit_of(self.turn, cause, &*game),
            Err(_) => Verdict::loss_of(self.turn, cause),
        }
    }

    fn charge_clock(&mut self, seat: Seat, spent: Duration, increment: Duration) {
        if self.is_on_live_clock(seat) {
            let left = self.side(seat).time_left.saturating_sub(spent);
            self.side_mut(seat).time_left = left + increment;
        }
    }

    /// Stops the clocks, and withdraws any offer.
    pub fn end(&mut self, verdict: Verdict, now: Timestamp) {
        if let Some(left) = self.time_left(self.turn, now) {
            self.side_mut(self.turn).time_left = left;
        }
        self.phase = MatchPhase::Over(verdict);
        self.draw_offer = None;
        for side in &mut self.sides {
            side.left_at = None;
        }
        self.since = now;
    }

    /// Takes the empty seat.
    pub fn join(
        &mut self,
        player: PlayerId,
        played_by: PlayedBy,
        now: Timestamp,
    ) -> Result<(), &'static str> {
        if self.is_over() {
            return Err("that match has ended");
        }
        let seat = self.seat_of(Occupant::Nobody).ok_or("that match has both its players")?;
        self.side_mut(seat).occupant = Occupant::Player(player);
        self.side_mut(seat).played_by = played_by;
        self.phase = MatchPhase::Playing;
        self.since = now;
        Ok(())
    }

    /// A refused act changes nothing.
    pub fn act(&mut self, seat: Seat, act: &Act, now: Timestamp) -> Result<(), Refusal> {
        match (act, self.phase) {
            (Act::Move { after, what, played_by, .. }, _) => {
                let spent = self.elapsed(now).saturating_sub(act.credit());
                return self.play(seat, *after, what, *played_by, spent, now);
            }
            (Act::Rematch, MatchPhase::Over(verdict))
                if verdict.is_called_off() && self.bot().is_none() =>
            {
                return Err(Refusal::new("This match was called off, so it has no rematch."));
            }
            (Act::Rematch, MatchPhase::Over(_)) => self.side_mut(seat).wants_rematch = true,
            (Act::Rematch, _) => {
                return Err(Refusal::new("Finish this match first, or resign it."));
            }
            (Act::Leave, _) => self.leave(seat, now),
            (Act::Drop, _) => self.note_absence(seat, now),
            (Act::Resign | Act::Draw | Act::Claim, MatchPhase::Over(_)) => {}
            (Act::Claim, _) => return self.claim(seat, now),
            (Act::Resign, MatchPhase::Waiting) => {
                self.end(Verdict::called_off(Cause::Withdrawal), now)
            }
            (Act::Resign, MatchPhase::Playing) => {
                self.end(Verdict::loss_of(seat, Cause::Resignation), now)
            }
            (Act::Draw, MatchPhase::Waiting) => {
                return Err(Refusal::new("This match has not begun."));
            }
            (Act::Draw, MatchPhase::Playing) if self.bot().is_some() => {
                return Err(Refusal::new("The bot takes no draws. It plays to the end."));
            }
            (Act::Draw, MatchPhase::Playing) if self.draw_offer == Some(seat.other()) => {
                self.end(Verdict { outcome: Outcome::Drawn, cause: Cause::Agreement }, now);
            }
            (Act::Draw, MatchPhase::Playing) => self.draw_offer = Some(seat),
        }
        Ok(())
    }

    fn leave(&mut self, seat: Seat, now: Timestamp) {
        if self.rematch.is_none() {
            self.side_mut(seat).wants_rematch = false;
        }
        self.note_absence(seat, now);
        let is_unneeded = match self.phase {
            MatchPhase::Waiting => self.challenger().is_none(),
            MatchPhase::Playing => self.bot().is_some() && !self.has_moved(seat),
            MatchPhase::Over(_) => false,
        };
        if is_unneeded {
            self.end(Verdict::called_off(Cause::Withdrawal), now);
        }
    }

    /// How long a player who has left may take to come back, before the other can claim the match.
    /// `None` unless it is a live match between people that is going on, at a level that has one.
    pub fn grace(&self) -> Option<Duration> {
        if !self.is_running_live() || self.bot().is_some() {
            return None;
        }
        self.known_level().ok()?.matches?.grace
    }

    /// What is left of the other player's grace, while they are away and their clock runs.
    pub fn time_to_claim(&self, seat: Seat, now: Timestamp) -> Option<Duration> {
        let absent = seat.other();
        let left_at = self.side(absent).left_at.filter(|_| self.is_on_the_clock(absent))?;
        let waited = now.duration_since(left_at.max(self.since)).try_into().unwrap_or_default();
        Some(self.grace()?.saturating_sub(waited))
    }

    pub fn can_claim(&self, seat: Seat, now: Timestamp) -> bool {
        self.time_to_claim(seat, now) == Some(Duration::ZERO)
    }

    /// Notes that the seat's player is here again.
    pub fn attend(&mut self, seat: Seat, now: Timestamp) {
        let was_away = self.side_mut(seat).left_at.take().is_some();
        // A restart drops both players. When one returns, the other's grace starts afresh.
        if was_away && let Some(left_at) = &mut self.side_mut(seat.other()).left_at {
            *left_at = now;
        }
    }

    fn note_absence(&mut self, seat: Seat, now: Timestamp) {
        if self.grace().is_some() {
            self.side_mut(seat).left_at.get_or_insert(now);
        }
    }

    fn claim(&mut self, seat: Seat, now: Timestamp) -> Result<(), Refusal> {
        match self.time_to_claim(seat, now).filter(|_| self.side(seat).left_at.is_none()) {
            Some(Duration::ZERO) => self.end(self.forfeit(Cause::Absence), now),
            Some(left) => {
                let left = format::time_left(left);
                return Err(Refusal::new(format!("Your opponent has {left} more to come back.")));
            }
            None => return Err(Refusal::new("There is nothing to claim.")),
        }
        Ok(())
    }

    fn play(
        &mut self,
        seat: Seat,
        after: usize,
        what: &Move,
        played_by: PlayedBy,
        spent: Duration,
        now: Timestamp,
    ) -> Result<(), Refusal> {
        let by = Actor::Seat(seat);
        let unseen = self.log.get(after..).unwrap_or_default();
        let own: Vec<&Entry> = unseen.iter().take_while(|made| made.by == by).collect();
        if own.iter().any(|made| made.what == *what) {
            return Ok(());
        }
        self.check_turn(seat)?;
        // A player who keeps the turn may send moves before the store has answered the earlier
        // ones. Not so the bot, which two windows may both be running, nor a match with takebacks,
        // where the position may be one that the player never saw.
        let must_be_current = self.side(seat).bot().is_some() || self.allows_takebacks();
        let may_skip = if must_be_current { 0 } else { own.len() };
        if after + may_skip != self.log.len() {
            return Err(Refusal::new("The game has moved on. Look again, and then move."));
        }
        let thought = match self.pace {
            Pace::Live(_) if self.side(seat).bot().is_none() => spent,
            _ => spent.min(LONGEST_THOUGHT),
        };
        let entry = Entry { at: self.time() + thought, by, what: what.clone() };
        let mut game = self.game()?;
        let is_takeback = game.takeback().as_ref() == Some(what);
        if is_takeback && !self.allows_takebacks() {
            return Err(Refusal::new("Only the bot lets a move be taken back."));
        }
        game.apply(&entry)?;

        let increment = self.pace.clock().filter(|_| !is_takeback).map(TimeControl::increment);
        self.charge_clock(seat, spent, increment.unwrap_or_default());
        self.note_player(seat, played_by);
        self.log.push(entry);
        self.let_chance_move(&mut *game);
        self.since = now;
        self.draw_offer.take_if(|offering| *offering != seat);
        if self.challenger() == Some(seat.other()) {
            self.phase = MatchPhase::Playing;
        }
        match game.status() {
            Status::Over(outcome) => self.end(Verdict { outcome, cause: Cause::Play }, now),
            _ if self.log.len() >= LONGEST_LOG => {
                self.end(Verdict { outcome: Outcome::Drawn, cause: Cause::Play }, now);
            }
            _ => {}
        }
        Ok(())
    }

    /// Says why the seat may not move now.
    pub fn check_turn(&self, seat: Seat) -> Result<(), Refusal> {
        if self.awaits(seat) {
            Ok(())
        } else if self.is_over() {
            Err(Refusal::new("The game is over."))
        } else if self.has_empty_seat() {
            Err(Refusal::new("Your opponent has not come yet."))
        } else {
            Err(Refusal::new("It is not your turn."))
        }
    }

    fn note_player(&mut self, seat: Seat, played_by: PlayedBy) {
        if played_by == PlayedBy::Program && self.side(seat).played_by == PlayedBy::Person {
            // In a live match between people, taking the seat was the first act.
            let has_begun = self.has_moved(seat) || matches!(self.pace, Pace::Live(_));
            let so_far = if has_begun { PlayedBy::PersonThenProgram } else { PlayedBy::Program };
            self.side_mut(seat).played_by = so_far;
        }
    }

    fn let_chance_move(&mut self, game: &mut dyn Game) {
        while let Some(Due::Chance(what)) = game.due(&mut rand::rng()) {
            let entry = Entry { at: self.time(), by: Actor::Chance, what };
            if game.apply(&entry).is_err() {
                break;
            }
            self.log.push(entry);
        }
        self.turn = game.turn();
    }
}
