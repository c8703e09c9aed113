//! The stored forms of what is kept between players. The rules of `operations/records.rs` hold.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::{
    cabinet::{LevelId, Measure},
    friends::{Contest, Rivalry, Subject},
    games::catalogue,
    store::operations::records::{Record, plain_records},
};

plain_records! {
    RivalryV1 => RivalryV1, RivalryV1::from, RivalryV1::from;
    DareV1 => DareV1, DareV1::from, DareV1::from;
    Vec<NoteV1> => Vec<NoteV1>, Vec::from, Vec::from;
    Vec<SentV1> => Vec<SentV1>, Vec::from, Vec::from;
}

pub fn moment(millis: i64) -> Timestamp {
    Timestamp::from_millisecond(millis).unwrap_or_default()
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RivalryV1 {
    pub other: u64,
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
    pub last_met_ms: i64,
}

impl RivalryV1 {
    pub fn rivalry(&self) -> Rivalry {
        Rivalry { wins: self.wins, losses: self.losses, draws: self.draws }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum MeasureV1 {
    Time,
    Score,
}

impl From<Measure> for MeasureV1 {
    fn from(measure: Measure) -> Self {
        match measure {
            Measure::Time | Measure::Tries => Self::Time,
            Measure::Score | Measure::Rating => Self::Score,
        }
    }
}

impl MeasureV1 {
    /// Tries are stored as a time, which an older node can read and compare. The level tells which.
    pub fn at(self, level: &LevelId) -> Measure {
        let is_in_tries =
            || catalogue::level(level).is_some_and(|own| own.measure == Measure::Tries);
        match self {
            Self::Time if is_in_tries() => Measure::Tries,
            Self::Time => Measure::Time,
            Self::Score => Measure::Score,
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct DareV1 {
    pub id: u64,
    pub from: u64,
    pub to: u64,
    pub level: String,
    pub measure: MeasureV1,
    pub result: u32,
    /// The sender's game.
    pub game: u64,
    /// The log that holds the dare's own copy of that game's moves.
    pub run: u64,
    pub sent_at_ms: i64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ContestV1 {
    level: String,
    measure: MeasureV1,
    yours: u32,
    theirs: Option<u32>,
}

impl From<Contest> for ContestV1 {
    fn from(Contest { level, measure, yours, theirs }: Contest) -> Self {
        Self { level: level.0, measure: measure.into(), yours, theirs }
    }
}

impl From<ContestV1> for Contest {
    fn from(ContestV1 { level, measure, yours, theirs }: ContestV1) -> Self {
        let level = LevelId(level);
        Self { measure: measure.at(&level), level, yours, theirs }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum SubjectV1 {
    Invitation(String),
    Overtaken(ContestV1),
    RecordLost(ContestV1),
    DareAnswered(ContestV1),
}

impl From<Subject> for SubjectV1 {
    fn from(subject: Subject) -> Self {
        match subject {
            Subject::Invitation(code) => Self::Invitation(code),
            Subject::Overtaken(contest) => Self::Overtaken(contest.into()),
            Subject::RecordLost(contest) => Self::RecordLost(contest.into()),
            Subject::DareAnswered(contest) => Self::DareAnswered(contest.into()),
        }
    }
}

impl From<SubjectV1> for Subject {
    fn from(subject: SubjectV1) -> Self {
        match subject {
            SubjectV1::Invitation(code) => Self::Invitation(code),
            SubjectV1::Overtaken(contest) => Self::Overtaken(contest.into()),
            SubjectV1::RecordLost(contest) => Self::RecordLost(contest.into()),
            SubjectV1::DareAnswered(contest) => Self::DareAnswered(contest.into()),
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct NoteV1 {
    pub id: u64,
    pub from: u64,
    pub at_ms: i64,
    pub subject: SubjectV1,
}

/// An invitation, a challenge or a dare that a player has sent.
#[derive(Clone, Serialize, Deserialize)]
pub struct SentV1 {
    pub to: u64,
    pub at_ms: i64,
}
