//! What a visitor sees: state, update and draw. Screens do no I/O; they ask for it with effects.

mod account;
mod art;
mod avatar;
mod banner;
mod bars;
mod chrome;
mod friends;
mod help;
mod leaderboard;
mod lobby;
mod map_dots;
mod naming;
mod news;
mod people;
mod play;
mod question;
mod requests;
mod screen;
mod showing;
mod sign;
mod stack;
mod stage;
#[cfg(test)]
mod tests;
mod today;
mod visitor;
mod world;

pub use bars::naming_question;
pub use friends::{Introduction, ShowcaseScreen};
pub use lobby::{School, open_cabinet};
pub use news::{Attraction, Departure, News};
pub use people::{MatchScreen, Opponents, RoomScreen, watch::WatchScreen};
pub use play::{GameScreen, ReplayScreen};
pub use question::Question;
pub use requests::{AccountEffect, FriendEffect, MatchEffect};
pub use screen::{Context, Effect, Screen};
pub use showing::Showing;
pub use stack::Stack;
pub use today::{TodayScreen, UNRANKED};
pub use visitor::{Venue, Visitor};
pub use world::WorldScreen;
