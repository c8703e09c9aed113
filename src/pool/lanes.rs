//! What all the pool's jobs share.

use std::time::Duration;

use tokio::runtime::Handle;

use super::{lane::Lane, places::Places, threads::Threads};
use crate::{
    config::Limit,
    players::PlayerId,
    support::{cores::cores, limits::Allowance},
};

/// For one turn. A job that gets none in this time is refused.
pub const LONGEST_WAIT: Duration = Duration::from_secs(5);

pub struct Lanes {
    pub quick: Lane,
    pub slow: LongLane,
    pub spare: LongLane,
    pub threads: Threads,
    /// Where jobs wait for their first turn.
    pub runtime: Handle,
    pub seconds: Allowance<PlayerId>,
}

/// A lane whose jobs keep their threads between their turns.
pub struct LongLane {
    pub turns: Lane,
    pub places: Places,
}

impl Lanes {
    pub fn new(seconds_per_minute: Limit) -> Self {
        let cores = cores();
        let long =
            || LongLane { turns: Lane::new(cores.div_ceil(2), 1), places: Places::default() };
        Self {
            quick: Lane::new(2 * cores, cores),
            slow: long(),
            spare: long(),
            threads: Threads::default(),
            runtime: Handle::current(),
            seconds: Allowance::new(seconds_per_minute),
        }
    }
}
