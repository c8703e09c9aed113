//! A win in so many tries and so much time, as the one number that a leaderboard sorts by.

use std::{fmt, time::Duration};

use super::outcome::{Outcome, Summary};
use crate::ui::format;

/// One more try is worse than this many milliseconds, which is over a day. It is stored in results.
const TRY: u32 = 100_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tries {
    pub count: u32,
    pub time: Duration,
}

impl Tries {
    /// The figure of a summary that holds the count.
    pub const FIGURE: &str = "tries";

    /// `None` for a game that was not won.
    pub fn of(summary: &Summary) -> Option<Self> {
        let count = summary.figure(Self::FIGURE) as u32;
        (summary.outcome == Outcome::Won).then_some(Self { count, time: summary.time })
    }

    pub fn packed(self) -> u32 {
        let millis = self.time.as_millis().min((TRY - 1).into()) as u32;
        self.count.saturating_mul(TRY).saturating_add(millis)
    }

    pub fn unpacked(result: u32) -> Self {
        Self { count: result / TRY, time: Duration::from_millis((result % TRY).into()) }
    }

    /// `1 try`, `4 tries`.
    pub fn count_in_words(self) -> String {
        format!("{} {}", self.count, if self.count == 1 { "try" } else { "tries" })
    }
}

/// `4 in 1:02`.
impl fmt::Display for Tries {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} in {}", self.count, format::clock(self.time))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fewer_tries_beat_any_time_and_time_breaks_ties() {
        let tries = |count, seconds| Tries { count, time: Duration::from_secs(seconds) };
        let ranked = [tries(3, 62), tries(3, 9_000_000), tries(4, 1), tries(4, 2)];
        assert!(ranked.is_sorted_by(|better, worse| better.packed() < worse.packed()));
        assert_eq!(Tries::unpacked(ranked[0].packed()), ranked[0]);
        assert_eq!(ranked[0].packed(), 300_062_000);
        assert_eq!(ranked[0].to_string(), "3 in 1:02");
    }
}
