//! What `cozy-chess` leaves out of a move: its stored form, its names, and what it takes.
//!
//! That library writes castling as the king taking its own rook, and so does the stored form.

use cozy_chess::{Board, Color as Side, File, Move, Piece, Square, util};
use serde::{Deserialize, Serialize};

use crate::cabinet::{Refusal, Seat};

/// What a pawn can become, the usual choice first. A stored move has a place in this list.
pub const PROMOTIONS: [Piece; 4] = [Piece::Queen, Piece::Knight, Piece::Rook, Piece::Bishop];

/// Stored in saves and replays, so it never changes. Squares count from a1, along each rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredMove {
    from: u8,
    to: u8,
    promotion: Option<u8>,
}

impl StoredMove {
    pub fn of(step: Move) -> Self {
        let place = PROMOTIONS.iter().position(|&piece| Some(piece) == step.promotion);
        Self { from: step.from as u8, to: step.to as u8, promotion: place.map(|place| place as u8) }
    }

    /// Refuses what is not a legal move on this board.
    pub fn on(self, board: &Board) -> Result<Move, Refusal> {
        let found = legal_moves(board).into_iter().find(|&step| Self::of(step) == self);
        found.ok_or(Refusal::new("That move is not legal here."))
    }
}

pub fn legal_moves(board: &Board) -> Vec<Move> {
    let mut all = Vec::with_capacity(48);
    board.generate_moves(|moves| {
        all.extend(moves);
        false
    });
    all
}

pub fn can_move(board: &Board) -> bool {
    board.generate_moves(|_| true)
}

pub fn is_in_check(board: &Board) -> bool {
    !board.checkers().is_empty()
}

pub fn is_checkmate(board: &Board) -> bool {
    is_in_check(board) && !can_move(board)
}

/// The move must be legal.
pub fn after(board: &Board, step: Move) -> Board {
    let mut next = board.clone();
    next.play_unchecked(step);
    next
}

pub fn is_castling(board: &Board, step: Move) -> bool {
    board.colors(board.side_to_move()).has(step.to)
}

/// Where the moving piece comes to stand.
pub fn destination(board: &Board, step: Move) -> Square {
    if !is_castling(board, step) {
        return step.to;
    }
    let file = if step.to.file() > step.from.file() { File::G } else { File::C };
    Square::new(file, step.from.rank())
}

pub fn is_en_passant(board: &Board, step: Move) -> bool {
    board.pieces(Piece::Pawn).has(step.from)
        && step.from.file() != step.to.file()
        && !board.occupied().has(step.to)
}

pub fn captured(board: &Board, step: Move) -> Option<Piece> {
    if board.colors(!board.side_to_move()).has(step.to) {
        board.piece_on(step.to)
    } else {
        is_en_passant(board, step).then_some(Piece::Pawn)
    }
}

/// In standard algebraic notation, such as `Nbxd7+`. The move must be legal.
pub fn san(board: &Board, step: Move) -> String {
    util::display_san_move(board, step).to_string()
}

/// As engines write it, such as `e7e8q`.
pub fn uci(board: &Board, step: Move) -> String {
    util::display_uci_move(board, step).to_string()
}

/// With its number, such as `12... Nf6`.
pub fn numbered(board: &Board, step: Move) -> String {
    let dots = if board.side_to_move() == Side::White { "." } else { "..." };
    format!("{}{dots} {}", board.fullmove_number(), san(board, step))
}

pub fn piece_name(piece: Piece) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][piece as usize]
}

pub fn piece_letter(piece: Piece) -> char {
    ['P', 'N', 'B', 'R', 'Q', 'K'][piece as usize]
}

/// In pawns, as players count them.
pub fn worth(piece: Piece) -> i32 {
    [1, 3, 3, 5, 9, 0][piece as usize]
}

/// What a side has more than the other, in pawns.
pub fn material_lead(board: &Board, side: Side) -> i32 {
    let count = |side, piece| board.colored_pieces(side, piece).len() as i32;
    Piece::ALL.into_iter().map(|own| worth(own) * (count(side, own) - count(!side, own))).sum()
}

pub const SIDE_NAMES: [&str; 2] = ["White", "Black"];

pub fn side_name(side: Side) -> &'static str {
    SIDE_NAMES[side as usize]
}

pub fn side_of(seat: Seat) -> Side {
    Side::ALL[seat.index()]
}

pub fn seat_of(side: Side) -> Seat {
    Seat::BOTH[side as usize]
}
