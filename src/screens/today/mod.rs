//! Today: every cabinet's daily, one streak across them, friends' results and a card to share.

mod grid;
mod puzzles;
mod screen;
mod share;
mod streak;
#[cfg(test)]
mod tests;

pub use puzzles::{UNRANKED, status};
pub use screen::TodayScreen;
pub use share::{share, share_in_a_line};
