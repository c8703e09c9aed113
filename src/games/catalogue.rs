//! Every cabinet in the arcade.

use std::sync::LazyLock;

use jiff::{Timestamp, civil::Date, tz::Offset};

use super::{Board, Cabinet, Level, LevelId};

pub static CABINETS: &[&dyn Cabinet] = &[
    // In the order of the lobby.
    &super::minesweeper::Minesweeper,
    &super::snake::Snake,
    &super::twenty48::Twenty48,
];

/// What `scores` shows when it is not told.
pub const MAIN_BOARD: &str = "expert";

pub static LEVELS: LazyLock<Vec<Level>> =
    LazyLock::new(|| CABINETS.iter().flat_map(|cabinet| cabinet.levels()).collect());

pub static BOARDS: LazyLock<Vec<Board>> = LazyLock::new(|| {
    let mut boards: Vec<Board> = Vec::new();
    for board in LEVELS.iter().flat_map(|level| &level.boards) {
        if boards.iter().all(|known| known.id != board.id) {
            boards.push(board.clone());
        }
    }
    boards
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

pub fn board(name: &str) -> Option<Board> {
    let name = name.to_ascii_lowercase();
    let fixed = BOARDS.iter().find(|board| board.id.0 == name).cloned();
    let dated = || parse(&[&name])?.ok().filter(|level| level.id.day().is_some())?.boards.pop();
    fixed.or_else(dated)
}

/// The leaderboards to browse.
pub fn listed_boards() -> impl Iterator<Item = Board> {
    BOARDS.iter().filter(|board| board.listed).cloned().chain(board("daily"))
}

/// The leaderboards that are reached by way of this one: a Survey's sizes, or the week before a daily.
pub fn related_boards(to: &Board) -> impl Iterator<Item = Board> {
    let is_with = |level: &&Level| level.boards.iter().any(|board| board.id == to.id);
    let family =
        LEVELS.iter().find(is_with).and_then(|level| level.boards.last()).map(|board| &board.id);
    let siblings =
        LEVELS.iter().filter(move |level| level.boards.last().map(|board| &board.id) == family);
    let earlier =
        std::iter::successors(LevelId(to.id.0.clone()).day(), |day| day.yesterday().ok()).take(7);
    let days = earlier.filter_map(|day| board(&LevelId::daily(day).0));
    siblings.flat_map(|level| &level.boards).filter(|board| !board.listed).cloned().chain(days)
}

/// In UTC. The only use that games have for the calendar is to name today's daily.
pub fn today() -> Date {
    Offset::UTC.to_datetime(Timestamp::now()).date()
}
