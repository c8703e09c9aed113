//! A puzzle's own rules.

use serde::{Serialize, de::DeserializeOwned};

use super::{
    advice::{Advice, Query},
    dice::Dice,
};
use crate::{
    cabinet::{Outcome, Refusal},
    sound::Cue,
};

/// The figure for how often a player went back.
pub const UNDOS: &str = "undos";
/// The figure, where a puzzle has it, for how many entries a player erased or wrote over.
pub const CORRECTIONS: &str = "corrections";

/// A position. Each act keeps a copy for undo, so what never changes belongs in an `Arc`.
pub trait Puzzle: Clone + Send + Sync + 'static {
    /// All that chance decides. It is stored, so it never changes.
    type Deal: Serialize + DeserializeOwned + Send + 'static;
    /// What a player does. It is stored, so later versions may only add variants at its end.
    type Act: Serialize + DeserializeOwned + Clone + Send + Sync + 'static;

    const HAS_UNDO: bool = true;
    /// Whether a legal act can put the goal out of reach, so that `Query::Winnable` is offered.
    const HAS_DEAD_ENDS: bool = false;
    /// See `Rules::concession`.
    const CONCESSION: Option<Self::Act> = None;

    /// Refuses a deal that a damaged store could give.
    fn dealt(deal: &Self::Deal) -> Result<Self, Refusal>;

    /// It is given a copy, which is dropped after a refusal.
    fn act(&mut self, act: &Self::Act) -> Result<Option<Cue>, Refusal>;

    /// `None` while it goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// From 0 to 1, by what the player can see.
    fn progress(&self) -> f64;

    /// The moves that have led here.
    fn moves(&self) -> u32;

    /// See `Conduct::effort`.
    fn effort(&self) -> u32 {
        self.moves()
    }

    /// Its own measures of a result, by their names in JSON.
    fn figures(&self) -> Vec<(&'static str, f64)> {
        Vec::new()
    }

    /// Runs on the pool. `last_plan` is that of the latest advice, for the next to keep to.
    fn advise(&self, query: Query, last_plan: &[Self::Act]) -> Advice<Self::Act>;

    /// See `Rules::disguised`.
    fn disguised(&self, _dice: &mut Dice) -> Self {
        self.clone()
    }
}
