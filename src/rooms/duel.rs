//! A match between two members of a room. It lasts no longer than its room, and is unrated.

use std::time::{Duration, Instant};

use crate::{
    cabinet::{Game, Outcome, Seat, Status, TimeControl},
    matches::{Cause, Verdict},
    referee::{Play, Scoreboard},
};

/// The clocks and the verdict of such a match.
pub struct Duel {
    names: [String; 2],
    control: TimeControl,
    /// As of the start of this turn.
    left: [Duration; 2],
    turn: Seat,
    turn_began: Instant,
    ended: Option<(Verdict, Instant)>,
}

impl Duel {
    /// The first seat's clock runs from `start`.
    pub fn new(names: [String; 2], control: TimeControl, start: Instant) -> Self {
        let left = [control.base(); 2];
        Self { names, control, left, turn: Seat::First, turn_began: start, ended: None }
    }

    pub fn outcome(&self, seat: Seat) -> Option<Outcome> {
        self.ended.map(|(verdict, _)| verdict.outcome.for_seat(seat))
    }

    pub fn ended_at(&self) -> Option<Instant> {
        self.ended.map(|(_, at)| at)
    }

    /// When the seat to move runs out of time.
    pub fn deadline(&self) -> Option<Instant> {
        self.ended.is_none().then(|| self.turn_began + self.left[self.turn.index()])
    }

    pub fn check_clock(&mut self, game: &dyn Game, now: Instant) {
        if self.deadline().is_some_and(|deadline| deadline <= now) {
            self.end(Verdict::forfeit_of(self.turn, Cause::Time, game), now);
        }
    }

    /// After each move.
    pub fn follow(&mut self, play: &Play, now: Instant) {
        if let Status::Over(outcome) = play.status() {
            return self.end(Verdict { outcome, cause: Cause::Play }, now);
        }
        self.charge(now);
        self.left[self.turn.index()] += self.control.increment();
        self.turn = play.game.turn();
    }

    /// The first verdict stands.
    pub fn end(&mut self, verdict: Verdict, now: Instant) {
        if self.ended.is_none() {
            self.charge(now);
            self.ended = Some((verdict, now));
        }
    }

    fn charge(&mut self, now: Instant) {
        let left = &mut self.left[self.turn.index()];
        *left = left.saturating_sub(now - self.turn_began);
        self.turn_began = now;
    }

    pub fn scoreboard(&self) -> Scoreboard {
        let is_on = self.ended.is_none();
        Scoreboard {
            names: self.names.clone(),
            clocks: self.left.map(Some),
            turn: is_on.then_some(self.turn),
            running_since: is_on.then_some(self.turn_began),
            verdict: self.ended.map(|(verdict, _)| self.in_words(verdict)),
        }
    }

    fn in_words(&self, verdict: Verdict) -> String {
        let Some(seat) = verdict.winner() else {
            return if verdict.is_called_off() { "Called off." } else { "A draw." }.into();
        };
        let winner = &self.names[seat.index()];
        match verdict.cause {
            Cause::Time => format!("{winner} wins on time."),
            Cause::Resignation => {
                format!("{winner} wins, as {} gave up.", self.names[seat.other().index()])
            }
            _ => format!("{winner} wins."),
        }
    }
}

/// Who plays whom among an even number, the first seat first. Over the rounds everybody meets
/// everybody, and two who meet again change sides.
pub fn pairs(count: usize, round: usize) -> Vec<[usize; 2]> {
    let mut circle: Vec<usize> = (0..count).collect();
    if let [_, turning @ ..] = &mut circle[..]
        && !turning.is_empty()
    {
        turning.rotate_right(round % turning.len());
    }
    let pair = |index: usize| {
        let mut pair = [circle[index], circle[count - 1 - index]];
        pair.rotate_left(round % 2);
        pair
    };
    (0..count / 2).map(pair).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn everybody_meets_everybody_once_from_each_side() {
        for count in [2, 4, 6, 16] {
            let rounds = 0..2 * (count - 1);
            let met: HashSet<[usize; 2]> = rounds.flat_map(|round| pairs(count, round)).collect();
            assert_eq!(met.len(), count * (count - 1));
        }
        assert!(pairs(0, 3).is_empty());
    }
}
