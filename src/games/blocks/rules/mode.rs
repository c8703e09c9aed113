//! The ways to play, and what ends each.

use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Mode {
    /// 40 lines, by time
    Sprint,
    /// 150 lines, by score
    Marathon,
    /// Two minutes, by score
    Ultra,
    /// Ten rows of garbage, by time
    Dig,
    #[value(skip)]
    Battle,
}

impl Mode {
    /// In lines; for a dig, in rows of garbage.
    pub fn goal(self) -> Option<u32> {
        match self {
            Self::Sprint => Some(40),
            Self::Marathon => Some(150),
            Self::Dig => Some(10),
            Self::Ultra | Self::Battle => None,
        }
    }

    pub fn time_limit(self) -> Option<Duration> {
        (self == Self::Ultra).then_some(Duration::from_secs(120))
    }

    /// How far a game has come at each point where its time is taken.
    pub fn splits(self) -> &'static [u32] {
        match self {
            Self::Sprint => &[10, 20, 30, 40],
            Self::Dig => &[3, 6, 10],
            Self::Marathon | Self::Ultra | Self::Battle => &[],
        }
    }
}
