//! Leaderboards: which games count where.

use jiff::Timestamp;

use super::medal::{Medal, Month};
use crate::{
    cabinet::{Leaderboard, LeaderboardId, Measure},
    games::catalogue,
    players::{Name, PlayerId},
    referee::Finished,
};

/// In UTC; a week starts on Monday.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Period {
    #[default]
    All = 0,
    Week = 1,
    Today = 2,
    Month = 3,
}

impl Period {
    pub const ALL: [Self; 4] = [Self::All, Self::Month, Self::Week, Self::Today];

    pub fn title(self) -> &'static str {
        ["all time", "this week", "today", "this month"][self as usize]
    }

    /// As it is typed.
    pub fn word(self) -> &'static str {
        ["all", "week", "today", "month"][self as usize]
    }

    pub fn named(word: &str) -> Result<Self, &'static str> {
        let found = Self::ALL.into_iter().find(|period| period.word().eq_ignore_ascii_case(word));
        found.ok_or("the periods are all, month, week, today")
    }

    /// Which one of its kind a moment lies in.
    pub fn number(self, moment: Timestamp) -> u32 {
        const THURSDAY: u32 = 3;
        let day = (moment.as_second().max(0) / 86_400) as u32;
        [0, (day + THURSDAY) / 7, day, Month::of(moment).0][self as usize]
    }
}

/// Which games a leaderboard is showing, by how they were played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Category {
    /// Never paused: the only source of records. Where a pause is no help, the only view.
    #[default]
    Unbroken = 0,
    All = 1,
    /// Played by a program, or faster than a person could.
    Machine = 2,
}

impl Category {
    /// The views that a leaderboard has.
    pub fn of(board: &Leaderboard) -> &'static [Self] {
        match board.measure {
            _ if board.speciality.is_some() => &[Self::Unbroken, Self::Machine],
            Measure::Time | Measure::Tries => &[Self::Unbroken, Self::All, Self::Machine],
            Measure::Score if board.judges_pace => &[Self::Unbroken, Self::All, Self::Machine],
            Measure::Score if board.is_real_time => &[Self::Unbroken, Self::All],
            Measure::Score => &[Self::Unbroken, Self::Machine],
            Measure::Rating => &[Self::Unbroken],
        }
    }

    pub fn title(self) -> &'static str {
        ["unbroken games", "all games", "machines"][self as usize]
    }

    /// As it is typed.
    pub fn word(self) -> &'static str {
        ["unbroken", "all", "machine"][self as usize]
    }

    pub fn named(word: &str) -> Result<Self, &'static str> {
        let all = [Self::Unbroken, Self::All, Self::Machine];
        let found = all.into_iter().find(|category| category.word().eq_ignore_ascii_case(word));
        found.ok_or("the views are unbroken, all, machine")
    }

    /// The views that list a result, the strictest first.
    pub fn listing(game: &Finished) -> &'static [Self] {
        let is_real_time = |id: &LeaderboardId| {
            catalogue::LEADERBOARDS.iter().any(|board| board.is_real_time && board.id == *id)
        };
        match game.measure {
            _ if game.result().is_none() => &[],
            Measure::Rating => &[Self::Unbroken],
            _ if game.marks.machine => &[Self::Machine],
            _ if game.marks.paused => &[Self::All],
            Measure::Score if !game.leaderboards.iter().any(is_real_time) => &[Self::Unbroken],
            Measure::Time | Measure::Tries | Measure::Score => &[Self::Unbroken, Self::All],
        }
    }
}

/// Whose results a ladder lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scope {
    #[default]
    Everybody,
    /// The viewer and those whom they follow, ranked among themselves.
    Friends,
}

impl Scope {
    pub fn title(self) -> &'static str {
        match self {
            Self::Everybody => "everybody",
            Self::Friends => "friends",
        }
    }
}

/// One ordered list of players' bests.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ladder {
    pub board: LeaderboardId,
    pub period: Period,
    pub view: Category,
    pub scope: Scope,
}

impl Ladder {
    pub fn new(board: &Leaderboard, period: Period, view: Category) -> Self {
        let view = if Category::of(board).contains(&view) { view } else { Category::Unbroken };
        Self { board: board.id.clone(), period, view, scope: Scope::Everybody }
    }

    /// The all-time ranking of unbroken games.
    pub fn records(board: &Leaderboard) -> Self {
        Self::new(board, Period::All, Category::Unbroken)
    }
}

/// One player's best game on a ladder.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// `None` for a newcomer on a daily, who is listed after those who rank.
    pub rank: Option<u32>,
    pub player: PlayerId,
    pub name: Name,
    /// The player's best place of last month.
    pub medal: Option<u8>,
    pub game: Finished,
}

impl Row {
    pub fn rank_text(&self) -> String {
        self.rank.map_or("new".into(), |rank| rank.to_string())
    }

    /// With the player's medal.
    pub fn shown_name(&self) -> String {
        Medal::beside(&self.name, self.medal)
    }

    /// Rank, name and the board's columns, as text. The name is given, since a script must get it
    /// without a medal.
    pub fn cells(&self, name: String, board: &Leaderboard) -> Vec<String> {
        let columns =
            board.columns.iter().map(|column| (column.show)(&self.game.level, &self.game.summary));
        [self.rank_text(), name].into_iter().chain(columns).collect()
    }
}

/// The top of a ladder, as one viewer sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    pub ladder: Ladder,
    pub rows: Vec<Row>,
    /// The viewer's, whether or not it is among the rows.
    pub own: Option<Row>,
}

impl Page {
    /// The viewer's row, unless it is among the first `shown`.
    pub fn own_below(&self, shown: usize) -> Option<&Row> {
        let is_shown = |own: &Row| self.rows.iter().take(shown).any(|row| row.player == own.player);
        self.own.as_ref().filter(|own| !is_shown(own))
    }
}

/// Where a result left its player on the level's all-time leaderboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placing {
    pub view: Category,
    pub rank: u32,
    /// The result is the player's best.
    pub is_best: bool,
    /// The player's best and rank before.
    pub before: Option<(u32, u32)>,
}
