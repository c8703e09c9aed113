//! Digits, and where they stand or could stand.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::places::{Cell, Cells, SIDE};

/// From 1 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Digit(u8);

impl TryFrom<u8> for Digit {
    type Error = &'static str;

    fn try_from(value: u8) -> Result<Self, Self::Error> {
        if (1..=9).contains(&value) { Ok(Self(value)) } else { Err("no such digit") }
    }
}

impl Digit {
    pub const ALL: [Self; SIDE] =
        [Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7), Self(8), Self(9)];

    pub fn of(sign: char) -> Option<Self> {
        Self::try_from(sign.to_digit(10)? as u8).ok()
    }

    pub fn index(self) -> usize {
        usize::from(self.0) - 1
    }

    pub fn sign(self) -> char {
        char::from(b'0' + self.0)
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A digit in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate {
    pub cell: Cell,
    pub digit: Digit,
}

impl Candidate {
    pub fn index(self) -> usize {
        self.cell.index() * SIDE + self.digit.index()
    }

    pub fn in_cells(digit: Digit, cells: Cells) -> impl Iterator<Item = Self> {
        cells.iter().map(move |cell| Self { cell, digit })
    }
}

/// A set of candidates, as the cells of each digit: a puzzle, a solution, or notes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grid([Cells; SIDE]);

impl Grid {
    pub const FULL: Self = Self([Cells::ALL; SIDE]);

    pub fn cells_of(&self, digit: Digit) -> Cells {
        self.0[digit.index()]
    }

    pub fn has(&self, candidate: Candidate) -> bool {
        self.cells_of(candidate.digit).has(candidate.cell)
    }

    pub fn digits_at(&self, cell: Cell) -> impl Iterator<Item = Digit> + use<> {
        let grid = *self;
        Digit::ALL.into_iter().filter(move |&digit| grid.has(Candidate { cell, digit }))
    }

    pub fn digit_at(&self, cell: Cell) -> Option<Digit> {
        Digit::ALL.into_iter().find(|&digit| self.has(Candidate { cell, digit }))
    }

    /// The cells that have at least one digit, at least two, and at least three.
    pub fn depths(&self) -> [Cells; 3] {
        self.0.iter().fold([Cells::NONE; 3], |[one, two, three], &cells| {
            [one | cells, two | (one & cells), three | (two & cells)]
        })
    }

    pub fn filled(&self) -> Cells {
        self.depths()[0]
    }

    pub fn iter(&self) -> impl Iterator<Item = Candidate> + use<> {
        let grid = *self;
        Digit::ALL
            .into_iter()
            .flat_map(move |digit| Candidate::in_cells(digit, grid.cells_of(digit)))
    }

    pub fn add(&mut self, Candidate { cell, digit }: Candidate) {
        self.add_all(digit, Cells::only(cell));
    }

    pub fn add_all(&mut self, digit: Digit, cells: Cells) {
        self.0[digit.index()] = self.cells_of(digit) | cells;
    }

    pub fn remove(&mut self, digit: Digit, cells: Cells) {
        self.0[digit.index()] = self.cells_of(digit) - cells;
    }

    pub fn within(&self, cells: Cells) -> Self {
        Self(self.0.map(|own| own & cells))
    }

    pub fn outside(&self, cells: Cells) -> Self {
        self.within(Cells::ALL - cells)
    }

    pub fn without(&self, other: &Self) -> Self {
        Self(Digit::ALL.map(|digit| self.cells_of(digit) - other.cells_of(digit)))
    }

    pub fn shared_with(&self, other: &Self) -> Self {
        self.without(&self.without(other))
    }

    /// The cells whose digit stands twice in a unit.
    pub fn conflicts(&self) -> Cells {
        let is_repeated = |own: &Candidate| own.cell.peers().meets(self.cells_of(own.digit));
        self.iter().filter(is_repeated).map(|own| own.cell).collect()
    }

    pub fn sign_at(&self, cell: Cell) -> char {
        self.digit_at(cell).map_or('.', Digit::sign)
    }
}

impl FromIterator<Candidate> for Grid {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> Self {
        let mut grid = Self::default();
        for candidate in candidates {
            grid.add(candidate);
        }
        grid
    }
}

/// 81 characters, with `.` for an empty cell.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Cell::all().try_for_each(|cell| self.sign_at(cell).fmt(f))
    }
}
