//! A kind of game: its levels, leaderboards, settings and help.

use std::{fmt, sync::Arc};

use jiff::civil::Date;
use ratatui::layout::Rect;
use serde::{Deserialize, Serialize};

use super::{
    game::{Game, Summary},
    log::{Entry, Move},
};
use crate::ui::{
    Action, Canvas, Hint, Input, format,
    settings::{Choice, Settings},
};

pub trait Cabinet: Sync {
    fn name(&self) -> &'static str;

    /// Every level that has a fixed name, the one to show first at the front.
    fn levels(&self) -> Vec<Level>;

    /// The level that a command asks for; `None` if the command is not this cabinet's.
    /// A level's id, split at spaces, must be a command for it.
    fn level(&self, words: &[&str]) -> Option<Result<Level, String>> {
        let (name, rest) = words.split_first()?;
        let level = self.levels().into_iter().find(|level| level.id.0 == *name)?;
        Some(if rest.is_empty() { Ok(level) } else { Err(format!("{name} takes no options")) })
    }

    /// Commands, and what each opens.
    fn usage(&self) -> &'static [(&'static str, &'static str)];

    /// The help page. A line that starts with `#` is a heading, a tab makes two columns, and
    /// `{id}` stands for the key of that action.
    fn help(&self) -> &'static str;

    /// A way to choose among levels. Without one, the lobby opens the first level.
    fn picker(&self) -> Option<Box<dyn Picker>> {
        None
    }

    /// A game in mid-play, to show what a theme looks like.
    fn sample(&self) -> Option<Box<dyn Game>> {
        None
    }

    fn choices(&self) -> &'static [Choice] {
        &[]
    }

    /// The cabinet's own actions, whose keys a player can remap.
    fn actions(&self) -> &'static [Action] {
        &[]
    }

    /// The board of a level that is not played alone, the same for the same seed. May be slow.
    fn deal(&self, _level: &LevelId, _seed: [u8; 32]) -> Option<Opening> {
        None
    }

    /// A finished game as a file for other programs.
    fn export(&self, _level: &Level, _log: &[Entry], format: &str) -> Result<String, String> {
        Err(format!("{} has no {format} format", self.name()))
    }
}

pub trait Picker: Send {
    fn input(&mut self, input: &Input, settings: &mut Settings) -> Picked;

    /// `standing` says in a few words how the player has done at a level.
    fn draw(&mut self, canvas: &mut Canvas, area: Rect, standing: &dyn Fn(&Level) -> String);

    fn highlighted(&self, settings: &Settings) -> Option<Level>;

    /// A line about what is highlighted.
    fn note(&self, settings: &Settings) -> &'static str {
        self.highlighted(settings).map_or("", |level| level.blurb)
    }

    fn hints(&self) -> Vec<Hint>;
}

pub enum Picked {
    Nothing,
    Level(Level),
    Back,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LevelId(pub String);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct LeaderboardId(pub String);

impl LevelId {
    const DAILY: &str = "daily-";

    pub fn daily(day: Date) -> Self {
        Self(format!("{}{day}", Self::DAILY))
    }

    /// The day of a daily.
    pub fn day(&self) -> Option<Date> {
        self.0.strip_prefix(Self::DAILY)?.parse().ok().filter(|&day| Self::daily(day) == *self)
    }

    /// The command that opens this level.
    pub fn words(&self) -> Vec<&str> {
        self.0.split(' ').collect()
    }
}

impl fmt::Display for LevelId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl fmt::Display for LeaderboardId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Solo,
    /// One try, on everybody's board of the day, and the clock never stops.
    Daily(Date),
    /// The same board for each, side by side.
    Race,
    /// One board for all.
    Coop,
}

/// A board that several players get.
pub struct Opening {
    pub first: Move,
    /// The moves with which a bot goes on to win.
    pub solution: Vec<Move>,
}

#[derive(Clone)]
pub struct Level {
    pub id: LevelId,
    pub cabinet: &'static dyn Cabinet,
    pub mode: Mode,
    pub title: String,
    /// The level explained in a line.
    pub blurb: &'static str,
    pub measure: Measure,
    /// The leaderboards that it ranks on, its own first.
    pub leaderboards: Vec<Leaderboard>,
    pub start: Arc<dyn Fn() -> Box<dyn Game> + Send + Sync>,
}

impl Level {
    /// The only level of a cabinet, ranked by score.
    pub fn scored(
        cabinet: &'static dyn Cabinet,
        id: &str,
        blurb: &'static str,
        columns: &'static [Column],
        start: fn() -> Box<dyn Game>,
    ) -> Self {
        let title = cabinet.name().to_owned();
        let measure = Measure::Score;
        let board = Leaderboard {
            id: LeaderboardId(id.into()),
            title: title.clone(),
            measure,
            columns,
            listed: true,
            is_real_time: false,
        };
        let id = LevelId(id.into());
        let start = Arc::new(start);
        Self {
            id,
            cabinet,
            mode: Mode::Solo,
            title,
            blurb,
            measure,
            leaderboards: vec![board],
            start,
        }
    }

    pub fn in_real_time(mut self) -> Self {
        for board in &mut self.leaderboards {
            board.is_real_time = true;
        }
        self
    }

    /// Whether a pause helps: a timed board can be solved from a screenshot, and a game that moves
    /// by itself can be played a step at a time.
    pub fn marks_pauses(&self) -> bool {
        let is_real_time = self.leaderboards.iter().any(|board| board.is_real_time);
        self.mode == Mode::Solo && (self.measure == Measure::Time || is_real_time)
    }

    /// `Minesweeper · Expert`.
    pub fn path(&self) -> String {
        match self.cabinet.name() {
            name if name == self.title => self.title.clone(),
            name => format!("{name} · {}", self.title),
        }
    }
}

/// What makes one result better than another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The quickest win.
    Time,
    Score,
    /// A score that takes the place of the one before, for better or worse.
    Rating,
}

impl Measure {
    /// The result in this measure, if it has one: milliseconds, or the score.
    pub fn of(self, summary: &Summary) -> Option<u32> {
        match self {
            Self::Time => (summary.outcome == super::Outcome::Won)
                .then(|| summary.time.as_millis().try_into().unwrap_or(u32::MAX)),
            Self::Score | Self::Rating => summary.score,
        }
    }

    /// A number that sorts better results first.
    pub fn order(self, value: u32) -> u32 {
        match self {
            Self::Time => value,
            Self::Score | Self::Rating => u32::MAX - value,
        }
    }

    pub fn show(self, value: u32) -> String {
        match self {
            Self::Time => format::time(std::time::Duration::from_millis(value.into())),
            Self::Score | Self::Rating => format::count(value),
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
}

#[derive(Debug)]
pub struct Column {
    pub title: &'static str,
    pub show: fn(&LevelId, &Summary) -> String,
}

impl Column {
    pub const TIME: Self = Self { title: "time", show: |_, game| format::time(game.time) };
    pub const MOVES: Self = Self { title: "moves", show: |_, game| format::count(game.moves) };
    pub const SCORE: Self =
        Self { title: "score", show: |_, game| format::count(game.score.unwrap_or_default()) };
}
