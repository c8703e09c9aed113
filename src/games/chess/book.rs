//! The bot's openings: a few moves of each of the main lines, so that its games differ.

use std::{collections::HashMap, sync::LazyLock};

use cozy_chess::{Board, Move};

use super::typed::read_move;

pub const LINES: &str = include_str!("openings.txt");

/// By the position's hash. A move is there once for each line that has it, which is its weight.
static BOOK: LazyLock<HashMap<u64, Vec<Move>>> = LazyLock::new(|| {
    let mut book: HashMap<u64, Vec<Move>> = HashMap::new();
    for line in LINES.lines() {
        let mut board = Board::default();
        for text in line.split(' ') {
            let Ok(step) = read_move(&board, text) else { break };
            book.entry(board.hash()).or_default().push(step);
            board.play_unchecked(step);
        }
    }
    book
});

pub fn known_moves(board: &Board) -> &'static [Move] {
    BOOK.get(&board.hash()).map_or(&[], Vec::as_slice)
}
