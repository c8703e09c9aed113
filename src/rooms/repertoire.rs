//! The games that a room can play, and the words that name them.

use crate::{
    cabinet::{Cabinet, Level, LevelId},
    games::catalogue::{self, CABINETS},
};

/// Every race, co-op and match that has a fixed id, in the order of the lobby.
pub fn party_levels() -> impl Iterator<Item = &'static Level> {
    catalogue::LEVELS.iter().filter(|level| level.is_for_party())
}

pub fn party_level_by_id(id: &LevelId) -> Option<Level> {
    party_levels().find(|level| level.id == *id).cloned()
}

/// The level that `[GAME] [LEVEL]` names among the wanted ones. Without a game it is of the first
/// cabinet that has any.
pub fn room_level(is_wanted: fn(&Level) -> bool, words: &[&str]) -> Result<Level, String> {
    let offers = |cabinet: &&dyn Cabinet| catalogue::levels_of(cabinet.label()).any(is_wanted);
    let offering = CABINETS.iter().copied().filter(offers);
    let games: Vec<&str> = offering.map(|cabinet| cabinet.label().command).collect();
    let named = words.first().and_then(|word| catalogue::cabinet_called(word));
    let (cabinet, rest) = match named {
        Some(named) => (Some(named).filter(offers), &words[1..]),
        None => (CABINETS.iter().copied().find(offers), words),
    };
    let Some(cabinet) = cabinet else {
        return Err(format!("such a room is offered only for: {}", games.join(", ")));
    };
    let offered = catalogue::levels_of(cabinet.label()).filter(|level| is_wanted(level));
    match cabinet.room_level(offered.cloned().collect(), rest) {
        // The word may have been meant as a game.
        Err(why) if named.is_none() && games.len() > 1 => {
            Err(format!("{why}. The games for such a room are: {}", games.join(", ")))
        }
        level => level,
    }
}

/// The level that `[race|coop] [GAME] [LEVEL]` names. Without words it is the first of all.
pub fn party_level(words: &[&str]) -> Result<Level, String> {
    match words {
        [] => party_levels().next().cloned().ok_or("no game can be played together".into()),
        ["race", rest @ ..] => room_level(Level::is_race, rest),
        ["coop" | "co-op", rest @ ..] => room_level(Level::is_coop, rest),
        _ => room_level(Level::is_for_party, words),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_name_a_race_a_coop_or_a_match() {
        let id = |words: &[&str]| party_level(words).map(|level| level.id.0);
        assert_eq!(id(&[]).unwrap(), "race beginner");
        assert_eq!(id(&["expert"]).unwrap(), "race expert");
        assert_eq!(id(&["coop", "beginner"]).unwrap(), "coop beginner");
        assert_eq!(id(&["four"]).unwrap(), "four");
        assert!(id(&["coop", "four"]).unwrap_err().contains("only for: minesweeper"));
        assert!(id(&["four", "large"]).unwrap_err().contains("only one"));
        assert!(id(&["marbles"]).unwrap_err().contains("such a room are: minesweeper, "));
    }
}
