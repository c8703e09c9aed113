//! What a visit is playing, as the others see it.

use serde::{Deserialize, Serialize};

use crate::{
    cabinet::{Game, Level, LevelId},
    referee::Stake,
    ui::settings::Settings,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Activity {
    pub level: LevelId,
    pub percent: Option<u8>,
    pub is_watchable: bool,
    /// An older node does not say.
    #[serde(default)]
    pub stake: Stake,
}

impl Activity {
    pub fn new(level: &Level, game: Option<&dyn Game>, stake: Stake, settings: &Settings) -> Self {
        let has_log = level.world.is_none();
        Self {
            level: level.id.clone(),
            // In steps of five, so that most moves change nothing for the lobbies.
            percent: game.and_then(|game| game.progress()).map(|share| (share * 20.0) as u8 * 5),
            // A racer could watch a rival under a second SSH key, so nobody may watch a race.
            is_watchable: settings.may_be_watched() && !level.is_race() && has_log,
            stake,
        }
    }

    /// Whether it can be watched and is not over.
    pub(super) fn is_live(&self) -> bool {
        self.is_watchable && self.stake != Stake::Over
    }
}
