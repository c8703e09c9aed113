//! What every visit has to hear of at once.

use std::time::Instant;

use crate::{
    limits::Address,
    store::{Ban, Name, PlayerId},
};

/// Of each kind of news only the latest is kept: it is made by hand, and read within moments.
#[derive(Default)]
pub struct Bulletin {
    pub bans: Vec<Ban>,
    /// With the moment until which it is shown.
    pub announcement: Option<(String, Instant)>,
    pub renamed: Option<(PlayerId, Name)>,
    pub deleted: Option<PlayerId>,
}

impl Bulletin {
    pub fn bans(&self, player: PlayerId, address: Address) -> bool {
        self.bans.iter().any(|ban| ban.covers(player, address.0))
    }
}
