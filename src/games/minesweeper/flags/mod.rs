//! Flags: Minesweeper for two, in which the mines are what is sought.

mod notation;
pub mod rules;
