//! What is still possible in a puzzle that is being solved.

use crate::games::sudoku::{
    grid::{Candidate, Digit, Grid},
    places::Cells,
};

#[derive(Clone, Copy)]
pub struct Possibilities {
    /// The candidates of the open cells, and the digits of the others.
    all: Grid,
    open: Cells,
}

/// A cell has no digit left, or a digit has no place.
pub struct Contradiction;

impl Possibilities {
    /// The digits must not be in conflict.
    pub fn of(digits: &Grid) -> Self {
        let open = Cells::ALL - digits.filled();
        let mut all = Grid::FULL;
        for digit in Digit::ALL {
            let own = digits.cells_of(digit);
            let barred = own.iter().fold(Cells::ALL - open - own, |seen, cell| seen | cell.peers());
            all.remove(digit, barred);
        }
        Self { all, open }
    }

    pub fn open(&self) -> Cells {
        self.open
    }

    pub fn is_solved(&self) -> bool {
        self.open.is_empty()
    }

    pub fn digits(&self) -> Grid {
        self.all.outside(self.open)
    }

    pub fn candidates(&self) -> Grid {
        self.all.within(self.open)
    }

    /// The open cells where the digit could go.
    pub fn places(&self, digit: Digit) -> Cells {
        self.all.cells_of(digit) & self.open
    }

    /// The open cells that have two candidates.
    pub fn cells_of_two(&self) -> Cells {
        let [_, two, three] = self.all.depths();
        two - three
    }

    pub fn place(&mut self, candidate: Candidate) {
        let cell = Cells::only(candidate.cell);
        self.all = self.all.outside(cell);
        self.all.add(candidate);
        self.all.remove(candidate.digit, candidate.cell.peers());
        self.open = self.open - cell;
    }

    pub fn strike(&mut self, candidates: &Grid) {
        self.all = self.all.without(candidates);
    }

    /// Places singles until there are none.
    pub fn settle(&mut self) -> Result<(), Contradiction> {
        loop {
            let open = self.open;
            self.place_naked_singles()?;
            if self.open == open && !self.is_solved() {
                self.place_hidden_singles()?;
            }
            if self.open == open {
                return Ok(());
            }
        }
    }

    /// Two that are in conflict leave a cell without a digit, which the next call finds.
    fn place_naked_singles(&mut self) -> Result<(), Contradiction> {
        let [one, two, _] = self.all.depths();
        if one != Cells::ALL {
            return Err(Contradiction);
        }
        let singles = self.open - two;
        for digit in Digit::ALL {
            for cell in (self.all.cells_of(digit) & singles).iter() {
                self.all.remove(digit, cell.peers());
            }
        }
        self.open = self.open - singles;
        Ok(())
    }

    fn place_hidden_singles(&mut self) -> Result<(), Contradiction> {
        for digit in Digit::ALL {
            if self.places(digit).is_empty() {
                continue;
            }
            let singles = self.all.cells_of(digit).alone_in_a_unit().ok_or(Contradiction)?;
            for single in Candidate::in_cells(digit, singles & self.open) {
                // An earlier one may have ruled it out.
                if !self.all.has(single) {
                    return Err(Contradiction);
                }
                self.place(single);
            }
        }
        Ok(())
    }
}
