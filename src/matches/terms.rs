//! How a match comes about, and at what pace it is played.

use std::time::Duration;

use super::side::PlayedBy;
use crate::{
    cabinet::{Level, LevelId, MatchTerms, Seat, Strength, Tempo, TimeControl},
    players::Name,
    referee::GameId,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Only against the bot.
    Untimed,
    Live(TimeControl),
    Correspondence,
}

impl Pace {
    /// What a correspondence match allows for each move.
    pub const A_MOVE: Duration = Duration::from_hours(3 * 24);

    /// What each clock starts with.
    pub fn base(self) -> Duration {
        self.clock().map_or(Duration::ZERO, TimeControl::base)
    }

    pub fn clock(self) -> Option<TimeControl> {
        match self {
            Self::Live(clock) => Some(clock),
            _ => None,
        }
    }

    pub fn tempo(self) -> Tempo {
        match self {
            Self::Untimed => Tempo::Slow,
            Self::Live(clock) => clock.tempo(),
            Self::Correspondence => Tempo::Correspondence,
        }
    }

    pub fn title(self) -> String {
        match self {
            Self::Untimed => "untimed".into(),
            Self::Live(clock) => clock.to_string(),
            Self::Correspondence => "3 days a move".into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Both seats were settled from the start: against the bot, or by a rematch.
    Arranged,
    /// Open to whoever has this code.
    Invitation(String),
    /// Open to the next stranger who asks for the same clock. Programs meet only programs.
    QuickMatch(PlayedBy),
    /// Made by this seat's player. The other accepts by moving.
    Challenge(Seat),
}

impl Origin {
    /// How long the match waits for its second player.
    pub fn patience(&self) -> Duration {
        match self {
            // Renewed for as long as its player is connected.
            Self::QuickMatch(_) => Duration::from_secs(30),
            Self::Arranged | Self::Invitation(_) => Duration::from_mins(30),
            Self::Challenge(_) => Pace::A_MOVE,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opponent {
    Bot(Strength),
    /// Whoever is given the code.
    Friend,
    Stranger,
    /// By correspondence.
    Named(Name),
}

/// The match that a player asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proposal {
    pub level: LevelId,
    pub opponent: Opponent,
    /// `None` is no clock against the bot, and the game's usual one against a person.
    pub clock: Option<TimeControl>,
    /// `None` is the first seat, or in a live match between people either.
    pub seat: Option<Seat>,
}

impl Proposal {
    /// For somebody who has tired of waiting for a stranger.
    pub fn against_bot(level: &Level, clock: TimeControl) -> Self {
        let opponent = Opponent::Bot(Strength::USUAL);
        Self { level: level.id.clone(), opponent, clock: Some(clock), seat: None }
    }

    pub fn pace(&self, terms: MatchTerms) -> Pace {
        let usual = terms.clocks.first().copied();
        match self.opponent {
            Opponent::Named(_) => Pace::Correspondence,
            Opponent::Bot(_) => self.clock.map_or(Pace::Untimed, Pace::Live),
            _ => self.clock.or(usual).map_or(Pace::Untimed, Pace::Live),
        }
    }
}

/// The way into a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MatchEntrance {
    New(Proposal),
    /// An invitation's, in upper case.
    Code(String),
    Own(GameId),
}
