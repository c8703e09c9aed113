//! What every part of a text visit needs.

use std::sync::Arc;

use super::lag::LagMeter;
use crate::{
    matches::PlayedBy, players::Player, pool::Requester, server::Arcade, support::limits::Address,
};

#[derive(Clone)]
pub struct TextVisit {
    pub arcade: Arc<Arcade>,
    pub player: Player,
    pub address: Address,
    /// A program is answered in JSON, and its games are marked.
    pub played_by: PlayedBy,
    pub lag: LagMeter,
}

impl TextVisit {
    pub fn requester(&self) -> Requester {
        Requester { player: self.player.id, address: self.address }
    }

    /// The first answer of a game.
    pub fn opening(&self, warning: Option<&str>) -> String {
        let mut sentences = Vec::from_iter(warning);
        if !self.is_program() {
            sentences.push("Type help for what you can type.");
        }
        sentences.join(" ")
    }

    pub fn is_program(&self) -> bool {
        self.played_by == PlayedBy::Program
    }
}
