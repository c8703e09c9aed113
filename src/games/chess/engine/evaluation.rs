//! How good a position looks without a search.

use std::ops::{Add, AddAssign, Mul, Sub};

use cozy_chess::{BitBoard, Board, Color as Side, File, Piece, Square, get_king_moves};

use super::score::Score;
use crate::games::chess::{moves::worth, reach::attacks};

/// A score for the middle game and one for the ending, which are blended by the pieces left.
#[derive(Clone, Copy, Default)]
struct Phased(Score, Score);

impl Add for Phased {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl AddAssign for Phased {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Phased {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1
    }
}

impl Mul<i32> for Phased {
    type Output = Self;
    fn mul(self, times: i32) -> Self {
        Self(self.0 * times, self.1 * times)
    }
}

// Each list is by piece, from the pawn to the king.
const MATERIAL: [Phased; 6] = [
    Phased(85, 110),
    Phased(335, 320),
    Phased(345, 340),
    Phased(470, 560),
    Phased(1000, 1020),
    Phased(0, 0),
];
/// For each step nearer to the centre than the middling square.
const CENTRE: [Phased; 6] =
    [Phased(0, 0), Phased(9, 7), Phased(3, 3), Phased(0, 0), Phased(0, 5), Phased(0, 12)];
/// For each safe square that a piece has, over `USUAL_SQUARES`.
const MOBILITY: [Phased; 6] =
    [Phased(0, 0), Phased(5, 4), Phased(5, 4), Phased(2, 4), Phased(1, 3), Phased(0, 0)];
const USUAL_SQUARES: [i32; 6] = [0, 4, 6, 6, 12, 0];
/// For each square beside the other king that a piece attacks.
const MENACE: [i32; 6] = [0, 3, 2, 3, 4, 0];
/// How much of the middle game each piece stands for.
const PHASE: [i32; 6] = [0, 1, 1, 2, 4, 0];
const FULL_PHASE: i32 = 24;

/// By its rank, from its own side.
const PASSED_PAWN: [Phased; 8] = [
    Phased(0, 0),
    Phased(0, 8),
    Phased(2, 12),
    Phased(8, 28),
    Phased(22, 52),
    Phased(48, 96),
    Phased(85, 150),
    Phased(0, 0),
];
/// By its file, for each of a pawn's first three steps.
const PAWN_ADVANCE: [i32; 8] = [0, 0, 4, 10, 10, 2, -2, 0];
/// By its file, while the king is on its first rank.
const KING_AT_HOME: [i32; 8] = [15, 30, 18, -12, -5, -5, 35, 20];
const ISOLATED_PAWN: Phased = Phased(-10, -12);
const DOUBLED_PAWN: Phased = Phased(-6, -11);
const GUARDED_PAWN: Phased = Phased(7, 6);
const BISHOP_PAIR: Phased = Phased(28, 48);
const UNDEVELOPED: Phased = Phased(-13, 0);
const OUTPOST: Phased = Phased(20, 10);
const ROOK_ON_HALF_OPEN_FILE: Phased = Phased(14, 8);
const ROOK_ON_OPEN_FILE: Phased = Phased(32, 8);
const ROOK_ON_SEVENTH: Phased = Phased(12, 20);
const ATTACKED_BY_PAWN: Phased = Phased(-38, -28);
const TEMPO: Score = 12;

/// For the side to move.
pub fn evaluate(board: &Board) -> Score {
    let side = board.side_to_move();
    let Phased(middle, ending) = Army::of(board, side).score() - Army::of(board, !side).score();
    let weight = |piece: Piece| PHASE[piece as usize] * board.pieces(piece).len() as i32;
    let phase = Piece::ALL.into_iter().map(weight).sum::<i32>().min(FULL_PHASE);
    let score = (middle * phase + ending * (FULL_PHASE - phase)) / FULL_PHASE;
    let leader = if score > 0 { side } else { !side };
    let score = score / drawishness(board, leader);
    // A lead that brings no capture and no pawn's move fades, as the draw by fifty moves nears.
    score * (200 - Score::from(board.halfmove_clock())) / 200 + TEMPO
}

/// What a lead is divided by, where it is seldom enough to win.
fn drawishness(board: &Board, leader: Side) -> Score {
    if !board.colored_pieces(leader, Piece::Pawn).is_empty() {
        return 1;
    }
    let force = |side: Side| -> i32 {
        let of = |piece: Piece| worth(piece) * board.colored_pieces(side, piece).len() as i32;
        [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen].into_iter().map(of).sum()
    };
    let knights = board.colored_pieces(leader, Piece::Knight).len();
    let has_two_knights_alone = knights == 2 && force(leader) == 2 * worth(Piece::Knight);
    let is_small_lead = force(leader) - force(!leader) <= worth(Piece::Bishop);
    if is_small_lead || has_two_knights_alone { 8 } else { 1 }
}

/// From 0 in a corner to 6 in the middle.
fn centrality(square: Square) -> i32 {
    let inwards = |line: i32| line.min(7 - line);
    inwards(square.file() as i32) + inwards(square.rank() as i32)
}

/// In moves of a king.
fn distance(one: Square, other: Square) -> i32 {
    let files = (one.file() as i32 - other.file() as i32).abs();
    files.max((one.rank() as i32 - other.rank() as i32).abs())
}

fn pawn_attacks(board: &Board, side: Side) -> BitBoard {
    let pawns = board.colored_pieces(side, Piece::Pawn);
    let leftwards = (pawns - File::A.bitboard()).0;
    let rightwards = (pawns - File::H.bitboard()).0;
    BitBoard(match side {
        Side::White => leftwards << 7 | rightwards << 9,
        Side::Black => leftwards >> 9 | rightwards >> 7,
    })
}

/// One side's pieces, and what all their terms need.
struct Army<'a> {
    board: &'a Board,
    side: Side,
    pawns: BitBoard,
    their_pawns: BitBoard,
    guarded: BitBoard,
    attacked: BitBoard,
}

impl<'a> Army<'a> {
    fn of(board: &'a Board, side: Side) -> Self {
        Self {
            board,
            side,
            pawns: board.colored_pieces(side, Piece::Pawn),
            their_pawns: board.colored_pieces(!side, Piece::Pawn),
            guarded: pawn_attacks(board, side),
            attacked: pawn_attacks(board, !side),
        }
    }

    fn score(&self) -> Phased {
        let mut score = self.pieces() + self.king();
        for square in self.pawns {
            score += self.pawn(square);
        }
        score
    }

    /// From 0, on its own side.
    fn rank_of(&self, square: Square) -> i32 {
        square.rank().relative_to(self.side) as i32
    }

    /// The ranks in front of a square.
    fn ahead_of(&self, square: Square) -> BitBoard {
        let ahead = BitBoard(u64::MAX << 8 << (8 * self.rank_of(square)));
        if self.side == Side::White { ahead } else { ahead.flip_ranks() }
    }

    fn pawn(&self, square: Square) -> Phased {
        let file = square.file();
        let steps = self.rank_of(square) - 1;
        let mut score = MATERIAL[Piece::Pawn as usize];
        score += Phased(PAWN_ADVANCE[file as usize] * steps.min(3), 2 * steps);
        if self.pawns.is_disjoint(file.adjacent()) {
            score += ISOLATED_PAWN;
        }
        if (self.pawns & file.bitboard()).len() > 1 {
            score += DOUBLED_PAWN;
        }
        if self.guarded.has(square) {
            score += GUARDED_PAWN;
        }
        let path = self.ahead_of(square) & (file.bitboard() | file.adjacent());
        if path.is_disjoint(self.their_pawns) {
            score += self.passed_pawn(square);
        }
        score
    }

    fn passed_pawn(&self, square: Square) -> Phased {
        let rank = self.rank_of(square);
        let forwards = if self.side == Side::White { 1 } else { -1 };
        let Some(next) = square.try_offset(0, forwards) else { return Phased::default() };
        let Phased(middle, ending) = PASSED_PAWN[rank as usize];
        let thirds = if self.board.occupied().has(next) { 2 } else { 3 };
        let escort = 2 * distance(self.board.king(!self.side), next)
            - distance(self.board.king(self.side), next);
        Phased(middle * thirds / 3, ending * thirds / 3 + 2 * escort * (rank - 2).max(0))
    }

    fn pieces(&self) -> Phased {
        let Self { board, side, .. } = *self;
        let safe = !(board.colors(side) | self.attacked);
        let their_king = get_king_moves(board.king(!side));
        let mut score = Phased::default();
        let mut menace = 0;
        let mut attackers = 0;
        for piece in [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen] {
            let index = piece as usize;
            for square in board.colored_pieces(side, piece) {
                let reach = attacks(piece, side, square, board.occupied());
                score += MATERIAL[index] + self.placement(piece, square);
                score += MOBILITY[index] * ((reach & safe).len() as i32 - USUAL_SQUARES[index]);
                let near_king = (reach & their_king).len() as i32;
                menace += MENACE[index] * near_king;
                attackers += near_king.min(1);
            }
        }
        if board.colored_pieces(side, Piece::Bishop).len() > 1 {
            score += BISHOP_PAIR;
        }
        // An attack grows with each piece that joins it, and needs the queen.
        let has_queen = !board.colored_pieces(side, Piece::Queen).is_empty();
        let attack = menace * attackers * attackers.min(3) * if has_queen { 3 } else { 1 } / 3;
        score + Phased(attack.min(450), 0)
    }

    fn placement(&self, piece: Piece, square: Square) -> Phased {
        let rank = self.rank_of(square);
        let file = square.file().bitboard();
        let mut score = CENTRE[piece as usize] * (centrality(square) - 3);
        if self.attacked.has(square) {
            score += ATTACKED_BY_PAWN;
        }
        let can_be_chased =
            !self.their_pawns.is_disjoint(self.ahead_of(square) & square.file().adjacent());
        score += match piece {
            Piece::Knight | Piece::Bishop if rank == 0 => UNDEVELOPED,
            Piece::Knight if rank >= 3 && self.guarded.has(square) && !can_be_chased => OUTPOST,
            Piece::Rook if file.is_disjoint(self.pawns | self.their_pawns) => ROOK_ON_OPEN_FILE,
            Piece::Rook if file.is_disjoint(self.pawns) => ROOK_ON_HALF_OPEN_FILE,
            _ => Phased::default(),
        };
        if piece == Piece::Rook && rank == 6 {
            score += ROOK_ON_SEVENTH;
        }
        score
    }

    fn king(&self) -> Phased {
        let king = self.board.king(self.side);
        let their_king = self.board.king(!self.side);
        let home = KING_AT_HOME[king.file() as usize] - 24 * self.rank_of(king).min(4);
        let mut score = CENTRE[Piece::King as usize] * (centrality(king) - 3);
        score += Phased(home + self.shelter(king), 0);
        // A bare king is mated at the edge, with the other king near.
        if self.board.colors(!self.side).len() == 1 {
            let hunt = 12 * (6 - centrality(their_king)) + 14 * (7 - distance(king, their_king));
            score += Phased(hunt, hunt);
        }
        score
    }

    /// Less, the further away the pawns in front of the king are.
    fn shelter(&self, king: Square) -> Score {
        let cover = self.pawns & self.ahead_of(king);
        let of_file = |square: Square| {
            let pawns = (cover & square.file().bitboard()).into_iter();
            match pawns.map(|pawn| self.rank_of(pawn) - self.rank_of(king)).min() {
                Some(1) => 0,
                Some(2) => -8,
                Some(_) => -17,
                None => -27,
            }
        };
        (-1..=1).filter_map(|files| king.try_offset(files, 0)).map(of_file).sum()
    }
}
