//! Cells, the units that they lie in, and sets of cells.

use std::{
    fmt,
    ops::{BitAnd, BitOr, Sub},
};

use serde::{Deserialize, Serialize};

/// Of a row, and so also how many digits there are.
pub const SIDE: usize = 9;
pub const CELL_COUNT: usize = SIDE * SIDE;

/// Counted from 0, in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Cell(u8);

impl TryFrom<u8> for Cell {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        if usize::from(index) < CELL_COUNT { Ok(Self(index)) } else { Err("no such cell") }
    }
}

impl Cell {
    pub fn all() -> impl Iterator<Item = Self> {
        Cells::ALL.iter()
    }

    /// Both count from 0, and are under `SIDE`.
    pub fn at(row: usize, column: usize) -> Self {
        Self((row * SIDE + column) as u8)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn row(self) -> usize {
        self.index() / SIDE
    }

    pub fn column(self) -> usize {
        self.index() % SIDE
    }

    /// Where a half turn of the grid takes it.
    pub fn opposite(self) -> Self {
        Self(CELL_COUNT as u8 - 1 - self.0)
    }

    pub fn units(self) -> [Unit; 3] {
        let own_box = self.row() / 3 * 3 + self.column() / 3;
        [Unit::Box(own_box), Unit::Row(self.row()), Unit::Column(self.column())]
    }

    /// The twenty others that share a unit with it.
    pub fn peers(self) -> Cells {
        PEERS[self.index()]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

/// Nine cells that hold each digit once. Each kind counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Box(usize),
    Row(usize),
    Column(usize),
}

const FIRST_ROW: u128 = 0x1ff;
const FIRST_COLUMN: u128 = Cells::ALL.0 / FIRST_ROW;
const FIRST_BOX: u128 = 0b111 << (2 * SIDE) | 0b111 << SIDE | 0b111;

impl Unit {
    /// Boxes first, since that is where people look first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SIDE).map(Self::Box).chain(Self::lines())
    }

    pub fn lines() -> impl Iterator<Item = Self> {
        (0..SIDE).map(Self::Row).chain((0..SIDE).map(Self::Column))
    }

    /// Where one of its cells stands in it, from 0.
    pub fn place_of(self, cell: Cell) -> usize {
        match self {
            Self::Box(_) => cell.row() % 3 * 3 + cell.column() % 3,
            Self::Row(_) => cell.column(),
            Self::Column(_) => cell.row(),
        }
    }

    pub fn cells_of_all(units: &[Self]) -> Cells {
        units.iter().fold(Cells::NONE, |all, unit| all | unit.cells())
    }

    pub const fn cells(self) -> Cells {
        Cells(match self {
            Self::Box(index) => FIRST_BOX << (index / 3 * 3 * SIDE + index % 3 * 3),
            Self::Row(index) => FIRST_ROW << (index * SIDE),
            Self::Column(index) => FIRST_COLUMN << index,
        })
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Box(index) => write!(f, "box {}", index + 1),
            Self::Row(index) => write!(f, "row {}", index + 1),
            Self::Column(index) => write!(f, "column {}", index + 1),
        }
    }
}

const UNITS: [Cells; 3 * SIDE] = {
    let mut all = [Cells::NONE; 3 * SIDE];
    let mut index = 0;
    while index < SIDE {
        all[index] = Unit::Box(index).cells();
        all[SIDE + index] = Unit::Row(index).cells();
        all[2 * SIDE + index] = Unit::Column(index).cells();
        index += 1;
    }
    all
};

static PEERS: [Cells; CELL_COUNT] = {
    let mut all = [Cells::NONE; CELL_COUNT];
    let mut cell = 0;
    while cell < CELL_COUNT {
        let mut unit = 0;
        while unit < UNITS.len() {
            if UNITS[unit].0 & 1 << cell != 0 {
                all[cell].0 |= UNITS[unit].0 & !(1 << cell);
            }
            unit += 1;
        }
        cell += 1;
    }
    all
};

/// At each cell, whether a group of cells that begins there has any of a set, and more than one.
#[derive(Clone, Copy)]
struct Count {
    some: u128,
    several: u128,
}

impl Count {
    /// Joins each group with the two that follow it, so many cells apart.
    fn in_threes(self, apart: usize) -> Self {
        let [first, second, third] = [0, apart, 2 * apart].map(|shift| self.some >> shift);
        let within = self.several | self.several >> apart | self.several >> (2 * apart);
        Self {
            some: first | second | third,
            several: within | first & second | third & (first | second),
        }
    }
}

/// A bit for each cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cells(u128);

impl Cells {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self((1 << CELL_COUNT) - 1);

    pub fn only(cell: Cell) -> Self {
        Self(1 << cell.0)
    }

    pub fn has(self, cell: Cell) -> bool {
        self.meets(Self::only(cell))
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn has_several(self) -> bool {
        !self.without_first().is_empty()
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn first(self) -> Option<Cell> {
        (!self.is_empty()).then(|| Cell(self.0.trailing_zeros() as u8))
    }

    /// Its cells that are its only one in some unit; `None` if it has none in a unit. Searches spend
    /// most of their time here, so all units of a kind are counted at once.
    pub fn alone_in_a_unit(self) -> Option<Self> {
        const BOX_CORNERS: u128 = 0b100_1001 * (1 | 1 << (3 * SIDE) | 1 << (6 * SIDE));
        let cells = Count { some: self.0, several: 0 };
        let across = cells.in_threes(1);
        let kinds = [
            (across.in_threes(3), FIRST_COLUMN, FIRST_ROW),
            (across.in_threes(SIDE), BOX_CORNERS, FIRST_BOX),
            (cells.in_threes(SIDE).in_threes(3 * SIDE), FIRST_ROW, FIRST_COLUMN),
        ];
        let mut alone = 0;
        for (count, first_cells, first_unit) in kinds {
            if count.some & first_cells != first_cells {
                return None;
            }
            // The product has a copy of the first unit at each of those cells.
            alone |= (first_cells & !count.several) * first_unit;
        }
        Some(Self(self.0 & alone))
    }

    fn without_first(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }

    pub fn iter(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let first = self.first()?;
            self = self.without_first();
            Some(first)
        })
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().map(Self::only).fold(Self::NONE, BitOr::bitor)
    }
}

impl BitAnd for Cells {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Cells {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Cells {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
