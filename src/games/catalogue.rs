//! Every cabinet in the arcade.

use std::sync::LazyLock;

use jiff::{Timestamp, civil::Date, tz::Offset};

use crate::cabinet::{Cabinet, Leaderboard, Level, LevelId};

pub static CABINETS: &[&dyn Cabinet] = &[
    // In the order of the lobby.
    &super::minesweeper::Minesweeper,
    &super::snake::Snake,
    &super::twenty48::Twenty48,
];

/// What `scores` shows when it is not told.
pub const MAIN_LEADERBOARD: &str = "expert";

pub static LEVELS: LazyLock<Vec<Level>> =
    LazyLock::new(|| CABINETS.iter().flat_map(|cabinet| cabinet.levels()).collect());

pub static LEADERBOARDS: LazyLock<Vec<Leaderboard>> = LazyLock::new(|| {
    let mut leaderboards: Vec<Leaderboard> = Vec::new();
    for leaderboard in LEVELS.iter().flat_map(|level| &level.leaderboards) {
        if leaderboards.iter().all(|known| known.id != leaderboard.id) {
            leaderboards.push(leaderboard.clone());
        }
    }
    leaderboards
});

/// The level that a command asks for; `None` if it is no cabinet's command.
pub fn parse(words: &[&str]) -> Option<Result<Level, String>> {
    CABINETS.iter().find_map(|cabinet| cabinet.level(words))
}

pub fn level(id: &LevelId) -> Option<Level> {
    let fixed = LEVELS.iter().find(|level| level.id == *id).cloned();
    fixed.or_else(|| parse(&id.words())?.ok())
}

pub fn title(id: &LevelId) -> String {
    level(id).map_or_else(|| id.to_string(), |level| level.title)
}

pub fn leaderboard(name: &str) -> Option<Leaderboard> {
    let name = name.to_ascii_lowercase();
    let fixed = LEADERBOARDS.iter().find(|leaderboard| leaderboard.id.0 == name).cloned();
    let dated =
        || parse(&[&name])?.ok().filter(|level| level.id.day().is_some())?.leaderboards.pop();
    fixed.or_else(dated)
}

/// The leaderboards to browse.
pub fn listed_leaderboards() -> impl Iterator<Item = Leaderboard> {
    LEADERBOARDS
        .iter()
        .filter(|leaderboard| leaderboard.listed)
        .cloned()
        .chain(leaderboard("daily"))
}

/// The leaderboards that are reached by way of this one: a Survey's sizes, or the week before a daily.
pub fn related_leaderboards(to: &Leaderboard) -> impl Iterator<Item = Leaderboard> {
    let is_with =
        |level: &&Level| level.leaderboards.iter().any(|leaderboard| leaderboard.id == to.id);
    let family = LEVELS
        .iter()
        .find(is_with)
        .and_then(|level| level.leaderboards.last())
        .map(|leaderboard| &leaderboard.id);
    let siblings = LEVELS.iter().filter(move |level| {
        level.leaderboards.last().map(|leaderboard| &leaderboard.id) == family
    });
    let earlier =
        std::iter::successors(LevelId(to.id.0.clone()).day(), |day| day.yesterday().ok()).take(7);
    let days = earlier.filter_map(|day| leaderboard(&LevelId::daily(day).0));
    siblings
        .flat_map(|level| &level.leaderboards)
        .filter(|leaderboard| !leaderboard.listed)
        .cloned()
        .chain(days)
}

/// In UTC. The only use that games have for the calendar is to name today's daily.
pub fn today() -> Date {
    Offset::UTC.to_datetime(Timestamp::now()).date()
}
