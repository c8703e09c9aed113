//! An account.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{code::CodeHash, name::Name};
use crate::{cabinet::LevelId, ui::settings::Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u64);

impl PlayerId {
    /// The player's permanent colour, among those of `Theme::player`. The reds are kept for
    /// mistakes.
    pub fn colour(self) -> u8 {
        const COLOURS: [u8; 6] = [0, 1, 2, 4, 5, 7];
        COLOURS[(self.0 % COLOURS.len() as u64) as usize]
    }
}

/// A public key's SHA-256 fingerprint, as `ssh-keygen -l` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct KeyPrint(pub String);

impl fmt::Display for KeyPrint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

/// What came of presenting a sign-in code.
pub struct SignIn {
    pub player: Player,
    /// The key's present owner, who has games and so must be asked before it is linked.
    pub key_owner: Option<Player>,
}
