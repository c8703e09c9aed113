//! Playing with others, and watching them.

pub mod acquaintances;
mod code_field;
mod match_screen;
pub mod open_rooms;
mod opponents;
mod overview;
mod room;
pub mod scoreboard;
mod search;
#[cfg(test)]
mod tests;
mod together;
pub mod watch;
mod ways;
pub use match_screen::MatchScreen;
pub use opponents::Opponents;
pub use overview::PeopleScreen;
pub use room::RoomScreen;
pub use together::Together;
