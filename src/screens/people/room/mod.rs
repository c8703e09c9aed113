//! A party: from waiting, through each round, to its podium.

mod actions;
mod after_round;
mod board;
mod ceremony;
mod cheers;
mod chooser;
mod countdown;
mod next_round;
mod notes;
mod pages;
mod playing;
mod podium;
mod screen;
mod seats;
mod sidelines;
mod standings;
mod tally;
#[cfg(test)]
mod tests;
mod waiting;

pub use screen::RoomScreen;
