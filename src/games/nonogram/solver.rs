//! Solving one line at a time. What that finishes has one solution.
//!
//! A line is looked at again only after one of its cells has been decided, so the work is bounded
//! by the number of cells.

use std::collections::VecDeque;

use super::board::{Board, Clues, Line};

#[derive(Debug, PartialEq, Eq)]
pub enum Solved {
    Whole(Board),
    /// No line can advance. There may be any number of solutions.
    Partly(Board),
    /// There is no solution, since this line cannot meet its clue.
    Impossible(Line),
}

/// The clues must have passed their check.
pub fn solve(clues: &Clues) -> Solved {
    let mut board = clues.blank_board();
    let mut waiting: VecDeque<Line> = clues.lines().collect();
    while let Some(line) = waiting.pop_front() {
        let Some(fit) = clues.of(line).fit(board.strip(line)) else {
            return Solved::Impossible(line);
        };
        for crossing in board.learn(line, fit.strip).map(|along| line.across(along)) {
            if !waiting.contains(&crossing) {
                waiting.push_back(crossing);
            }
        }
    }
    if board.unknown_cells() == 0 { Solved::Whole(board) } else { Solved::Partly(board) }
}
