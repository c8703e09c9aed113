//! A player's own bests at one timed level.

use super::showcase::RankedBest;
use crate::{cabinet::LevelId, players::Average, referee::Finished};

#[derive(Clone, Debug)]
pub struct PersonalRecords {
    pub level: LevelId,
    /// The quickest unbroken wins.
    pub top: Vec<Finished>,
    pub averages: [Average; 2],
    /// On the leaderboards of the level's specialities.
    pub specialities: Vec<RankedBest>,
}
