//! Which moves to try first. The sooner the best comes, the more of the rest is cut off.

use cozy_chess::{BitBoard, Board, Color as Side, Move, Piece, Square};

use super::score::MOST_PLIES;
use crate::games::chess::{
    moves::{captured, worth},
    reach::attacks,
};

const KNOWN_BEST: i32 = 4_000_000;
const SOUND_CAPTURE: i32 = 3_000_000;
const KILLER: i32 = 2_000_000;
const LOSING_CAPTURE: i32 = -1_000_000;
const MOST_HISTORY: i32 = 16_000;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub step: Move,
    /// Neither a capture nor a promotion to a queen.
    pub is_quiet: bool,
    promise: i32,
}

impl Candidate {
    pub fn loses_material(&self) -> bool {
        !self.is_quiet && self.promise < 0
    }

    pub fn is_killer(&self) -> bool {
        self.is_quiet && self.promise >= KILLER
    }
}

/// Gives the most promising first, and sorts no more than is taken.
pub struct Candidates(Vec<Candidate>);

impl Iterator for Candidates {
    type Item = Candidate;

    fn next(&mut self) -> Option<Candidate> {
        let (best, _) = self.0.iter().enumerate().max_by_key(|(_, own)| own.promise)?;
        Some(self.0.swap_remove(best))
    }
}

/// Remembers the quiet moves that have refuted others.
pub struct MoveOrder {
    /// The latest two at each ply.
    killers: [[Option<Move>; 2]; MOST_PLIES],
    /// By side and by the two squares.
    history: Vec<i32>,
}

fn history_index(side: Side, step: Move) -> usize {
    (side as usize * Square::NUM + step.from as usize) * Square::NUM + step.to as usize
}

impl MoveOrder {
    pub fn new() -> Self {
        let history = vec![0; Side::NUM * Square::NUM * Square::NUM];
        Self { killers: [[None; 2]; MOST_PLIES], history }
    }

    pub fn all_moves(&self, board: &Board, ply: usize, known_best: Option<Move>) -> Candidates {
        let mut candidates = Vec::with_capacity(48);
        board.generate_moves(|moves| {
            for step in moves {
                let mut candidate =
                    loud(board, step).unwrap_or_else(|| self.quiet(board, ply, step));
                if known_best == Some(step) {
                    candidate.promise = KNOWN_BEST;
                }
                candidates.push(candidate);
            }
            false
        });
        Candidates(candidates)
    }

    fn quiet(&self, board: &Board, ply: usize, step: Move) -> Candidate {
        let is_killer = self.killers[ply].contains(&Some(step));
        let history = self.history[history_index(board.side_to_move(), step)];
        Candidate { step, is_quiet: true, promise: if is_killer { KILLER } else { history } }
    }

    /// `failed` are the quiet moves that were tried before the one that refuted.
    pub fn learn(&mut self, side: Side, ply: usize, depth: i32, refuting: Move, failed: &[Move]) {
        let killers = &mut self.killers[ply];
        if killers[0] != Some(refuting) {
            *killers = [Some(refuting), killers[0]];
        }
        let weight = (32 * depth * depth).min(MOST_HISTORY / 8);
        self.add_history(side, refuting, weight);
        for &step in failed {
            self.add_history(side, step, -weight);
        }
    }

    /// The nearer a value is to its limit, the less it grows.
    fn add_history(&mut self, side: Side, step: Move, weight: i32) {
        let value = &mut self.history[history_index(side, step)];
        *value += weight - *value * weight.abs() / MOST_HISTORY;
    }
}

/// The captures and promotions that lose no material.
pub fn sound_captures(board: &Board) -> Candidates {
    let mut candidates = Vec::new();
    board.generate_moves(|mut moves| {
        if moves.piece != Piece::Pawn {
            moves.to &= board.colors(!board.side_to_move());
        }
        let all = moves.into_iter().filter_map(|step| loud(board, step));
        candidates.extend(all.filter(|candidate| !candidate.loses_material()));
        false
    });
    Candidates(candidates)
}

/// `None` for a quiet move, and for a promotion to less than a queen.
fn loud(board: &Board, step: Move) -> Option<Candidate> {
    let victim = captured(board, step);
    let gain = match step.promotion {
        None => worth(victim?),
        Some(Piece::Queen) => victim.map_or(0, worth) + worth(Piece::Queen),
        Some(_) => return None,
    };
    let risk = worth(board.piece_on(step.from)?);
    let is_sound = gain >= risk || exchange_gain(board, step) >= 0;
    let class = if is_sound { SOUND_CAPTURE } else { LOSING_CAPTURE };
    Some(Candidate { step, is_quiet: false, promise: class + 16 * gain - risk })
}

/// What a move wins in pawns, if both sides then take on its square for as long as that pays.
pub fn exchange_gain(board: &Board, step: Move) -> i32 {
    let Some(mover) = board.piece_on(step.from) else { return 0 };
    let occupied = board.occupied() - step.from.bitboard();
    let lost = best_recapture(board, step.to, !board.side_to_move(), occupied, mover);
    captured(board, step).map_or(0, worth) - lost
}

/// What `side` wins by taking the `victim` with its cheapest piece; 0 if it had better not.
fn best_recapture(board: &Board, at: Square, side: Side, occupied: BitBoard, victim: Piece) -> i32 {
    const MORE_THAN_ALL: i32 = 100;
    let attacker = |piece: Piece| {
        let own = board.colored_pieces(side, piece) & occupied;
        Some((piece, (attacks(piece, !side, at, occupied) & own).next_square()?))
    };
    let Some((piece, from)) = Piece::ALL.into_iter().find_map(attacker) else { return 0 };
    if victim == Piece::King {
        return MORE_THAN_ALL;
    }
    let lost = best_recapture(board, at, !side, occupied - from.bitboard(), piece);
    (worth(victim) - lost).max(0)
}
