//! The time that each side of a live match has.

use std::{fmt, time::Duration};

/// The kinds of play that a game may rate apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tempo {
    Fast,
    Slow,
    Correspondence,
}

impl Tempo {
    pub const ALL: [Self; 3] = [Self::Fast, Self::Slow, Self::Correspondence];

    /// It ends a leaderboard's id, which is stored.
    pub fn word(self) -> &'static str {
        match self {
            Self::Fast => "fast",
            Self::Slow => "slow",
            Self::Correspondence => "correspondence",
        }
    }
}

/// Written `5+3`: minutes for the game, and seconds added after each move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    pub minutes: u8,
    pub increment_seconds: u8,
}

impl TimeControl {
    pub const fn new(minutes: u8, increment_seconds: u8) -> Self {
        Self { minutes, increment_seconds }
    }

    pub fn base(self) -> Duration {
        Duration::from_mins(self.minutes.into())
    }

    pub fn increment(self) -> Duration {
        Duration::from_secs(self.increment_seconds.into())
    }

    /// By the time that a side has for forty moves.
    pub fn tempo(self) -> Tempo {
        let is_fast = self.base() + 40 * self.increment() < Duration::from_mins(8);
        if is_fast { Tempo::Fast } else { Tempo::Slow }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}+{}", self.minutes, self.increment_seconds)
    }
}

impl std::str::FromStr for TimeControl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        match (minutes.parse(), seconds.parse()) {
            (Ok(minutes @ 1..=60), Ok(seconds @ 0..=60)) => Ok(Self::new(minutes, seconds)),
            _ => Err("a clock is MINUTES+SECONDS, such as 5+3, from 1+0 to 60+60"),
        }
    }
}
