//! Every cabinet in the arcade, and what they offer between them.

use std::{sync::LazyLock, time::Duration};

use jiff::{Timestamp, civil::Date, tz::Offset};
use rustc_hash::FxHashMap;

use crate::cabinet::{
    Badge, Cabinet, Dailies, Daily, Feat, Label, Leaderboard, LeaderboardId, Level, LevelId,
    tool::{Analyzer, Tools},
};

pub static CABINETS: &[&dyn Cabinet] = &[
    // In the order of the lobby.
    &super::minesweeper::Minesweeper,
    &super::snake::Snake,
    &super::twenty48::Twenty48,
    &super::four::FourInARow,
    &super::minesweeper::flags::Flags,
    &super::word::Word,
    &super::sudoku::Sudoku,
    &super::nonogram::Nonogram,
    &super::solitaire::FreeCell,
    &super::solitaire::Klondike,
    &super::blocks::Blocks,
    &super::chess::Chess,
    &super::minesweeper::endless::Endless,
];

/// What `scores` shows when it is not told, and the level that examples name.
pub const MAIN_LEADERBOARD: &str = "expert";

/// Every level that has a fixed id.
pub static LEVELS: LazyLock<Vec<Level>> =
    LazyLock::new(|| CABINETS.iter().flat_map(|cabinet| cabinet.levels()).collect());

static LEVELS_BY_ID: LazyLock<FxHashMap<&LevelId, &Level>> =
    LazyLock::new(|| LEVELS.iter().map(|level| (&level.id, level)).collect());

/// The leaderboards of those levels.
pub static LEADERBOARDS: LazyLock<Vec<Leaderboard>> = LazyLock::new(|| {
    let mut all: Vec<Leaderboard> = Vec::new();
    for leaderboard in LEVELS.iter().flat_map(|level| &level.leaderboards) {
        if all.iter().all(|known| known.id != leaderboard.id) {
            all.push(leaderboard.clone());
        }
    }
    all
});

/// The leaderboards of the specialities of those with these ids.
pub fn special_boards(of: &[LeaderboardId]) -> impl Iterator<Item = Leaderboard> {
    let boards = LEADERBOARDS.iter().filter(|board| of.contains(&board.id));
    boards.flat_map(Leaderboard::special_boards)
}

pub fn is_time_trial(id: &LevelId) -> bool {
    level(id).is_some_and(|level| level.is_time_trial())
}

/// By its id, or by any name that its cabinet knows it by.
pub fn level_called(name: &str) -> Option<Level> {
    let id = LevelId(name.to_lowercase());
    level(&id).or_else(|| CABINETS.iter().find_map(|cabinet| cabinet.level_named(name)))
}

/// By a name of its level's leaderboard, and then its speciality.
fn special_board(name: &str) -> Option<Leaderboard> {
    let mut splits = name.rmatch_indices([' ', '-']).take(2).map(|(at, _)| name.split_at(at));
    splits.find_map(|(level, ending)| {
        let ending = letters_of(ending).replace('/', "");
        let is_meant = |board: &Leaderboard| {
            board.speciality.is_some_and(|own| {
                own.word == ending || ending.len() >= 3 && own.word.starts_with(&ending)
            })
        };
        usual_leaderboard(level)?.special_boards().find(is_meant)
    })
}

pub fn cabinet(command: &str) -> Option<&'static dyn Cabinet> {
    CABINETS.iter().copied().find(|cabinet| cabinet.label().command == command)
}

/// By its command, its name or another name, however that is spaced or hyphenated.
pub fn cabinet_called(name: &str) -> Option<&'static dyn Cabinet> {
    let name = letters_of(name);
    CABINETS.iter().copied().find(|cabinet| {
        let label = cabinet.label();
        name == label.command
            || name == letters_of(label.name)
            || cabinet.other_names().contains(&&*name)
    })
}

/// A name without its case, spaces and hyphens.
pub fn letters_of(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_', '·'], "")
}

pub fn levels_of(cabinet: Label) -> impl Iterator<Item = &'static Level> {
    LEVELS.iter().filter(move |level| level.cabinet == cabinet)
}

/// In the order of its course.
pub fn lessons_of(cabinet: Label) -> impl Iterator<Item = &'static Level> {
    levels_of(cabinet).filter(|level| level.lesson.is_some())
}

pub fn is_lesson(id: &LevelId) -> bool {
    fixed_level(id).is_some_and(|level| level.lesson.is_some())
}

/// The level at which a cabinet's matches are played, if it has any.
pub fn level_for_two(cabinet: Label) -> Option<&'static Level> {
    levels_of(cabinet).find(|level| level.matches.is_some())
}

/// The levels that a cabinet offers to play alone, at any time.
pub fn solo_levels_of(cabinet: Label) -> impl Iterator<Item = &'static Level> {
    levels_of(cabinet).filter(|level| level.is_free_play())
}

/// Of each cabinet that has matches, in the order of the lobby.
pub fn levels_for_two() -> impl Iterator<Item = &'static Level> {
    CABINETS.iter().filter_map(|cabinet| level_for_two(cabinet.label()))
}

/// `None` for an id that this version does not have, and for a daily that is still to come.
pub fn level(id: &LevelId) -> Option<Level> {
    if let Some(fixed) = fixed_level(id) {
        return Some(fixed.clone());
    }
    if let Some(dared) = dared_level(id) {
        return Some(dared.for_dares());
    }
    match daily(id) {
        Some(daily) if daily.day > today() => None,
        Some(daily) => {
            all_dailies().find(|own| own.series == daily.series).map(|own| (own.level)(daily))
        }
        None => CABINETS.iter().find_map(|cabinet| cabinet.unlisted_level(id)),
    }
}

/// One of `LEVELS`.
pub fn fixed_level(id: &LevelId) -> Option<&'static Level> {
    LEVELS_BY_ID.get(id).copied()
}

pub fn title(id: &LevelId) -> String {
    match fixed_level(id) {
        Some(fixed) => fixed.title.clone(),
        None => level(id).map_or_else(|| id.to_string(), |level| level.title),
    }
}

/// The level of the runs that are answered at the level with this id, if that is one for dares.
pub fn dared_level(id: &LevelId) -> Option<&'static Level> {
    fixed_level(&id.dared()?).filter(|level| level.can_be_dared())
}

/// Of every cabinet, in the order of the lobby.
pub fn badges() -> impl Iterator<Item = &'static Badge> {
    CABINETS.iter().flat_map(|cabinet| cabinet.badges())
}

/// Among those of the feat's cabinet.
pub fn badges_earned(feat: &Feat) -> impl Iterator<Item = &'static Badge> {
    let own = cabinet(feat.level.cabinet.command).map_or(&[][..], |cabinet| cabinet.badges());
    own.iter().filter(|badge| (badge.is_earned)(feat))
}

/// The level that is played on the shared world. The store has room for one.
pub fn world_level() -> Option<&'static Level> {
    static FOUND: LazyLock<Option<&Level>> =
        LazyLock::new(|| LEVELS.iter().find(|level| level.world.is_some()));
    *FOUND
}

/// That level, if this is its leaderboard.
pub fn world_ranked_on(board: &LeaderboardId) -> Option<&'static Level> {
    world_level().filter(|level| level.leaderboards.iter().any(|own| own.id == *board))
}

/// Of each cabinet that has them, in the order of the lobby.
pub fn all_dailies() -> impl Iterator<Item = Dailies> {
    CABINETS.iter().filter_map(|cabinet| cabinet.dailies())
}

/// One day's daily of each cabinet that has them.
pub fn dailies_on(day: Date) -> impl Iterator<Item = Daily> {
    all_dailies().map(move |Dailies { series, .. }| Daily { series, day })
}

/// The daily that an id stands for, if it is one.
pub fn daily(id: &LevelId) -> Option<Daily> {
    all_dailies().find_map(|dailies| Daily::of(dailies.series, id))
}

/// By its id or by a name of its level. The name of a series of dailies means today's.
pub fn leaderboard(name: &str) -> Option<Leaderboard> {
    usual_leaderboard(name).or_else(|| special_board(name))
}

fn usual_leaderboard(name: &str) -> Option<Leaderboard> {
    let words: Vec<String> = name.split_whitespace().map(str::to_lowercase).collect();
    let id = LevelId(words.join("-"));
    if let Some(fixed) = LEADERBOARDS.iter().find(|leaderboard| leaderboard.id.0 == id.0) {
        return Some(fixed.clone());
    }
    let daily = dailies_on(today()).find(|daily| daily.series == id.0).or_else(|| daily(&id));
    let level = match (daily, cabinet_called(name)) {
        (Some(daily), _) => level(&daily.id()),
        (None, Some(cabinet)) => levels_of(cabinet.label()).next().cloned(),
        (None, None) => CABINETS
            .iter()
            .find_map(|cabinet| cabinet.level_named(name))
            .or_else(|| level(&LevelId(words.join(" ")))),
    };
    level?.leaderboards.into_iter().next()
}

/// The leaderboards to browse.
pub fn listed_leaderboards() -> impl Iterator<Item = Leaderboard> {
    let fixed = LEADERBOARDS.iter().filter(|leaderboard| leaderboard.listed).cloned();
    fixed.chain(all_dailies().filter_map(|dailies| leaderboard(dailies.series)))
}

/// Those of them that are a cabinet's, with today's daily.
pub fn leaderboards_of(cabinet: Label) -> impl Iterator<Item = Leaderboard> {
    let is_own = move |board: &&Leaderboard| levels_of(cabinet).any(|level| ranks_on(level, board));
    let fixed = LEADERBOARDS.iter().filter(|board| board.listed).filter(is_own).cloned();
    let dailies = self::cabinet(cabinet.command).and_then(|own| own.dailies());
    fixed.chain(dailies.and_then(|dailies| leaderboard(dailies.series)))
}

fn ranks_on(level: &Level, board: &Leaderboard) -> bool {
    let is_it = |own: &Leaderboard| match board.speciality {
        Some(_) => own.special_boards().any(|special| special.id == board.id),
        None => own.id == board.id,
    };
    level.leaderboards.iter().any(is_it)
}

pub fn cabinet_ranked_on(board: &Leaderboard) -> Option<Label> {
    let fixed = LEVELS.iter().find(|level| ranks_on(level, board));
    let of_its_own_level = || Some(level(&LevelId(board.id.0.clone()))?.cabinet);
    fixed.map(|level| level.cabinet).or_else(of_its_own_level)
}

/// The leaderboards that are reached by way of this one: the unlisted ones of the levels that rank
/// on it, its specialities, or the week before a daily.
pub fn related_leaderboards(to: &Leaderboard) -> Vec<Leaderboard> {
    if let Some(daily) = daily(&LevelId(to.id.0.clone())) {
        let week = std::iter::successors(Some(daily.day), |day| day.yesterday().ok()).take(7);
        return week.filter_map(|day| leaderboard(&daily.on(day).id().0)).collect();
    }
    speciality_group(to).unwrap_or_else(|| unlisted_beside(to))
}

/// A leaderboard and its specialities, if this is one of those.
fn speciality_group(member: &Leaderboard) -> Option<Vec<Leaderboard>> {
    let with_specialities = |board: &Leaderboard| -> Vec<Leaderboard> {
        std::iter::once(board.clone()).chain(board.special_boards()).collect()
    };
    let boards = LEADERBOARDS.iter().filter(|board| !board.specialities.is_empty());
    boards.map(with_specialities).find(|group| group.iter().any(|own| own.id == member.id))
}

/// The unlisted leaderboards of the levels that share their last one with this one's level.
fn unlisted_beside(board: &Leaderboard) -> Vec<Leaderboard> {
    let family = |level: &'static Level| level.leaderboards.last().map(|last| &last.id);
    let own = LEVELS.iter().find(|level| level.leaderboards.iter().any(|own| own.id == board.id));
    let siblings = LEVELS.iter().filter(|&level| family(level) == own.and_then(family));
    siblings.flat_map(|level| &level.leaderboards).filter(|own| !own.listed).cloned().collect()
}

pub fn tools() -> impl Iterator<Item = Tools> {
    CABINETS.iter().filter_map(|cabinet| cabinet.tools())
}

pub fn analyzer() -> Option<Analyzer> {
    CABINETS.iter().find_map(|cabinet| cabinet.analyzer())
}

/// In UTC.
pub fn today() -> Date {
    Offset::UTC.to_datetime(Timestamp::now()).date()
}

/// Until there are new dailies, in whole seconds and never none.
pub fn time_to_tomorrow() -> Duration {
    const DAY: i64 = 86_400;
    Duration::from_secs((DAY - Timestamp::now().as_second().rem_euclid(DAY)) as u64)
}
