//! A room or a quick match that anybody may enter, as the lobbies list it.

use serde::{Deserialize, Serialize};

use crate::{
    cabinet::{LevelId, TimeControl},
    games::catalogue,
    matches::{Match, Origin, Pace, PlayedBy},
    players::{Player, PlayerId},
    ui::settings::Settings,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenRoom {
    pub way_in: WayIn,
    /// What is being played, or else what is next.
    pub level: LevelId,
    pub host: PlayerId,
    pub host_name: String,
    pub members: usize,
    pub rounds_played: u32,
    pub is_playing: bool,
}

/// The way in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WayIn {
    /// By this code.
    Party(String),
    /// By this code, to a rated race.
    QuickRace(String),
    /// By asking for a stranger on the same clock.
    QuickMatch(#[serde(with = "ClockOnWire")] TimeControl),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "TimeControl")]
struct ClockOnWire {
    minutes: u8,
    increment_seconds: u8,
}

impl OpenRoom {
    /// `None` unless the player's match waits for a stranger who is a person.
    pub fn of_match(current: &Match, player: &Player) -> Option<Self> {
        let Pace::Live(clock) = current.pace else { return None };
        let is_for_people = current.origin == Origin::QuickMatch(PlayedBy::Person);
        (is_for_people && current.seeks_stranger()).then(|| Self {
            way_in: WayIn::QuickMatch(clock),
            level: current.level.clone(),
            host: player.id,
            host_name: Self::name_of(player.name.as_str(), &player.settings),
            members: 1,
            rounds_played: 0,
            is_playing: false,
        })
    }

    /// A host who does not show that they are here is not named.
    pub fn name_of(name: &str, settings: &Settings) -> String {
        if settings.is_visible() { name.into() } else { "a player".into() }
    }

    pub fn code(&self) -> Option<&str> {
        match &self.way_in {
            WayIn::Party(code) | WayIn::QuickRace(code) => Some(code),
            WayIn::QuickMatch(_) => None,
        }
    }

    /// The command that leads there. `None` for a game that only a newer node has.
    pub fn command(&self) -> Option<String> {
        let level = catalogue::level(&self.level)?;
        Some(match &self.way_in {
            WayIn::Party(code) | WayIn::QuickRace(code) => format!("join {code}"),
            WayIn::QuickMatch(clock) => format!("{} {clock} --quick", level.cabinet.command),
        })
    }

    /// Whether its people want a rival for a rated game, now.
    pub fn seeks_rival(&self) -> bool {
        let is_party = matches!(self.way_in, WayIn::Party(_));
        !is_party && !self.is_playing && self.rounds_played == 0
    }

    /// Such as `Four in a Row, 3+2`.
    pub fn game(&self) -> String {
        let level = catalogue::level(&self.level);
        let name = level.map_or_else(|| self.level.to_string(), |level| level.full_name());
        match self.way_in {
            WayIn::QuickMatch(clock) => format!("{name}, {clock}"),
            _ => name,
        }
    }

    /// How far it has come, in a few words.
    pub fn stage(&self) -> String {
        match self.rounds_played {
            _ if self.is_playing => "under way".into(),
            0 => "waiting".into(),
            played => format!("round {} next", played.saturating_add(1)),
        }
    }
}
