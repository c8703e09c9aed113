//! When each move of a finished game is shown, if it plays by itself from start to end.
//!
//! That is at the game's own pace, but for long pauses: a match by correspondence took weeks.

use std::time::Duration;

use crate::cabinet::{Entry, Level};

/// The opening position is seen for this long, and so is the last.
const LEAD_IN: Duration = Duration::from_millis(600);
const TAIL: Duration = Duration::from_millis(1500);
const LONGEST_PAUSE: Duration = Duration::from_secs(3);
/// A bot can answer at once, and its move would hide the one before.
const SHORTEST_IN_MATCH: Duration = Duration::from_millis(300);

/// A time for each move of the log.
pub struct Reel(Vec<Duration>);

impl Reel {
    /// `opening` is the moves that set the game up, and `moves` the rest.
    pub fn of(level: &Level, opening: &[Entry], moves: &[Entry]) -> Self {
        let shortest = if level.matches.is_some() { SHORTEST_IN_MATCH } else { Duration::ZERO };
        let mut times = vec![Duration::ZERO; opening.len()];
        let mut time = LEAD_IN;
        let mut earlier = opening.last().map_or(Duration::ZERO, |entry| entry.at);
        for entry in moves {
            time += entry.at.saturating_sub(earlier).clamp(shortest, LONGEST_PAUSE);
            earlier = entry.at;
            // Whole milliseconds, which is how a browser asks for a moment.
            times.push(Duration::from_millis(time.as_millis() as u64));
        }
        Self(times)
    }

    pub fn length(&self) -> Duration {
        self.latest(Duration::MAX) + TAIL
    }

    /// How many moves have been shown by then.
    pub fn shown(&self, time: Duration) -> usize {
        self.0.partition_point(|&at| at <= time)
    }

    /// When the position that is on show then was reached.
    pub fn latest(&self, time: Duration) -> Duration {
        self.0[..self.shown(time)].last().copied().unwrap_or_default()
    }

    /// When the position before that one was reached.
    pub fn previous(&self, time: Duration) -> Duration {
        let just_before = self.latest(time).saturating_sub(Duration::from_millis(1));
        self.latest(just_before)
    }

    pub fn next(&self, time: Duration) -> Option<Duration> {
        self.0.get(self.shown(time)).copied()
    }
}
