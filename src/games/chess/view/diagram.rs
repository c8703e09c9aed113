//! What each square shows, whatever it is drawn with.

use cozy_chess::{BitBoard, Board, Color as Side, Piece, Square};
use ratatui::style::Color;

use crate::{
    cabinet::{Annotation, Meaning},
    games::chess::{
        line::Ply,
        moves::{destination, is_in_check},
        words::occupant,
    },
};

/// What a square stands out for. Each has a shape as well as a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tint {
    LastMove,
    Check,
    Held,
    Premove,
    /// A piece that a pawn can become.
    Offer,
    Good,
    Bad,
}

#[derive(Clone, Copy)]
pub struct SquareLook {
    pub square: Square,
    pub piece: Option<(Side, Piece)>,
    pub tint: Option<Tint>,
    /// The held piece can go there.
    pub is_target: bool,
    pub has_cursor: bool,
}

pub const WHITE: Color = Color::Indexed(231);
pub const BLACK: Color = Color::Indexed(16);
pub const MARKER: Color = Color::Indexed(221);

impl SquareLook {
    pub fn is_light(&self) -> bool {
        BitBoard::LIGHT_SQUARES.has(self.square)
    }

    /// All are middle tones, since white and black pieces both have to be read on them. So they are
    /// the same in every theme.
    pub fn ground(&self) -> Color {
        let [light, dark] = match self.tint {
            None => [104, 60],
            Some(Tint::LastMove) => [30, 30],
            Some(Tint::Held) => [166, 130],
            Some(Tint::Premove) => [133, 132],
            Some(Tint::Offer) => [243, 243],
            Some(Tint::Good) => [64, 28],
            Some(Tint::Check | Tint::Bad) => [196, 160],
        };
        Color::Indexed(if self.is_light() { light } else { dark })
    }
}

pub struct Diagram([SquareLook; Square::NUM]);

impl Diagram {
    /// With the last move and any check marked.
    pub fn of(board: &Board, last: Option<&Ply>) -> Self {
        let mut diagram = Self(Square::ALL.map(|square| SquareLook {
            square,
            piece: occupant(board, square),
            tint: None,
            is_target: false,
            has_cursor: false,
        }));
        if let Some(Ply { before, step }) = last {
            diagram.tint([step.from, destination(before, *step)], Tint::LastMove);
        }
        if is_in_check(board) {
            diagram.tint([board.king(board.side_to_move())], Tint::Check);
        }
        diagram
    }

    pub fn at(&mut self, square: Square) -> &mut SquareLook {
        &mut self.0[square as usize]
    }

    pub fn tint(&mut self, squares: impl IntoIterator<Item = Square>, tint: Tint) {
        for square in squares {
            self.at(square).tint = Some(tint);
        }
    }

    pub fn annotate(&mut self, annotation: &Annotation) {
        for look in &mut self.0 {
            match annotation.meaning_at(look.square as u16) {
                Some(Meaning::Bad) => look.tint = Some(Tint::Bad),
                Some(_) => look.tint = Some(Tint::Good),
                None => {}
            }
        }
    }

    pub fn squares(&self) -> &[SquareLook] {
        &self.0
    }
}
