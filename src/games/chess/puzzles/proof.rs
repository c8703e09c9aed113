//! Forced mates, proved by trying every move and every answer.

use cozy_chess::{Board, Move};

use crate::{
    games::chess::moves::{after, is_checkmate, is_in_check, legal_moves},
    support::interrupt,
};

/// Whether the side to move mates within so many moves, whatever the other does.
fn mates_within(board: &Board, moves: u8) -> bool {
    moves > 0 && legal_moves(board).into_iter().any(|step| forces_mate(board, step, moves))
}

/// The same, beginning with this move.
fn forces_mate(board: &Board, step: Move, moves: u8) -> bool {
    let next = after(board, step);
    if moves == 1 {
        return is_checkmate(&next);
    }
    if moves > 2 && interrupt::should_stop() {
        return false;
    }
    let answers = legal_moves(&next);
    if answers.is_empty() {
        return is_in_check(&next);
    }
    answers.into_iter().all(|answer| mates_within(&after(&next, answer), moves - 1))
}

/// All the moves that force mate within so many.
pub fn mating_moves(board: &Board, moves: u8) -> Vec<Move> {
    legal_moves(board).into_iter().filter(|&step| forces_mate(board, step, moves)).collect()
}

/// The fewest moves in which the side to move mates, if that is `most` or fewer.
pub fn mate_distance(board: &Board, most: u8) -> Option<u8> {
    (1..=most).find(|&moves| mates_within(board, moves))
}

/// Every way to mate within so many moves against the best defence, each with the defender's answers.
pub fn mating_lines(board: &Board, moves: u8) -> Vec<Vec<Move>> {
    let mut lines = Vec::new();
    for step in mating_moves(board, moves) {
        let next = after(board, step);
        let Some(answer) = best_defence(&next, moves - 1) else {
            lines.push(vec![step]);
            continue;
        };
        for rest in mating_lines(&after(&next, answer), moves - 1) {
            lines.push([vec![step, answer], rest].concat());
        }
    }
    lines
}

/// The answer that holds out longest, and of those the one that leaves the fewest ways to win.
fn best_defence(board: &Board, moves_left: u8) -> Option<Move> {
    let resistance = |&answer: &Move| {
        let next = after(board, answer);
        let ways = mating_moves(&next, moves_left).len();
        // The squares break a tie, so that the order in which moves are generated does not.
        (mate_distance(&next, moves_left), usize::MAX - ways, answer.to_string())
    };
    legal_moves(board).into_iter().max_by_key(resistance)
}
