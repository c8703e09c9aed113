//! The games, and what the arcade needs to know about each.

mod blocks;
pub mod catalogue;
pub mod chess;
pub mod four;
pub mod minesweeper;
pub mod nonogram;
mod snake;
pub mod solitaire;
pub mod sudoku;
mod twenty48;
pub mod word;
