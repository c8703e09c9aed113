//! What a leaderboard measures and shows.

use super::{
    ids::{LeaderboardId, LevelId},
    outcome::{Outcome, Summary},
    tries::Tries,
};
use crate::ui::format;

/// What makes one result better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The quickest win.
    Time,
    Score,
    /// A score that takes the place of the one before, for better or worse.
    Rating,
    /// The win with the fewest tries, and of those the quickest. A result is a `Tries`.
    Tries,
}

impl Measure {
    /// Whether only a win counts, and a quicker one is better.
    pub fn is_timed(self) -> bool {
        matches!(self, Self::Time | Self::Tries)
    }

    /// The result in this measure, if it has one: milliseconds, the score, or packed tries.
    pub fn of(self, summary: &Summary) -> Option<u32> {
        match self {
            Self::Time => (summary.outcome == Outcome::Won)
                .then(|| summary.time.as_millis().try_into().unwrap_or(u32::MAX)),
            Self::Score | Self::Rating => summary.score,
            Self::Tries => Tries::of(summary).map(Tries::packed),
        }
    }

    /// False for a score of 0, which counts as neither a best nor a record.
    pub fn is_achievement(self, value: u32) -> bool {
        self != Self::Score || value > 0
    }

    /// A number that sorts better results first.
    pub fn order(self, value: u32) -> u32 {
        match self {
            Self::Time | Self::Tries => value,
            Self::Score | Self::Rating => u32::MAX - value,
        }
    }

    pub fn show(self, value: u32) -> String {
        match self {
            Self::Time => format::time(std::time::Duration::from_millis(value.into())),
            Self::Score | Self::Rating => format::count(value),
            Self::Tries => Tries::unpacked(value).to_string(),
        }
    }

    /// For a banner.
    pub fn show_briefly(self, value: u32) -> String {
        match self {
            Self::Time => format::short_time(std::time::Duration::from_millis(value.into())),
            Self::Score | Self::Rating => value.to_string(),
            Self::Tries => format!("in {}", Tries::unpacked(value).count),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Leaderboard {
    pub id: LeaderboardId,
    pub title: String,
    pub measure: Measure,
    /// What follows rank and name.
    pub columns: &'static [Column],
    /// Shown when browsing the leaderboards; the rest are reached through their level.
    pub listed: bool,
    /// Its game moves by itself, so that pausing would be slow motion.
    pub is_real_time: bool,
    /// Its game gives `Conduct::effort`, so that a score can be made too fast for a person.
    pub judges_pace: bool,
    /// The other ways in which its wins are ranked, each on a leaderboard of its own.
    pub specialities: &'static [Speciality],
    /// `Some` if this leaderboard is itself a speciality of another.
    pub speciality: Option<&'static Speciality>,
}

/// A ranking of a level's unpaused wins by a figure, or of those with a certain style.
#[derive(Debug)]
pub struct Speciality {
    /// The end of its leaderboard's id, which is stored.
    pub word: &'static str,
    pub title: &'static str,
    pub measure: Measure,
    /// The figure of a summary that it goes by.
    pub figure: &'static str,
    /// A win's result, from that figure and its time in milliseconds. `None` if it does not count.
    pub result: fn(f64, u32) -> Option<u32>,
    pub show: fn(u32) -> String,
    /// The column with the result comes first.
    pub columns: &'static [Column],
}

impl Speciality {
    pub fn result_of(&self, summary: &Summary) -> Option<u32> {
        (self.result)(*summary.figures.get(self.figure)?, Measure::Time.of(summary)?)
    }
}

#[derive(Debug)]
pub struct Column {
    pub title: &'static str,
    pub show: fn(&LevelId, &Summary) -> String,
}

impl Column {
    pub const TIME: Self = Self { title: "time", show: |_, game| format::time(game.time) };
    pub const TRIES: Self =
        Self { title: Tries::FIGURE, show: |_, game| game.figure(Tries::FIGURE).to_string() };
    pub const MOVES: Self = Self { title: "moves", show: |_, game| format::count(game.moves) };
    pub const SCORE: Self =
        Self { title: "score", show: |_, game| format::count(game.score.unwrap_or_default()) };
}

impl Leaderboard {
    /// A listed one, for a game that waits for its player.
    pub fn new(id: &str, title: &str, measure: Measure, columns: &'static [Column]) -> Self {
        let id = LeaderboardId(id.into());
        Self {
            id,
            title: title.into(),
            measure,
            columns,
            listed: true,
            is_real_time: false,
            judges_pace: false,
            specialities: &[],
            speciality: None,
        }
    }

    /// One for each of its specialities.
    pub fn special_boards(&self) -> impl Iterator<Item = Self> {
        self.specialities.iter().map(|speciality| {
            let id = format!("{}-{}", self.id, speciality.word);
            let title = format!("{} · {}", self.title, speciality.title);
            let board = Self::new(&id, &title, speciality.measure, speciality.columns);
            Self { listed: false, speciality: Some(speciality), ..board }
        })
    }

    pub fn result_of(&self, summary: &Summary) -> Option<u32> {
        match self.speciality {
            Some(speciality) => speciality.result_of(summary),
            None => self.measure.of(summary),
        }
    }

    pub fn show(&self, result: u32) -> String {
        match self.speciality {
            Some(speciality) => (speciality.show)(result),
            None => self.measure.show(result),
        }
    }

    /// Whether the column is the one with the result.
    pub fn ranks_by(&self, column: &Column) -> bool {
        column.title
            == match (self.speciality, self.measure) {
                (Some(_), _) => self.columns.first().map_or("", |first| first.title),
                (None, Measure::Time) => "time",
                (None, Measure::Score) => "score",
                (None, Measure::Rating) => "rating",
                (None, Measure::Tries) => Tries::FIGURE,
            }
    }

    /// A leaderboard of ratings.
    pub fn rated(id: &str, title: &str) -> Self {
        const COLUMNS: &[Column] = &[Column { title: "rating", ..Column::SCORE }];
        Self::new(id, title, Measure::Rating, COLUMNS)
    }
}
