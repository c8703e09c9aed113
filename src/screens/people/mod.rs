//! Playing with others, and watching them.

mod room;
mod together;
pub mod watch;
pub use room::RoomScreen;
pub use together::Together;
