//! The rules of a match, for any game of two seats. No I/O, and no clock of its own.
//!
//! A match lives in the store, and each act on it is one transaction. So it belongs to no node, and
//! nothing that a player has seen of it can be lost.

mod act;
mod expiry;
mod rematch;
mod results;
mod side;
mod state;
mod terms;
#[cfg(test)]
mod tests;
mod time;
mod verdict;
mod words;

pub use act::{Act, MOST_LAG};
pub use expiry::{expire, expire_before};
pub use rematch::agreed_rematch;
pub use results::{result_of, why_unrated};
pub use side::{Occupant, PlayedBy, Side};
pub use state::{Match, MatchPhase};
pub use terms::{MatchEntrance, Opponent, Origin, Pace, Proposal};
pub use time::MatchTime;
pub use verdict::{Cause, Verdict};
pub use words::{live, scoreboard, situation, standing, verdict_for_watchers};
