//! A race or a co-op board, from waiting to the podium.

mod actions;
mod board;
mod ceremony;
mod countdown;
mod notes;
mod podium;
mod screen;
mod seats;
mod standings;
#[cfg(test)]
mod tests;
mod waiting;

pub use screen::RoomScreen;
