//! Flags: Minesweeper for two, in which the mines are what is sought.

pub mod bot;
mod notation;
pub mod rules;
#[cfg(test)]
mod tests;
