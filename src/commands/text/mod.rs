//! Text play: any game without a beat, a line at a time, for screen readers, plain terminals and
//! programs. The `driver` does what all games have in common, over their notation. Each way of being
//! at a game is a `TextGame`: alone, in a match, in a room, watching, or in a replay.

mod driver;
mod ending;
mod game;
mod lag;
mod lines;
mod narrator;
mod notices;
mod party;
mod prompt;
mod replay;
mod room;
mod room_member;
mod room_news;
mod solo;
mod versus;
mod visit;
mod watch;
mod world;

pub use lag::LagMeter;
pub use lines::LineReader;
pub use prompt::run;
pub use visit::TextVisit;
