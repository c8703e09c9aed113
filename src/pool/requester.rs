//! Who asks for work.

use crate::{players::PlayerId, support::limits::Address};

/// Whom work or a room is charged to. Guests and keys are free, so the address counts as well.
#[derive(Clone, Copy)]
pub struct Requester {
    pub player: PlayerId,
    pub address: Address,
}
