//! Finding a leaderboard, and those that belong with it.

use std::sync::LazyLock;

use super::{
    cabinets::{self, CABINETS, cabinet_called, letters_of},
    dailies::{all_dailies, dailies_on, daily, today},
    levels::{LEVELS, level, levels_of, world_level},
};
use crate::cabinet::{Label, Leaderboard, LeaderboardId, Level, LevelId};

/// What `scores` shows when it is not told, and the level that examples name.
pub const MAIN_LEADERBOARD: &str = "expert";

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

/// That level, if this is its leaderboard.
pub fn world_ranked_on(board: &LeaderboardId) -> Option<&'static Level> {
    world_level().filter(|level| level.leaderboards.iter().any(|own| own.id == *board))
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
    let dailies = cabinets::cabinet(cabinet.command).and_then(|own| own.dailies());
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
