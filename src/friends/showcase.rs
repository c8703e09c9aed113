//! A player's profile, as somebody else sees it.

use jiff::Timestamp;

use super::{circle::Contact, rivalry::Rivalry};
use crate::{
    leaderboards::{Medal, Month, RankedBest},
    players::{Award, Tally},
};

#[derive(Clone, Debug)]
pub struct Showcase {
    pub player: Contact,
    /// `None` if the player keeps them from this viewer.
    pub feats: Option<Feats>,
    /// From the viewer's side.
    pub rivalry: Rivalry,
    pub is_followed: bool,
    pub follows_viewer: bool,
    pub is_blocked: bool,
}

/// What a player has achieved.
#[derive(Clone, Debug)]
pub struct Feats {
    pub overall: Tally,
    pub daily_streak: usize,
    /// Bests and ratings, in the order of the leaderboards.
    pub standings: Vec<RankedBest>,
    pub awards: Vec<Award>,
    /// The latest first.
    pub medals: Vec<Medal>,
}

impl Feats {
    /// The best place of last month.
    pub fn worn_medal(&self) -> Option<u8> {
        let last_month = Month::of(Timestamp::now()).previous();
        self.medals.iter().filter(|medal| medal.month == last_month).map(|medal| medal.place).min()
    }
}
