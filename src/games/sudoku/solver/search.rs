//! Finding solutions by trial and error.

use super::possibilities::Possibilities;
use crate::games::sudoku::{
    grid::{Candidate, Digit, Grid},
    places::Unit,
};

/// How many trials a search may make: about a second. Its memory is a stack of at most 81 grids.
pub const BUDGET: u32 = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solutions {
    None,
    One(Grid),
    Several,
    /// The budget ran out.
    Undecided,
}

struct Search {
    trials_left: u32,
    wanted: usize,
    found: Vec<Grid>,
}

impl Search {
    fn run(start: Possibilities, wanted: usize, budget: u32) -> Self {
        let mut search = Self { trials_left: budget, wanted, found: Vec::new() };
        search.explore(start);
        search
    }

    fn explore(&mut self, mut state: Possibilities) {
        while self.found.len() < self.wanted && self.trials_left > 0 && state.settle().is_ok() {
            let Some(trial) = next_trial(&state) else { return self.found.push(state.digits()) };
            self.trials_left -= 1;
            let mut tried = state;
            tried.place(trial);
            self.explore(tried);
            state.strike(&Grid::from_iter([trial]));
        }
    }
}

/// One of only two options if there is such a thing, since then either answer places a digit.
fn next_trial(state: &Possibilities) -> Option<Candidate> {
    let candidates = state.candidates();
    let first_in = |cell| Some(Candidate { cell, digit: candidates.digit_at(cell)? });
    let of_two_places = |digit: Digit| {
        let mut places = Unit::all().map(|unit| unit.cells() & state.places(digit));
        Some(Candidate { cell: places.find(|cells| cells.count() == 2)?.first()?, digit })
    };
    let any_cell = state.open().first()?;
    match state.cells_of_two().first() {
        Some(cell) => first_in(cell),
        None => Digit::ALL.into_iter().find_map(of_two_places).or_else(|| first_in(any_cell)),
    }
}

pub fn solve(puzzle: &Grid, budget: u32) -> Solutions {
    if !puzzle.conflicts().is_empty() {
        return Solutions::None;
    }
    let search = Search::run(Possibilities::of(puzzle), 2, budget);
    match search.found[..] {
        [_, _, ..] => Solutions::Several,
        _ if search.trials_left == 0 => Solutions::Undecided,
        [solution] => Solutions::One(solution),
        [] => Solutions::None,
    }
}

/// Any solution.
pub fn complete(start: Possibilities) -> Option<Grid> {
    Search::run(start, 1, BUDGET).found.pop()
}

/// True only if that has been proved.
pub fn is_impossible(start: Possibilities) -> bool {
    let search = Search::run(start, 1, BUDGET);
    search.found.is_empty() && search.trials_left > 0
}
