//! Where a piece could go if no king had to be kept safe, and why a move is not legal.

use cozy_chess::{
    BitBoard, Board, Color as Side, File, Piece, Rank, Square, get_between_rays, get_bishop_moves,
    get_king_moves, get_knight_moves, get_pawn_attacks, get_pawn_quiets, get_rook_moves,
};

use super::moves::{is_in_check, piece_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wing {
    King,
    Queen,
}

impl Wing {
    /// Of the rook, while the side has the right to castle with it.
    pub fn rook(self, board: &Board, side: Side) -> Option<Square> {
        let rights = board.castle_rights(side);
        let file = if self == Self::King { rights.short } else { rights.long };
        Some(Square::new(file?, Rank::First.relative_to(side)))
    }

    /// The castling that a king's move between these squares asks for.
    pub fn of_move(side: Side, from: Square, to: Square) -> Option<Self> {
        let is_from_home = from == Square::E1.relative_to(side) && to.rank() == from.rank();
        match to.file() {
            File::G | File::H if is_from_home => Some(Self::King),
            File::A | File::C if is_from_home => Some(Self::Queen),
            _ => None,
        }
    }
}

#[inline]
pub fn attacks(piece: Piece, side: Side, from: Square, occupied: BitBoard) -> BitBoard {
    match piece {
        Piece::Pawn => get_pawn_attacks(from, side),
        Piece::Knight => get_knight_moves(from),
        Piece::Bishop => get_bishop_moves(from, occupied),
        Piece::Rook => get_rook_moves(from, occupied),
        Piece::Queen => get_bishop_moves(from, occupied) | get_rook_moves(from, occupied),
        Piece::King => get_king_moves(from),
    }
}

/// On an empty board, with a pawn's captures.
fn open_reach(piece: Piece, side: Side, from: Square) -> BitBoard {
    let attacked = attacks(piece, side, from, BitBoard::EMPTY);
    match piece {
        Piece::Pawn => attacked | get_pawn_quiets(from, side, BitBoard::EMPTY),
        _ => attacked,
    }
}

/// The squares to which some answer of the other side's might let this piece go.
pub fn premove_targets(board: &Board, side: Side, from: Square) -> BitBoard {
    let Some(piece) = board.piece_on(from) else { return BitBoard::EMPTY };
    let mut targets = open_reach(piece, side, from);
    for (wing, file) in [(Wing::King, File::G), (Wing::Queen, File::C)] {
        if piece == Piece::King && wing.rook(board, side).is_some() {
            targets |= Square::new(file, from.rank()).bitboard();
        }
    }
    targets
}

/// Whether the mover's piece there moves in that way at all.
pub fn is_in_reach(board: &Board, from: Square, to: Square) -> bool {
    let side = board.side_to_move();
    board.piece_on(from).is_some_and(|piece| {
        let is_castling = piece == Piece::King && Wing::of_move(side, from, to).is_some();
        is_castling || open_reach(piece, side, from).has(to)
    })
}

/// For a move of one of the mover's pieces that is not legal.
pub fn why_illegal(board: &Board, from: Square, to: Square) -> String {
    let side = board.side_to_move();
    let Some(piece) = board.piece_on(from) else { return format!("There is no piece on {from}.") };
    let name = piece_name(piece);
    if let Some(wing) = Wing::of_move(side, from, to).filter(|_| piece == Piece::King) {
        return why_no_castling(board, wing).into();
    }
    if !is_in_reach(board, from, to) {
        return format!("The {name} on {from} cannot reach {to}.");
    }
    if let Some(own) = board.piece_on(to).filter(|_| board.colors(side).has(to)) {
        return format!("Your own {} is on {to}.", piece_name(own));
    }
    if let Some(blocker) = (get_between_rays(from, to) & board.occupied()).next_square() {
        return format!("The {name} on {from} is blocked at {blocker}.");
    }
    let is_pawn = piece == Piece::Pawn;
    let is_straight = from.file() == to.file();
    let passed = board.en_passant().map(|file| Square::new(file, Rank::Sixth.relative_to(side)));
    if is_pawn && is_straight && board.occupied().has(to) {
        format!("A pawn cannot take straight ahead, and {to} is not free.")
    } else if is_pawn && !is_straight && !board.occupied().has(to) && passed != Some(to) {
        format!("There is nothing to take on {to}.")
    } else if piece == Piece::King {
        format!("Your king would be in check on {to}.")
    } else if is_in_check(board) {
        "You are in check, and would still be after that.".into()
    } else {
        format!("The {name} on {from} is pinned to your king.")
    }
}

pub fn why_no_castling(board: &Board, wing: Wing) -> &'static str {
    let side = board.side_to_move();
    let Some(rook) = wing.rook(board, side) else {
        return "You cannot castle there: the king or that rook has left its square.";
    };
    if !get_between_rays(board.king(side), rook).is_disjoint(board.occupied()) {
        "You cannot castle: a piece stands between the king and the rook."
    } else if is_in_check(board) {
        "You cannot castle out of check."
    } else {
        "You cannot castle through check, or into it."
    }
}
