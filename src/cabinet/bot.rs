//! A computer that plays: an opponent, a racer or the lobby's demo.

use std::time::Duration;

use rand::Rng;

use super::rules::Rules;

pub trait Bot<R: Rules>: Sync {
    /// The move for the seat whose turn it is, from a game that holds only what that seat sees.
    /// It runs on the pool, and calls `interrupt::should_stop` in its loops.
    fn choose(&self, rules: &R, strength: Strength, rng: &mut dyn Rng) -> Option<R::Move>;

    /// The game time of its next move, for a real-time bot that keeps its own pace instead of
    /// moving on each beat.
    fn moves_at(&self, _rules: &R, _strength: Strength) -> Option<Duration> {
        None
    }
}

/// From 1, which a beginner can beat, to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strength(u8);

impl Strength {
    pub const ALL: [Self; 6] = [Self(1), Self(2), Self(3), Self(4), Self(5), Self(6)];
    /// The default.
    pub const USUAL: Self = Self(3);

    pub fn new(number: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|strength| strength.0 == number)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    pub fn title(self) -> &'static str {
        ["novice", "casual", "steady", "sharp", "expert", "master"][usize::from(self.0 - 1)]
    }
}

impl std::str::FromStr for Strength {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().ok().and_then(Self::new).ok_or("a bot's strength goes from 1 to 6")
    }
}
