//! What passes between a visit and the world's host. Nodes of two versions exchange these, so their
//! names are fixed.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{
    cabinet::world::{Gains, Land, Plot, Point, Region, WorldMove},
    players::{Name, PlayerId},
    store::{PlayerKind, WorldNumber},
};

/// How a visit plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Medium {
    Screen,
    Words,
    Json,
}

impl Medium {
    pub fn kind(self) -> PlayerKind {
        if self == Self::Json { PlayerKind::Program } else { PlayerKind::Person }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WorldEntrant {
    pub player: PlayerId,
    pub medium: Medium,
    /// Those whom they follow.
    pub friends: Vec<PlayerId>,
    /// The players whom they have blocked, or are blocked by.
    pub barred: Vec<PlayerId>,
}

/// Where a visit looks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Viewpoint {
    /// Of the world that its places are meant in.
    pub world: WorldNumber,
    pub window: Region,
    pub cursor: Point,
    /// `None` for a player who does not want to be seen.
    pub name: Option<Name>,
}

impl Viewpoint {
    /// What is kept ready round a window, so that scrolling shows land at once.
    const MARGIN: u16 = 8;

    pub fn is_bounded(&self) -> bool {
        self.window.width.max(self.window.height) <= u8::MAX.into()
    }

    pub fn surroundings(window: Region) -> Region {
        window.widened(Self::MARGIN)
    }
}

/// Another player in the world.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Neighbour {
    /// Of their stay, since one player may have several.
    pub number: u64,
    pub player: PlayerId,
    pub name: Name,
    pub at: Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum WorldTrouble {
    /// Its owner is being looked for.
    Unreachable,
    StoreAway,
}

impl WorldTrouble {
    pub fn sentence(self) -> &'static str {
        match self {
            Self::Unreachable => "The world is out of reach for a moment.",
            Self::StoreAway => "The world cannot be saved just now, so it stands still.",
        }
    }
}

/// What a visit sees. Only the latest counts, so a slow viewer has nothing queued.
#[derive(Clone, Debug, Default)]
pub struct Sight {
    /// `None` until a host has been reached.
    pub world: Option<WorldNumber>,
    /// Changes each time that a host admits the stay. A new host may have lost the last moves.
    pub admission: u64,
    /// The window whose surroundings `land` has.
    pub window: Option<Region>,
    pub land: Land,
    /// Those in the window.
    pub neighbours: Vec<Neighbour>,
    pub trouble: Option<WorldTrouble>,
}

/// How a player stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorldScore {
    /// Of all time, as this visit's kind of player.
    pub gains: Gains,
    pub frozen_for: Duration,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum WorldRequest {
    /// Where the player left, or else an edge.
    Arrive,
    Play(WorldMove),
    /// The nearest place to this one where a move is certain.
    Edge(Point),
    /// Who else is here: friends first, and then the nearest to this place.
    People(Point),
    /// Is answered once all moves so far are on disk.
    Save,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum WorldAnswer {
    Arrived {
        world: WorldNumber,
        at: Point,
        score: WorldScore,
    },
    /// With what the move has left at its cell.
    Played {
        plot: Plot,
        gains: Gains,
        score: WorldScore,
    },
    Edge(Point),
    People(Vec<Neighbour>),
    Saved,
    /// With a sentence for the player.
    Refused(String),
}

impl WorldAnswer {
    pub fn out_of_reach() -> Self {
        Self::Refused(WorldTrouble::Unreachable.sentence().into())
    }
}
