//! Beat my run: the same board or seed, sent to somebody else.

use jiff::{SignedDuration, Timestamp};

use super::circle::Contact;
use crate::{
    cabinet::{LevelId, Measure},
    games::catalogue,
    referee::{Finished, GameId},
};

/// A run that waits for its one answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dare {
    /// Also the id of the game that answers it.
    pub id: GameId,
    pub from: Contact,
    pub to: Contact,
    /// The level that the sender played.
    pub level: LevelId,
    pub measure: Measure,
    /// The time or score to beat.
    pub result: u32,
    pub sent_at: Timestamp,
}

impl Dare {
    pub const LIFETIME: SignedDuration = SignedDuration::from_hours(7 * 24);
    /// The most moves of a run that can be sent, since each dare keeps a copy of them.
    pub const LONGEST_RUN: usize = 20_000;

    /// The result to beat, if the game can be sent as a dare: an unaided win or score at a ranked
    /// solo level.
    pub fn result_to_beat(game: &Finished) -> Option<u32> {
        let level = catalogue::LEVELS.iter().find(|level| level.id == game.level)?;
        game.achievement().filter(|_| level.can_be_dared())
    }

    /// What an answer counts as. A hint forfeits it.
    pub fn result_of_answer(answer: &Finished) -> Option<u32> {
        answer.measure.of(&answer.summary).filter(|_| !answer.marks.hinted)
    }

    /// Tells the sender that it has gone.
    pub fn confirmation(&self) -> String {
        format!("{} has a week to beat your {}.", self.to.name, self.target())
    }

    /// Such as "41.200 at Intermediate".
    pub fn target(&self) -> String {
        let level = catalogue::title(&self.level);
        format!("{} at {level}", self.measure.show(self.result))
    }
}
