//! A player's own bests.

use crate::{
    cabinet::{Leaderboard, LevelId},
    players::Average,
    referee::{Finished, GameId},
};

/// At one timed level.
#[derive(Clone, Debug)]
pub struct PersonalRecords {
    pub level: LevelId,
    /// The quickest unbroken wins.
    pub top: Vec<Finished>,
    pub averages: [Average; 2],
    /// On the leaderboards of the level's specialities.
    pub specialities: Vec<RankedBest>,
}

/// A player's best or rating on one leaderboard.
#[derive(Clone, Debug)]
pub struct RankedBest {
    pub board: Leaderboard,
    pub result: u32,
    pub rank: u32,
    pub game: GameId,
}

impl RankedBest {
    /// `None` for what was done in the shared world.
    pub fn replay_id(&self) -> Option<GameId> {
        (self.game != GameId::NONE).then_some(self.game)
    }
}
