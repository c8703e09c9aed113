//! How players have done at one day's dailies.

use super::circle::Contact;
use crate::{
    cabinet::Daily,
    players::{Profile, Tally},
    referee::Save,
};

/// A player's one try at a daily. Practice is no try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt {
    Untried,
    Playing,
    /// With the time or score, unless a hint or a program had a part in it.
    Won(Option<u32>),
    Lost,
}

impl Attempt {
    /// From the player's tally and save at that daily.
    pub fn of(daily: Daily, tally: Tally, save: Option<&Save>) -> Self {
        if tally.is_won_on(daily.day) {
            Self::Won(tally.best)
        } else if tally.games > 0 {
            Self::Lost
        } else if save.is_some_and(|save| !save.marks.practice) {
            Self::Playing
        } else {
            Self::Untried
        }
    }

    pub fn in_profile(daily: Daily, profile: &Profile) -> Self {
        let save = profile.saves.iter().find(|save| save.level == daily.id());
        Self::of(daily, profile.daily(daily), save)
    }

    /// As JSON has it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Untried => "ready",
            Self::Playing => "playing",
            Self::Won(_) => "won",
            Self::Lost => "lost",
        }
    }

    pub fn is_over(self) -> bool {
        matches!(self, Self::Won(_) | Self::Lost)
    }

    pub fn result(self) -> Option<u32> {
        match self {
            Self::Won(result) => result,
            _ => None,
        }
    }
}

/// One player's tries of a day, in the order of `catalogue::dailies_on`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DayResults {
    pub player: Contact,
    pub attempts: Vec<Attempt>,
}
