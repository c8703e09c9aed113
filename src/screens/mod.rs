//! What a visitor sees: state, update and draw. Screens do no I/O; they ask for it with effects.

mod account;
mod context;
mod help;
mod leaderboard;
mod lobby;
mod naming;
mod people;
mod play;
mod question;
mod screen;
mod stack;
mod stage;
#[cfg(test)]
mod tests;

pub use context::{AccountEffect, Context, Departure, Effect, MatchEffect, News, Venue, Visitor};
pub use lobby::{daily::DailyScreen, open_cabinet};
pub use people::{MatchScreen, Opponents, RoomScreen, watch::WatchScreen};
pub use play::{GameScreen, ReplayScreen};
pub use question::Question;
pub use screen::{Screen, Showing};
pub use stack::Stack;
