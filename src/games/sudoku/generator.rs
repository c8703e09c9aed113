//! Making a puzzle of a grade: fill a grid, and dig out pairs of opposite cells for as long as one
//! solution remains. Seeded output depends on each throw of the dice here.

use super::{
    grid::{Candidate, Digit, Grid},
    places::{CELL_COUNT, Cell, Cells, Unit},
    solver::{
        possibilities::Possibilities,
        reasoning::{self, Difficulty},
        search,
    },
};
use crate::{cabinet::puzzle::Dice, support::interrupt};

/// The rarest grade takes about ten grids.
const MOST_GRIDS: usize = 10_000;
/// An easy puzzle keeps so many, since singles alone can be hard to find in a sparse grid.
const EASY_GIVENS: usize = 36;

pub struct Generated {
    pub puzzle: Grid,
    pub solution: Grid,
}

/// `None` if it was stopped.
pub fn generate(grade: Difficulty, dice: &mut Dice) -> Option<Generated> {
    let mut tries = (0..MOST_GRIDS).take_while(|_| !interrupt::should_stop());
    tries.find_map(|_| {
        let solution = full_grid(dice)?;
        let pairs = shuffled_pairs(dice);
        let least = if grade == Difficulty::Easy { EASY_GIVENS } else { 0 };
        let givens = dig(&solution, &pairs, least);
        let givens = adjust(&solution, givens, &pairs, grade)?;
        Some(Generated { puzzle: solution.within(givens), solution })
    })
}

/// The three boxes on a diagonal are free of each other, and any filling of them can be completed.
fn full_grid(dice: &mut Dice) -> Option<Grid> {
    let mut start = Grid::default();
    for unit in [0, 4, 8].map(Unit::Box) {
        let mut digits = Digit::ALL;
        dice.shuffle(&mut digits);
        for (cell, digit) in unit.cells().iter().zip(digits) {
            start.add(Candidate { cell, digit });
        }
    }
    let grid = search::complete(Possibilities::of(&start))?;
    // The search tries low digits first, which must not show.
    let mut renamed = Digit::ALL;
    dice.shuffle(&mut renamed);
    Some(grid.iter().map(|own| Candidate { digit: renamed[own.digit.index()], ..own }).collect())
}

fn shuffled_pairs(dice: &mut Dice) -> Vec<Cells> {
    let half = Cell::all().take(CELL_COUNT.div_ceil(2));
    let mut pairs: Vec<Cells> =
        half.map(|cell| Cells::from_iter([cell, cell.opposite()])).collect();
    dice.shuffle(&mut pairs);
    pairs
}

/// Gives the cells that are left, of which there are at least `least`.
fn dig(solution: &Grid, pairs: &[Cells], least: usize) -> Cells {
    let mut givens = Cells::ALL;
    for &pair in pairs {
        let fewer = givens - pair;
        if fewer.count() >= least && are_forced(&solution.within(pair), &solution.within(fewer)) {
            givens = fewer;
        }
    }
    givens
}

/// Whether every solution of the puzzle has these digits.
fn are_forced(digits: &Grid, puzzle: &Grid) -> bool {
    let mut state = Possibilities::of(puzzle);
    digits.iter().all(|candidate| {
        let mut otherwise = state;
        otherwise.strike(&Grid::from_iter([candidate]));
        state.place(candidate);
        search::is_impossible(otherwise)
    })
}

/// A puzzle that is too hard often has the grade with one pair put back.
fn adjust(solution: &Grid, givens: Cells, pairs: &[Cells], grade: Difficulty) -> Option<Cells> {
    let grade_of = |givens: Cells| reasoning::grade(&solution.within(givens), grade);
    match grade_of(givens) {
        Some(own) => (own == grade).then_some(givens),
        None => {
            let mut eased =
                pairs.iter().filter(|pair| !pair.meets(givens)).map(|&pair| givens | pair);
            eased.find(|&more| grade_of(more) == Some(grade))
        }
    }
}
