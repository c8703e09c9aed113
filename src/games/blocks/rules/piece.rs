//! A shape at a place, and how it can move in a field.

use serde::{Deserialize, Serialize};

use super::{
    field::{Field, VISIBLE_ROWS},
    kicks::kicks,
    shape::{Facing, Offset, Shape, Turn},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    pub shape: Shape,
    pub facing: Facing,
    /// Of the bottom left of the square in which it turns.
    pub x: i8,
    pub y: i8,
}

/// Stored, so the order is fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Way {
    Left,
    Right,
    Down,
}

/// Which of a turn's kicks was taken, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kick(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spin {
    Mini,
    Full,
}

/// A piece's cells in one order, so that two facings which cover the same cells are equal.
pub type Footprint = [Offset; 4];

impl Way {
    fn offset(self) -> Offset {
        match self {
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
            Self::Down => (0, -1),
        }
    }
}

impl Piece {
    /// In the middle, on the first row above the visible ones.
    pub fn above_field(shape: Shape) -> Self {
        let (x, lowest) = match shape {
            Shape::I => (3, 2),
            Shape::O => (4, 0),
            _ => (3, 1),
        };
        Self { shape, facing: Facing::Up, x, y: VISIBLE_ROWS as i8 - lowest }
    }

    /// A new piece, which comes down a row at once if it can. `None` if its place is taken.
    pub fn entering(shape: Shape, field: &Field) -> Option<Self> {
        let piece = Self::above_field(shape).moved((0, 0), field)?;
        Some(piece.stepped(Way::Down, field).unwrap_or(piece))
    }

    pub fn cells(self) -> [Offset; 4] {
        let mut cells = self.shape.cells(self.facing);
        for (x, y) in &mut cells {
            *x = x.saturating_add(self.x);
            *y = y.saturating_add(self.y);
        }
        cells
    }

    pub fn footprint(self) -> Footprint {
        let mut cells = self.cells();
        cells.sort_unstable();
        cells
    }

    fn moved(self, (right, up): Offset, field: &Field) -> Option<Self> {
        let moved = Self { x: self.x + right, y: self.y + up, ..self };
        moved.cells().iter().all(|&cell| field.is_free(cell)).then_some(moved)
    }

    pub fn stepped(self, way: Way, field: &Field) -> Option<Self> {
        self.moved(way.offset(), field)
    }

    /// As far as it can go.
    pub fn slid(mut self, way: Way, field: &Field) -> Self {
        if way == Way::Down {
            // Nothing is in the way above the stack.
            self.y = self.y.min(field.height() as i8);
        }
        while let Some(further) = self.stepped(way, field) {
            self = further;
        }
        self
    }

    pub fn turned(self, turn: Turn, field: &Field) -> Option<(Self, Kick)> {
        let turned = Self { facing: self.facing.after(turn), ..self };
        let mut tries = kicks(self.shape, self.facing, turn).enumerate();
        tries.find_map(|(number, offset)| Some((turned.moved(offset, field)?, Kick(number))))
    }

    /// For a piece whose last move was a turn with this kick.
    pub fn spin(self, kick: Kick, field: &Field) -> Option<Spin> {
        /// Clockwise from the top left, so that a facing's number is that of its first front corner.
        const CORNERS: [Offset; 4] = [(0, 2), (2, 2), (2, 0), (0, 0)];
        const FIFTH_KICK: Kick = Kick(4);
        let filled = CORNERS.map(|(x, y)| !field.is_free((self.x + x, self.y + y)));
        if self.shape != Shape::T || filled.iter().filter(|&&is_filled| is_filled).count() < 3 {
            return None;
        }
        let front = self.facing as usize;
        let has_both_front = filled[front] && filled[(front + 1) % CORNERS.len()];
        Some(if has_both_front || kick == FIFTH_KICK { Spin::Full } else { Spin::Mini })
    }
}
