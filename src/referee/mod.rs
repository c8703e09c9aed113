//! The referee, for any game: it keeps the clock and the log, and lets chance take its turns.

mod clock;
#[cfg(test)]
mod conformance;
mod demo;
mod ghost;
mod link;
mod live;
mod play;
mod record;
mod reel;
mod replay;
mod scoreboard;
mod splits;
mod stake;
mod stall_guard;
#[cfg(test)]
mod tests;

pub use clock::Clock;
pub use demo::demo;
pub use ghost::{Ghost, Headway};
pub use live::{Dispatch, Live, Replica};
pub use play::Play;
pub use record::{Finished, GameId, HistoryPlace, Marks, Save};
pub use reel::Reel;
pub use replay::{MOVES_AT_ONCE, Replay, ReplayLog};
pub use scoreboard::Scoreboard;
pub use splits::Splits;
pub use stake::Stake;
pub use stall_guard::{NextBeat, StallGuard};
