//! One step of reasoning: what follows, and why.

use crate::games::sudoku::{
    grid::{Candidate, Digit, Grid},
    places::{Cell, Cells, Unit},
};

pub enum Deduction {
    /// The cell's only candidate.
    NakedSingle(Candidate),
    /// The digit's only place in a unit.
    HiddenSingle(Candidate, Unit),
    Elimination(Box<Elimination>),
}

pub struct Elimination {
    pub pattern: Pattern,
    pub struck: Grid,
}

pub enum Pattern {
    /// All of a digit's places in `base` lie in `cover` too.
    Locked { digit: Digit, base: Unit, cover: Unit },
    /// So many cells have only so many digits between them.
    NakedSet(Subset),
    /// So many digits have only so many places between them.
    HiddenSet(Subset),
    /// All of a digit's places in so many lines lie in so many lines across them.
    Fish { digit: Digit, bases: Vec<Unit>, covers: Vec<Unit> },
    /// Whichever of its two digits the pivot has, the wing that shares it is `digit`.
    XyWing { pivot: Cell, wings: [Candidate; 2], digit: Digit },
    /// If the first is false the second is true, then the third is false, and so on. So one of its
    /// ends is true.
    Chain(Vec<Candidate>),
}

pub struct Subset {
    pub unit: Unit,
    pub cells: Cells,
    pub digits: Vec<Digit>,
}

impl Pattern {
    /// `None` if there is nothing to strike.
    pub fn striking(self, struck: Grid) -> Option<Elimination> {
        (struck != Grid::default()).then_some(Elimination { pattern: self, struck })
    }
}
