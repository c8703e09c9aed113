//! A player's hand: it picks a piece up, and puts it down as a move or a premove.

use cozy_chess::{BitBoard, Board, Color as Side, Move, Piece, Rank, Square};

use super::{
    diagram::{Diagram, Tint},
    layout::turned,
};
use crate::{
    cabinet::{Intent, Refusal},
    games::chess::{
        moves::{PROMOTIONS, destination, legal_moves, piece_name},
        reach::premove_targets,
        typed::TypedMove,
    },
    term::Direction,
};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Grip {
    #[default]
    Empty,
    Holding(Square),
    /// A pawn is on its way to the last rank, and waits to be told what it becomes.
    Promoting {
        from: Square,
        to: Square,
    },
}

/// A move for the player's next turn.
#[derive(Clone)]
struct Premove {
    wish: TypedMove,
    name: String,
    /// None for a typed one, which may not be possible yet.
    squares: BitBoard,
}

#[derive(Clone, Default)]
pub struct Hand {
    /// `None` while the player uses the mouse or types.
    cursor: Option<Square>,
    grip: Grip,
    premove: Option<Premove>,
}

/// The squares on which the pieces that a pawn can become are offered, from its own inwards.
fn offers(to: Square) -> impl Iterator<Item = (Square, Piece)> {
    let inwards = if to.rank() == Rank::Eighth { -1 } else { 1 };
    (0..)
        .zip(PROMOTIONS)
        .filter_map(move |(steps, piece)| Some((to.try_offset(0, inwards * steps)?, piece)))
}

fn targets(board: &Board, side: Side, from: Square) -> BitBoard {
    if board.side_to_move() != side {
        return premove_targets(board, side, from);
    }
    let own = legal_moves(board).into_iter().filter(|step| step.from == from);
    own.map(|step| destination(board, step)).collect()
}

fn carry_out(wish: &TypedMove, board: &Board) -> Intent<Move> {
    wish.on(board).map_or_else(Intent::Refused, Intent::Move)
}

impl Hand {
    /// The other side may have taken the piece since it was picked up.
    pub fn held(&self, board: &Board, side: Side) -> Option<Square> {
        let Grip::Holding(from) = self.grip else { return None };
        board.colors(side).has(from).then_some(from)
    }

    pub fn is_promoting(&self) -> bool {
        matches!(self.grip, Grip::Promoting { .. })
    }

    pub fn is_empty(&self) -> bool {
        self.grip == Grip::Empty && self.premove.is_none()
    }

    /// Puts the piece back, and takes back any premove.
    pub fn let_go(&mut self) {
        self.grip = Grip::Empty;
        self.premove = None;
    }

    pub fn point_at(&mut self, square: Option<Square>) {
        self.cursor = square;
    }

    /// `near` is the side at the bottom of the screen. The first step only shows the cursor.
    pub fn steer(&mut self, direction: Direction, side: Side, near: Side) {
        let Some(cursor) = self.cursor else {
            self.cursor = Some(match self.grip {
                Grip::Empty => Square::E2.relative_to(side),
                Grip::Holding(square) | Grip::Promoting { to: square, .. } => square,
            });
            return;
        };
        let (across, down) = direction.offset();
        let moved = turned(cursor, near).try_offset(across as i8, -down as i8);
        self.cursor = Some(moved.map_or(cursor, |square| turned(square, near)));
    }

    pub fn touch_cursor(&mut self, board: &Board, side: Side) -> Intent<Move> {
        match self.cursor {
            Some(cursor) => self.touch(board, side, cursor),
            None => {
                self.steer(Direction::Up, side, side);
                Intent::Handled
            }
        }
    }

    /// A click on a square, or Enter there.
    pub fn touch(&mut self, board: &Board, side: Side, square: Square) -> Intent<Move> {
        if let Grip::Promoting { to, .. } = self.grip {
            let chosen = offers(to).find(|&(offered, _)| offered == square);
            return self.promote(board, chosen.map(|(_, piece)| piece));
        }
        let held = self.held(board, side);
        self.let_go();
        let is_own = board.colors(side).has(square);
        match held {
            Some(from) if from == square => {}
            Some(from) if !is_own || can_go_onto_own(board, side, from, square) => {
                return self.put_down(board, side, from, square);
            }
            _ if is_own => self.grip = Grip::Holding(square),
            _ => {}
        }
        Intent::Handled
    }

    fn put_down(&mut self, board: &Board, side: Side, from: Square, to: Square) -> Intent<Move> {
        let is_possible = targets(board, side, from).has(to);
        let promotes =
            board.pieces(Piece::Pawn).has(from) && to.rank() == Rank::Eighth.relative_to(side);
        if board.side_to_move() != side {
            self.premove = is_possible.then(|| Premove {
                wish: TypedMove::between(from, to, promotes.then_some(Piece::Queen)),
                name: format!("{from}-{to}"),
                squares: from.bitboard() | to.bitboard(),
            });
            Intent::Handled
        } else if is_possible && promotes {
            self.grip = Grip::Promoting { from, to };
            Intent::Handled
        } else {
            carry_out(&TypedMove::between(from, to, None), board)
        }
    }

    /// With `None` the pawn goes back.
    pub fn promote(&mut self, board: &Board, piece: Option<Piece>) -> Intent<Move> {
        match (std::mem::take(&mut self.grip), piece) {
            (Grip::Promoting { from, to }, Some(_)) => {
                carry_out(&TypedMove::between(from, to, piece), board)
            }
            _ => Intent::Handled,
        }
    }

    pub fn take_typed(&mut self, board: &Board, side: Side, text: &str) -> Intent<Move> {
        self.let_go();
        self.cursor = None;
        match TypedMove::read(text) {
            Err(why) => Intent::Refused(why),
            Ok(wish) if board.side_to_move() == side => carry_out(&wish, board),
            Ok(wish) => {
                self.premove = Some(Premove { wish, name: text.into(), squares: BitBoard::EMPTY });
                Intent::Handled
            }
        }
    }

    /// Once it is the player's turn.
    pub fn take_premove(&mut self, board: &Board) -> Intent<Move> {
        let Some(premove) = self.premove.take() else { return Intent::Ignored };
        match premove.wish.on(board) {
            Ok(step) => Intent::Move(step),
            Err(why) => Intent::Refused(Refusal::new(format!("No premove. {why}"))),
        }
    }

    pub fn show(&self, board: &Board, side: Side, diagram: &mut Diagram) {
        if let Some(premove) = &self.premove {
            diagram.tint(premove.squares, Tint::Premove);
        }
        if let Some(from) = self.held(board, side) {
            diagram.tint([from], Tint::Held);
            for target in targets(board, side, from) {
                diagram.at(target).is_target = true;
            }
        }
        if let Grip::Promoting { from, to } = self.grip {
            diagram.at(from).piece = None;
            for (square, piece) in offers(to) {
                diagram.at(square).piece = Some((side, piece));
                diagram.tint([square], Tint::Offer);
            }
        }
        if let Some(cursor) = self.cursor {
            diagram.at(cursor).has_cursor = true;
        }
    }

    /// What the hand is in the middle of.
    pub fn note(&self, board: &Board, side: Side) -> Option<String> {
        if let Some(premove) = &self.premove {
            return Some(format!("Premove: {}.", premove.name));
        }
        let from = self.held(board, side)?;
        let name = piece_name(board.piece_on(from)?);
        Some(if targets(board, side, from).is_empty() {
            format!("The {name} on {from} has no legal move.")
        } else {
            format!("The {name} on {from} goes where?")
        })
    }
}

/// A king that is put on its rook castles, and a premove may expect a piece there to be taken.
fn can_go_onto_own(board: &Board, side: Side, from: Square, to: Square) -> bool {
    if board.side_to_move() == side {
        board.is_legal(Move { from, to, promotion: None })
    } else {
        premove_targets(board, side, from).has(to)
    }
}
