//! What everybody sees of a match besides its game.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::cabinet::Seat;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scoreboard {
    pub names: [String; 2],
    /// What each seat has left; for a running clock, as of `running_since`.
    pub clocks: [Option<Duration>; 2],
    /// `None` before and after the match.
    pub turn: Option<Seat>,
    /// `None` unless the clock of the seat to move is running.
    #[serde(with = "crate::support::moment::optional")]
    pub running_since: Option<Instant>,
    /// How it ended, as a sentence.
    pub verdict: Option<String>,
}

impl Scoreboard {
    pub fn seat_of(&self, name: &str) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|seat| self.names[seat.index()] == name)
    }

    pub fn time_left(&self, seat: Seat, now: Instant) -> Option<Duration> {
        let running_since = self.running_since.filter(|_| self.turn == Some(seat));
        let spent = running_since.map_or(Duration::ZERO, |since| now - since);
        Some(self.clocks[seat.index()]?.saturating_sub(spent))
    }
}
