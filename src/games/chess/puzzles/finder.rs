//! Finds puzzles in the games that the bot plays against itself.

use std::fmt;

use cozy_chess::{Board, Move};
use rand::{Rng, RngExt};

use super::proof::{mate_distance, mating_moves};
use crate::{
    cabinet::Strength,
    games::chess::{
        bot::choose_move,
        engine::exchange_gain,
        line::{Line, Ply},
        moves::{after, is_in_check, material_lead, uci},
        typed::read_move,
    },
};

/// With a greater lead in pawns almost anything wins, and nobody would look for the mate.
const GREATEST_LEAD: i32 = 5;
const FEWEST_PIECES: u32 = 12;

/// A mate in two or three that has exactly one first move.
pub struct Find {
    /// The move that allowed it.
    pub blunder: Ply,
    pub mate_in: u8,
    pub key: Move,
}

impl Find {
    /// `None` unless the position after that move is a puzzle.
    pub fn after(blunder: &Ply) -> Option<Self> {
        let board = after(&blunder.before, blunder.step);
        let mate_in = mate_distance(&board, 3).filter(|&moves| moves > 1)?;
        let [key] = mating_moves(&board, mate_in)[..] else { return None };
        Some(Self { blunder: blunder.clone(), mate_in, key })
    }

    /// The reverse of `to_string`. It reads the position, and proves the mate again.
    pub fn read(line: &str) -> Option<Self> {
        let [_, step, fen] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else { return None };
        let before: Board = fen.parse().ok()?;
        let step = read_move(&before, step).ok()?;
        Self::after(&Ply { before, step })
    }

    pub fn board(&self) -> Board {
        after(&self.blunder.before, self.blunder.step)
    }

    /// Whether its first move gives material up, or gives no check.
    pub fn is_subtle(&self) -> bool {
        let board = self.board();
        exchange_gain(&board, self.key) < 0 || !is_in_check(&after(&board, self.key))
    }
}

/// As a line of the bank: the moves to mate, the move before, and the position before that.
impl fmt::Display for Find {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Ply { before, step } = &self.blunder;
        write!(f, "{} {} {before}", self.mate_in, uci(before, *step))
    }
}

fn is_open_fight(board: &Board) -> bool {
    board.occupied().len() >= FEWEST_PIECES
        && material_lead(board, board.side_to_move()) <= GREATEST_LEAD
        && !is_in_check(board)
}

/// Plays one game between middling strengths, as far as its first puzzle.
pub fn play_for_puzzle(rng: &mut dyn Rng) -> Option<Find> {
    let strengths = [(); 2].map(|()| Strength::ALL[rng.random_range(2..=3)]);
    let mut line = Line::default();
    while line.board().occupied().len() >= FEWEST_PIECES {
        let strength = strengths[line.board().side_to_move() as usize];
        line.play(choose_move(&line, strength, rng)?);
        if is_open_fight(line.board())
            && let Some(find) = Find::after(line.plies().last()?)
        {
            return Some(find);
        }
    }
    None
}
