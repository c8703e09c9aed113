//! The time that each side of a live match has.

use std::{fmt, time::Duration};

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
