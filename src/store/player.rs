//! Players and their statistics.

use std::{collections::BTreeMap, fmt};

use super::{CodeHash, Name};
use crate::{
    games::{LevelId, Measure, Outcome},
    play::{Finished, Save},
    ui::Settings,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(pub u64);

/// A public key's SHA-256 fingerprint, as `ssh-keygen -l` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct KeyPrint(pub String);

impl fmt::Display for KeyPrint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub id: PlayerId,
    pub name: Name,
    /// The name is the player's own choice.
    pub is_named: bool,
    pub keys: Vec<KeyPrint>,
    pub code: Option<CodeHash>,
    pub settings: Settings,
    /// The game that they were in when they left.
    pub at_game: Option<LevelId>,
}

impl Player {
    pub const MOST_KEYS: usize = 16;

    /// Somebody whom the store does not have yet.
    pub fn draft(key: Option<KeyPrint>, code: Option<CodeHash>) -> Self {
        Self {
            id: PlayerId(rand::random()),
            name: Name::generated(),
            is_named: false,
            keys: key.into_iter().collect(),
            code,
            settings: Settings::default(),
            at_game: None,
        }
    }
}

pub struct SignIn {
    pub player: Player,
    /// The key's present owner, who has games and so must be asked before it is linked.
    pub key_owner: Option<Player>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    pub overall: Tally,
    pub levels: BTreeMap<LevelId, Tally>,
    /// The latest first.
    pub saves: Vec<Save>,
}

impl Profile {
    pub fn has_played(&self) -> bool {
        self.overall.games > 0 || !self.saves.is_empty()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: u32,
    pub wins: u32,
    pub streak: u32,
    pub best_streak: u32,
    /// The best unbroken time or score. The overall tally has none.
    pub best: Option<u32>,
}

impl Tally {
    pub fn win_rate(self) -> f64 {
        f64::from(self.wins) / f64::from(self.games.max(1))
    }

    pub(super) fn add(&mut self, game: &Finished) {
        self.add_outcome(game.summary.outcome == Outcome::Won);
        let results = self.best.into_iter().chain(game.unbroken_result());
        self.best = results.min_by_key(|&result| game.measure.order(result));
    }

    /// A game that is played for score is rarely won, so it does not break the overall streak.
    pub(super) fn add_to_overall(&mut self, game: &Finished) {
        match (game.summary.outcome == Outcome::Won, game.measure) {
            (false, Measure::Score) => self.games = self.games.saturating_add(1),
            (won, _) => self.add_outcome(won),
        }
    }

    fn add_outcome(&mut self, won: bool) {
        self.games = self.games.saturating_add(1);
        self.wins = self.wins.saturating_add(won.into());
        self.streak = if won { self.streak.saturating_add(1) } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
    }
}
