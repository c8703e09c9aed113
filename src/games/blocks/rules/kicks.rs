//! Where a piece is tried when it turns. The quarter turns are those of the customary rotation
//! system, SRS, which has no half turn.

use super::shape::{Facing, Offset, Shape, Turn};

/// For a clockwise turn from each facing.
const OF_I: [[Offset; 5]; 4] = [
    [(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
];
const OF_OTHERS: [[Offset; 5]; 4] = [
    [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
    [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
/// One step away from what the piece's flat side lay against.
const OF_HALF_TURNS: [[Offset; 2]; 4] =
    [[(0, 0), (0, 1)], [(0, 0), (1, 0)], [(0, 0), (0, -1)], [(0, 0), (-1, 0)]];

/// In the order in which they are tried. An O always fits where it is.
pub fn kicks(shape: Shape, from: Facing, turn: Turn) -> impl Iterator<Item = Offset> {
    let clockwise = if shape == Shape::I { &OF_I } else { &OF_OTHERS };
    let (offsets, sign): (&[Offset], i8) = match turn {
        Turn::Clockwise => (&clockwise[from as usize], 1),
        Turn::Half => (&OF_HALF_TURNS[from as usize], 1),
        // It undoes the clockwise turn that leads here.
        Turn::Anticlockwise => (&clockwise[from.after(turn) as usize], -1),
    };
    offsets.iter().map(move |&(x, y)| (sign * x, sign * y))
}
