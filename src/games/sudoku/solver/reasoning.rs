//! Solving as a person does, by the simplest technique that helps.

use clap::ValueEnum;

use super::{
    chains,
    deduction::{Deduction, Elimination},
    patterns,
    possibilities::Possibilities,
};
use crate::games::sudoku::{
    grid::{Candidate, Digit, Grid},
    places::Unit,
};

/// A puzzle's grade is that of the hardest technique that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Difficulty {
    /// Singles
    Easy,
    /// Locked candidates
    Medium,
    /// Pairs and triples
    Hard,
    /// X-wing, swordfish and XY-wing
    Expert,
    /// Chains
    Master,
}

impl Difficulty {
    pub const ALL: [Self; 5] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Master];

    pub fn word(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
            Self::Master => "master",
        }
    }
}

type Technique = fn(&Possibilities) -> Option<Elimination>;

/// Those beyond singles, the simplest first.
const TECHNIQUES: [(Difficulty, Technique); 7] = [
    (Difficulty::Medium, patterns::locked),
    (Difficulty::Hard, |state| patterns::subset(state, 2)),
    (Difficulty::Hard, |state| patterns::subset(state, 3)),
    (Difficulty::Expert, |state| patterns::fish(state, 2)),
    (Difficulty::Expert, patterns::xy_wing),
    (Difficulty::Expert, |state| patterns::fish(state, 3)),
    (Difficulty::Master, chains::shortest),
];

fn eliminate(state: &Possibilities, limit: Difficulty) -> Option<(Difficulty, Elimination)> {
    let mut allowed = TECHNIQUES.into_iter().take_while(|(grade, _)| *grade <= limit);
    allowed.find_map(|(grade, technique)| Some((grade, technique(state)?)))
}

/// `None` if the techniques up to `limit` do not solve it. Its digits must not be in conflict.
pub fn grade(puzzle: &Grid, limit: Difficulty) -> Option<Difficulty> {
    let mut state = Possibilities::of(puzzle);
    let mut hardest = Difficulty::Easy;
    loop {
        state.settle().ok()?;
        if state.is_solved() {
            return Some(hardest);
        }
        let (grade, elimination) = eliminate(&state, limit)?;
        state.strike(&elimination.struck);
        hardest = hardest.max(grade);
    }
}

fn hidden_single(state: &Possibilities, unit: Unit) -> Option<Deduction> {
    Digit::ALL.into_iter().find_map(|digit| {
        let places = state.places(digit) & unit.cells();
        let cell = places.first().filter(|_| !places.has_several())?;
        Some(Deduction::HiddenSingle(Candidate { cell, digit }, unit))
    })
}

fn naked_single(state: &Possibilities) -> Option<Deduction> {
    let candidates = state.candidates();
    let [_, several, _] = candidates.depths();
    candidates.outside(several).iter().next().map(Deduction::NakedSingle)
}

/// The step that a person would find first.
pub fn next_step(state: &Possibilities) -> Option<Deduction> {
    let single = Unit::all().find_map(|unit| hidden_single(state, unit));
    single
        .or_else(|| naked_single(state))
        .or_else(|| Some(Deduction::Elimination(eliminate(state, Difficulty::Master)?.1.into())))
}
