//! Whom a player follows and blocks.

use crate::players::{Name, Player, PlayerId};

/// Another player, under the name that they have now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contact {
    pub id: PlayerId,
    pub name: Name,
}

impl From<&Player> for Contact {
    fn from(player: &Player) -> Self {
        Self { id: player.id, name: player.name.clone() }
    }
}

/// Following or blocking a player, or undoing either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CircleChange {
    Follow,
    Unfollow,
    Block,
    Unblock,
}

impl CircleChange {
    /// Tells the player that it is done.
    pub fn confirmation(self, other: &Name) -> String {
        match self {
            Self::Follow => format!("You follow {other}."),
            Self::Unfollow => format!("You do not follow {other} now."),
            Self::Block => format!("You have blocked {other}. Nothing of theirs will reach you."),
            Self::Unblock => format!("You do not block {other} now."),
        }
    }
}

/// The lists are in the order of their names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Circle {
    pub following: Vec<Contact>,
    pub blocked: Vec<Contact>,
    /// Never shown, so that nobody learns of a block.
    pub blocked_by: Vec<PlayerId>,
}

impl Circle {
    pub const MOST_FOLLOWED: usize = 100;
    pub const MOST_BLOCKED: usize = 200;

    /// Those whom the player has blocked, and those who have blocked the player.
    pub fn barred(&self) -> impl Iterator<Item = PlayerId> {
        let blocked = self.blocked.iter().map(|contact| contact.id);
        blocked.chain(self.blocked_by.iter().copied())
    }

    pub fn is_barred(&self, other: PlayerId) -> bool {
        self.barred().any(|player| player == other)
    }
}
