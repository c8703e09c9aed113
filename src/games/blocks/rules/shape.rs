//! The seven shapes, and the four ways that each can face.

use serde::{Deserialize, Serialize};

/// Stored in saves and replays, so the order is fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Shape {
    I,
    O,
    T,
    S,
    Z,
    J,
    L,
}

/// Clockwise, from the way in which a piece comes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Facing {
    Up,
    Right,
    Down,
    Left,
}

/// Stored, so the order is fixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Turn {
    Clockwise,
    Half,
    Anticlockwise,
}

/// Columns to the right, and rows upwards.
pub type Offset = (i8, i8);

impl Shape {
    pub const ALL: [Self; 7] = [Self::I, Self::O, Self::T, Self::S, Self::Z, Self::J, Self::L];

    /// From the bottom left of the square in which it turns.
    pub fn cells(self, facing: Facing) -> [Offset; 4] {
        const ALL_CELLS: [[[Offset; 4]; 4]; 7] = [
            in_each_facing(4, [(0, 2), (1, 2), (2, 2), (3, 2)]),
            in_each_facing(2, [(0, 0), (1, 0), (0, 1), (1, 1)]),
            in_each_facing(3, [(0, 1), (1, 1), (2, 1), (1, 2)]),
            in_each_facing(3, [(0, 1), (1, 1), (1, 2), (2, 2)]),
            in_each_facing(3, [(1, 1), (2, 1), (0, 2), (1, 2)]),
            in_each_facing(3, [(0, 1), (1, 1), (2, 1), (0, 2)]),
            in_each_facing(3, [(0, 1), (1, 1), (2, 1), (2, 2)]),
        ];
        ALL_CELLS[self as usize][facing as usize]
    }
}

/// Turns the cells in a square with this side.
const fn in_each_facing(side: i8, facing_up: [Offset; 4]) -> [[Offset; 4]; 4] {
    let mut all = [facing_up; 4];
    let mut index = 4;
    while index < 16 {
        let (x, y) = all[index / 4 - 1][index % 4];
        all[index / 4][index % 4] = (y, side - 1 - x);
        index += 1;
    }
    all
}

impl Facing {
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    pub fn after(self, turn: Turn) -> Self {
        let quarters = match turn {
            Turn::Clockwise => 1,
            Turn::Half => 2,
            Turn::Anticlockwise => 3,
        };
        Self::ALL[(self as usize + quarters) % Self::ALL.len()]
    }
}
