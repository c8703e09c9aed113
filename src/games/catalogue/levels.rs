//! Finding a level among those of all cabinets.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use super::{
    cabinets::CABINETS,
    dailies::{all_dailies, daily, today},
};
use crate::cabinet::{Label, Level, LevelId};

/// Every level that has a fixed id.
pub static LEVELS: LazyLock<Vec<Level>> =
    LazyLock::new(|| CABINETS.iter().flat_map(|cabinet| cabinet.levels()).collect());

static LEVELS_BY_ID: LazyLock<FxHashMap<&LevelId, &Level>> =
    LazyLock::new(|| LEVELS.iter().map(|level| (&level.id, level)).collect());

/// For a game in play. All games at a fixed level get the same copy.
pub fn shared(level: Level) -> Arc<Level> {
    static SHARED: LazyLock<FxHashMap<&LevelId, Arc<Level>>> =
        LazyLock::new(|| LEVELS.iter().map(|level| (&level.id, level.clone().into())).collect());
    SHARED.get(&level.id).cloned().unwrap_or_else(|| level.into())
}

pub fn is_time_trial(id: &LevelId) -> bool {
    level(id).is_some_and(|level| level.is_time_trial())
}

/// By its id, or by any name that its cabinet knows it by.
pub fn level_called(name: &str) -> Option<Level> {
    let id = LevelId(name.to_lowercase());
    level(&id).or_else(|| CABINETS.iter().find_map(|cabinet| cabinet.level_named(name)))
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

/// The level that is played on the shared world. The store has room for one.
pub fn world_level() -> Option<&'static Level> {
    static FOUND: LazyLock<Option<&Level>> =
        LazyLock::new(|| LEVELS.iter().find(|level| level.world.is_some()));
    *FOUND
}
