//! The badges that a player has earned.

use jiff::Timestamp;

use crate::{
    cabinet::{Badge, Feat},
    games::catalogue,
    referee::{Finished, GameId},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Award {
    /// See [`Badge::id`].
    pub badge: String,
    /// The first game that earned it.
    pub game: GameId,
    pub at: Timestamp,
}

impl Award {
    /// All that a game earns. `streak` is the wins in a row at its level, itself included.
    pub fn earned_by(game: &Finished, streak: u32) -> Vec<Self> {
        if game.marks.hinted || game.marks.practice || game.marks.machine {
            return Vec::new();
        }
        let Some(level) = catalogue::level(&game.level) else { return Vec::new() };
        let feat =
            Feat { level: &level, summary: &game.summary, was_paused: game.marks.paused, streak };
        catalogue::badges_earned(&feat)
            .map(|badge| Self { badge: badge.id.into(), game: game.id, at: game.ended_at })
            .collect()
    }

    /// `None` for one that only a newer version declares.
    pub fn known_badge(&self) -> Option<&'static Badge> {
        catalogue::badges().find(|badge| badge.id == self.badge)
    }
}

#[cfg(test)]
mod tests {
    use std::{
        collections::BTreeSet,
        time::{Duration, Instant},
    };

    use super::*;
    use crate::{cabinet::Measure, referee::Play};

    #[test]
    fn a_game_without_a_move_earns_nothing_at_any_level_whatever_the_rating() {
        for level in catalogue::LEVELS.iter() {
            let mut game =
                Play::new(level.clone()).finish(Instant::now() + Duration::from_secs(1), 0);
            if level.measure == Measure::Rating {
                game.summary.score = Some(1000);
            }
            assert_eq!(Award::earned_by(&game, 0), [], "{}", level.id);
        }
    }

    #[test]
    fn each_badge_has_an_id_of_its_own_that_begins_with_its_games_command() {
        let mut ids = BTreeSet::new();
        for cabinet in catalogue::CABINETS {
            for badge in cabinet.badges() {
                assert!(badge.id.starts_with(cabinet.label().command) && ids.insert(badge.id));
            }
        }
    }
}
