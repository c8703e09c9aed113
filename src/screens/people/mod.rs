//! Playing with others, and watching them.

mod match_screen;
mod opponents;
mod room;
pub mod scoreboard;
mod together;
pub mod watch;
pub use match_screen::MatchScreen;
pub use opponents::Opponents;
pub use room::RoomScreen;
pub use together::Together;
