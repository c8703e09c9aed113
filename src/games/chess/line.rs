//! A run of moves with every position on the way, and the laws that end it.

use cozy_chess::{BitBoard, Board, Color as Side, File, Move, Piece};

use super::moves::{after, can_move, is_en_passant, is_in_check, legal_moves, side_name};

const QUIET_PLIES_TO_DRAW: u8 = 100;
const REPETITIONS_TO_DRAW: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Checkmate { winner: Side },
    Stalemate,
    InsufficientMaterial,
    Repetition,
    FiftyMoves,
}

impl Ending {
    pub fn sentence(self) -> String {
        match self {
            Self::Checkmate { winner } => format!("Checkmate by {}.", side_name(winner)),
            Self::Stalemate => "Stalemate.".into(),
            Self::InsufficientMaterial => "Neither side has the pieces to mate.".into(),
            Self::Repetition => "The same position came three times.".into(),
            Self::FiftyMoves => "Fifty moves without a capture or a pawn's move.".into(),
        }
    }
}

/// One side's move, with the position in which it was made.
#[derive(Clone, Debug)]
pub struct Ply {
    pub before: Board,
    pub step: Move,
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    plies: Vec<Ply>,
    board: Board,
    ending: Option<Ending>,
}

impl Line {
    pub fn starting_at(board: Board) -> Self {
        let mut line = Self { plies: Vec::new(), board, ending: None };
        line.ending = line.find_ending();
        line
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// The position after so many plies, or else the last.
    pub fn board_after(&self, plies: usize) -> &Board {
        self.plies.get(plies).map_or(&self.board, |ply| &ply.before)
    }

    /// The move must be legal.
    pub fn play(&mut self, step: Move) {
        let next = after(&self.board, step);
        let before = std::mem::replace(&mut self.board, next);
        self.plies.push(Ply { before, step });
        self.ending = self.find_ending();
    }

    /// Takes back all but the first plies.
    pub fn truncate(&mut self, plies: usize) {
        self.board = self.board_after(plies).clone();
        self.plies.truncate(plies);
        self.ending = self.find_ending();
    }

    /// The earlier positions that can still come again, the latest first.
    pub fn repeatable(&self) -> impl Iterator<Item = &Board> {
        let reversible = usize::from(self.board.halfmove_clock());
        self.plies.iter().rev().take(reversible).map(|ply| &ply.before)
    }

    fn find_ending(&self) -> Option<Ending> {
        let board = &self.board;
        let earlier = self.repeatable().filter(|earlier| is_same_position(earlier, board));
        if !can_move(board) && is_in_check(board) {
            Some(Ending::Checkmate { winner: !board.side_to_move() })
        } else if !can_move(board) {
            Some(Ending::Stalemate)
        } else if is_dead(board) {
            Some(Ending::InsufficientMaterial)
        } else if earlier.count() + 1 >= REPETITIONS_TO_DRAW {
            Some(Ending::Repetition)
        } else if board.halfmove_clock() >= QUIET_PLIES_TO_DRAW {
            Some(Ending::FiftyMoves)
        } else {
            None
        }
    }
}

/// The hash covers the pieces, the side to move and the rights to castle. `Board::same_position`
/// would take a bishop's or a queen's move to the passed square for a capture en passant.
fn is_same_position(one: &Board, other: &Board) -> bool {
    one.hash_without_ep() == other.hash_without_ep()
        && en_passant_right(one) == en_passant_right(other)
}

/// Only a capture that can be made counts.
fn en_passant_right(board: &Board) -> Option<File> {
    let can_take = || legal_moves(board).into_iter().any(|step| is_en_passant(board, step));
    board.en_passant().filter(|_| can_take())
}

pub fn is_dead(board: &Board) -> bool {
    !can_mate(board, Side::White) && !can_mate(board, Side::Black)
}

/// Whether the pieces on the board allow this side any mate, even with the other's help.
pub fn can_mate(board: &Board, side: Side) -> bool {
    let knights = board.pieces(Piece::Knight);
    let bishops = board.pieces(Piece::Bishop);
    let own = board.colors(side) - board.pieces(Piece::King);
    let theirs = board.colors(!side) - board.pieces(Piece::King);
    if own.is_empty() {
        false
    } else if own.len() == 1 && own.is_subset(knights) {
        // The king has to be hemmed in by a piece that cannot then take the knight.
        !theirs.is_subset(board.pieces(Piece::Queen))
    } else if own.is_subset(bishops) {
        let are_of_one_shade =
            bishops.is_subset(BitBoard::DARK_SQUARES) || bishops.is_subset(BitBoard::LIGHT_SQUARES);
        !are_of_one_shade || !theirs.is_disjoint(knights | board.pieces(Piece::Pawn))
    } else {
        true
    }
}
