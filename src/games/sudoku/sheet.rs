//! A Sudoku with what its player has written in it.

use serde::{Deserialize, Serialize};

use super::{
    grid::{Candidate, Digit, Grid},
    places::{Cell, Cells, Unit},
};
use crate::cabinet::Refusal;

/// Add variants at the end only.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Writing {
    Put(Candidate),
    /// The cell's digit, or if it has none, its notes.
    Erase(Cell),
    Note(Candidate),
    /// Takes these out of the notes, and out of the automatic candidates.
    Strike(Vec<Candidate>),
    /// Notes every digit that no other rules out, also those that were struck.
    NoteAll,
}

#[derive(Clone)]
pub struct Sheet {
    pub givens: Cells,
    /// The givens, and the player's own.
    pub digits: Grid,
    notes: Grid,
    pub struck: Grid,
    pub digits_written: u32,
    pub corrections: u32,
}

impl Sheet {
    pub fn new(digits: Grid) -> Self {
        Self {
            givens: digits.filled(),
            digits,
            notes: Grid::default(),
            struck: Grid::default(),
            digits_written: 0,
            corrections: 0,
        }
    }

    /// A cell's notes wait under its digit, in case that is erased.
    pub fn notes(&self) -> Grid {
        self.notes.outside(self.digits.filled())
    }

    /// What neither a digit nor the player has ruled out.
    pub fn candidates(&self) -> Grid {
        let mut candidates = Grid::FULL.outside(self.digits.filled()).without(&self.struck);
        for Candidate { cell, digit } in self.digits.iter() {
            candidates.remove(digit, cell.peers());
        }
        candidates
    }

    pub fn completes_a_unit(&self, cell: Cell) -> bool {
        let is_complete = |unit: Unit| {
            Digit::ALL.into_iter().all(|digit| self.digits.cells_of(digit).meets(unit.cells()))
        };
        cell.units().into_iter().any(is_complete)
    }

    pub fn write(&mut self, writing: &Writing) -> Result<(), Refusal> {
        match *writing {
            Writing::Put(candidate) => self.put(candidate)?,
            Writing::Erase(cell) => self.erase(cell)?,
            Writing::Note(candidate) => {
                self.check_empty(candidate.cell)?;
                self.notes.add(candidate);
                self.struck.remove(candidate.digit, Cells::only(candidate.cell));
            }
            Writing::Strike(ref candidates) => {
                for &candidate in candidates {
                    self.check_empty(candidate.cell)?;
                    self.struck.add(candidate);
                }
                self.notes = self.notes.without(&self.struck);
            }
            Writing::NoteAll => {
                self.struck = Grid::default();
                self.notes = self.candidates();
            }
        }
        Ok(())
    }

    fn put(&mut self, candidate: Candidate) -> Result<(), Refusal> {
        self.check_own(candidate.cell)?;
        if !self.digits.has(candidate) {
            self.remove_digit(candidate.cell);
            self.digits_written += 1;
        }
        self.digits.add(candidate);
        self.notes.remove(candidate.digit, candidate.cell.peers());
        Ok(())
    }

    fn erase(&mut self, cell: Cell) -> Result<(), Refusal> {
        self.check_own(cell)?;
        if !self.digits.filled().has(cell) {
            self.notes = self.notes.outside(Cells::only(cell));
            self.struck = self.struck.outside(Cells::only(cell));
        }
        self.remove_digit(cell);
        Ok(())
    }

    fn remove_digit(&mut self, cell: Cell) {
        self.corrections += u32::from(self.digits.filled().has(cell));
        self.digits = self.digits.outside(Cells::only(cell));
    }

    fn check_own(&self, cell: Cell) -> Result<(), Refusal> {
        if self.givens.has(cell) {
            return Err(Refusal::new(format!("The digit in {cell} is given, and stays.")));
        }
        Ok(())
    }

    fn check_empty(&self, cell: Cell) -> Result<(), Refusal> {
        if self.digits.filled().has(cell) {
            return Err(Refusal::new(format!("Notes go in empty cells, and {cell} has a digit.")));
        }
        Ok(())
    }
}
