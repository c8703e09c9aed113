//! Chess on screen. A match and a puzzle share the [`BoardView`].

mod board;
pub mod controls;
mod diagram;
mod hand;
mod layout;
mod letters;
mod match_view;
mod panel;
mod pixels;
#[cfg(test)]
mod tests;
mod typing;

pub use board::{BoardView, Stance};
pub use controls::{PIECES, TYPING};
pub use layout::{LEAST_SIZE, SIZE};
pub use match_view::MatchView;
