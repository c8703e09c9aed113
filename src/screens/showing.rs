//! The game that a visitor is playing.

use std::time::Instant;

use crate::{
    cabinet::{Game, Level},
    referee::{Play, Replica, Stake},
};

pub enum Showing<'a> {
    /// With the moment when its secrets became safe to show.
    Own(&'a Play, Option<Instant>),
    /// A room's, which may not have begun, or the shared world, which is no game.
    Shared(&'a Level, Option<&'a Replica>),
}

impl Showing<'_> {
    pub fn stake(&self) -> Stake {
        match self {
            Self::Own(play, _) if play.is_paused() => Stake::Waiting,
            // A game does not know that a player has resigned, or has run out of time.
            Self::Shared(_, Some(replica)) if replica.live.has_verdict() => Stake::Over,
            _ => Stake::of(self.game()),
        }
    }

    /// Whether it is under way, and against a clock or with other people.
    pub fn is_timed(&self) -> bool {
        let level = self.level();
        let is_leisurely =
            matches!(self, Self::Own(..)) && !level.measure.is_timed() && !level.is_real_time;
        self.stake() == Stake::Running && !is_leisurely
    }

    pub fn level(&self) -> &Level {
        match self {
            Self::Own(play, _) => &play.level,
            Self::Shared(level, _) => level,
        }
    }

    pub fn game(&self) -> Option<&dyn Game> {
        match self {
            Self::Own(play, _) => Some(&*play.game),
            Self::Shared(_, replica) => replica.map(|replica| &*replica.game),
        }
    }
}
