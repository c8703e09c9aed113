//! What waits for a player.

use std::cmp::Ordering;

use jiff::{SignedDuration, Timestamp};

use super::{
    circle::{Circle, Contact},
    dare::Dare,
};
use crate::{
    cabinet::{LevelId, Measure},
    games::catalogue,
};

/// Two players' results at one level, as the reader of a note has them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contest {
    pub level: LevelId,
    pub measure: Measure,
    pub yours: u32,
    /// `None` for a game that was lost or given up.
    pub theirs: Option<u32>,
}

impl Contest {
    /// `Greater` if the reader did better.
    pub fn verdict(&self) -> Ordering {
        let order = |result| self.measure.order(result);
        self.theirs.map_or(Ordering::Greater, |theirs| order(theirs).cmp(&order(self.yours)))
    }

    /// Such as "Expert: 88.100 to your 91.520".
    fn figures(&self) -> String {
        let level = catalogue::title(&self.level);
        let yours = self.measure.show(self.yours);
        match self.theirs {
            Some(theirs) => format!("{level}: {} to your {yours}", self.measure.show(theirs)),
            None => format!("{level}: your {yours} stands"),
        }
    }
}

/// What a note is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// To the room or match with this code.
    Invitation(String),
    /// Somebody whom the reader follows has beaten the reader's best.
    Overtaken(Contest),
    RecordLost(Contest),
    DareAnswered(Contest),
}

impl Subject {
    /// How long a note about it is kept.
    pub fn lifetime(&self) -> SignedDuration {
        match self {
            Self::Invitation(_) => SignedDuration::from_mins(30),
            _ => SignedDuration::from_hours(14 * 24),
        }
    }

    /// As JSON has it.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Invitation(_) => "invitation",
            Self::Overtaken(_) => "overtaken",
            Self::RecordLost(_) => "record_lost",
            Self::DareAnswered(_) => "dare_answered",
        }
    }

    pub fn contest(&self) -> Option<&Contest> {
        match self {
            Self::Invitation(_) => None,
            Self::Overtaken(contest) | Self::RecordLost(contest) | Self::DareAnswered(contest) => {
                Some(contest)
            }
        }
    }
}

/// News of something that another player did. The arcade writes the text, never that player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub id: u64,
    pub from: Contact,
    pub at: Timestamp,
    pub subject: Subject,
}

impl Note {
    pub fn sentence(&self) -> String {
        let name = &self.from.name;
        match &self.subject {
            Subject::Invitation(code) => format!("{name} invites you to play, with code {code}."),
            Subject::Overtaken(contest) => format!("{name} passed you at {}.", contest.figures()),
            Subject::RecordLost(contest) => {
                format!("{name} took your record at {}.", contest.figures())
            }
            Subject::DareAnswered(contest) => {
                let deed = match contest.verdict() {
                    Ordering::Less => "beat your run",
                    Ordering::Equal => "matched your run",
                    Ordering::Greater => "tried your run",
                };
                format!("{name} {deed} at {}.", contest.figures())
            }
        }
    }
}

/// All that a visit keeps at hand about its player's friends.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mailbox {
    pub circle: Circle,
    /// The latest first.
    pub notes: Vec<Note>,
    /// Those that the player has yet to answer, the oldest first.
    pub dares: Vec<Dare>,
    /// Those that the player has sent, and that are not answered yet.
    pub sent_dares: Vec<Dare>,
}
