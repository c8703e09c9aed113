//! The steps that lead from what a player sees to one certain cell.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    deduction::{Argument, Deduction},
    reasoner::Reasoner,
    sight::Sight,
};
use crate::{
    cabinet::{Annotation, Meaning},
    games::minesweeper::{
        rules::{Cell, Grid},
        solver::{Judgement, Unsolved},
    },
    support::interrupt,
};

/// A longer proof has its first steps told as one.
const MOST_STEPS_TOLD: usize = 7;
const MOST_ROUNDS: usize = 200;
/// So many of the nearest cells compete for the shortest proof.
const CANDIDATES: usize = 40;

/// What a proof is to be of.
#[derive(Clone, Copy, Debug)]
pub enum Wanted {
    This(Cell),
    SafeNear(Cell),
    MineNear(Cell),
}

#[derive(Clone, Debug)]
pub struct Proof {
    pub cell: Cell,
    /// Those that `last` rests on, in their order.
    pub earlier: Vec<Deduction>,
    /// It settles the cell.
    pub last: Deduction,
}

/// Every deduction so far.
struct Trail {
    grid: Grid,
    /// Each with the round that found it.
    steps: Vec<(usize, Deduction)>,
    /// The first step that settled a cell.
    settled_by: BTreeMap<Cell, usize>,
}

impl Wanted {
    fn near(self) -> Cell {
        let (Self::This(cell) | Self::SafeNear(cell) | Self::MineNear(cell)) = self;
        cell
    }

    fn is_met_by(self, cell: Cell, verdict: Judgement) -> bool {
        match self {
            Self::This(own) => cell == own,
            Self::SafeNear(_) => verdict == Judgement::Safe,
            Self::MineNear(_) => verdict == Judgement::Mine,
        }
    }
}

impl Proof {
    /// With the easiest patterns that will do. `None` if nothing of the kind is certain.
    pub fn find(sight: &Sight, wanted: Wanted) -> Result<Option<Self>, Unsolved> {
        let mut reasoner = Reasoner::new(sight);
        let mut trail =
            Trail { grid: sight.grid(), steps: Vec::new(), settled_by: BTreeMap::new() };
        for round in (0..MOST_ROUNDS).take_while(|_| !interrupt::should_stop()) {
            let found = reasoner.next(wanted.near())?;
            if found.is_empty() {
                return Ok(None);
            }
            let first_new = trail.steps.len();
            for deduction in found {
                reasoner.accept(&deduction);
                trail.add(round, deduction);
            }
            if let Some(proof) = trail.shortest(first_new, wanted) {
                return Ok(Some(proof));
            }
        }
        Err(Unsolved::OverBudget)
    }

    /// The step that takes the most to see.
    pub fn hardest(&self) -> &Deduction {
        let steps = self.earlier.iter().chain([&self.last]);
        steps.max_by_key(|step| step.pattern()).unwrap_or(&self.last)
    }

    /// Marks the cell, the numbers of the hardest step, and the mines that were found on the way.
    pub fn marked_on(&self, annotation: Annotation) -> Annotation {
        let marked = annotation
            .marking(self.last.meaning(), [self.cell])
            .marking(Meaning::Evidence, self.hardest().numbers());
        mark_cells_of(&self.earlier, marked)
    }

    /// A page for each step. What a step has proved stays marked on the later ones.
    pub fn pages(&self) -> Vec<Annotation> {
        let untold = self.earlier.len().saturating_sub(MOST_STEPS_TOLD - 1);
        let mut pages = Vec::new();
        if untold > 0 {
            let words = "To begin with, the numbers beside them settle the marked cells.";
            pages.push(mark_cells_of(&self.earlier[..untold], Annotation::new(words)));
        }
        for (index, step) in self.earlier.iter().enumerate().skip(untold) {
            let page = step.marked_on(Annotation::new(step.words()));
            pages.push(mark_cells_of(&self.earlier[..index], page));
        }
        let page = Annotation::new(self.last.words()).marking(self.last.meaning(), [self.cell]);
        pages.push(mark_cells_of(&self.earlier, self.last.marked_on(page)));
        pages
    }
}

fn mark_cells_of(steps: &[Deduction], annotation: Annotation) -> Annotation {
    let mark = |marked: Annotation, step: &Deduction| {
        marked.marking(step.meaning(), step.cells.iter().copied())
    };
    steps.iter().fold(annotation, mark)
}

impl Trail {
    fn add(&mut self, round: usize, deduction: Deduction) {
        for &cell in &deduction.cells {
            self.settled_by.entry(cell).or_insert(self.steps.len());
        }
        self.steps.push((round, deduction));
    }

    /// Among the proofs that end in one of the steps from `first` on.
    fn shortest(&self, first: usize, wanted: Wanted) -> Option<Proof> {
        let mut candidates: Vec<(usize, Cell)> = Vec::new();
        for (index, (_, step)) in self.steps.iter().enumerate().skip(first) {
            let met = step.cells.iter().filter(|&&cell| wanted.is_met_by(cell, step.verdict));
            candidates.extend(met.map(|&cell| (index, cell)));
        }
        candidates.sort_by_key(|&(_, cell)| self.grid.distance(cell, wanted.near()));
        let proof = |(last, cell): (usize, Cell)| Proof {
            cell,
            earlier: self
                .grounds(last)
                .into_iter()
                .map(|step| self.steps[step].1.clone())
                .collect(),
            last: self.steps[last].1.clone(),
        };
        candidates.into_iter().take(CANDIDATES).map(proof).min_by_key(|proof| proof.earlier.len())
    }

    /// The steps that this one rests on, directly or not.
    fn grounds(&self, last: usize) -> BTreeSet<usize> {
        let mut found = BTreeSet::new();
        let mut waiting = self.direct_grounds(last);
        while let Some(step) = waiting.pop() {
            if found.insert(step) {
                waiting.extend(self.direct_grounds(step));
            }
        }
        found
    }

    fn direct_grounds(&self, index: usize) -> Vec<usize> {
        let (round, step) = &self.steps[index];
        let cells: Vec<Cell> = match step.argument {
            Argument::UsedUp { .. } | Argument::WholeCount { .. } => {
                self.settled_by.keys().copied().collect()
            }
            _ => step.numbers().flat_map(|number| self.grid.neighbours(number)).collect(),
        };
        // A number that has its mines needs to know nothing of its other cells.
        let needs_only_mines =
            step.argument == Argument::OneNumber && step.verdict == Judgement::Safe;
        let is_needed = |&earlier: &usize| {
            let (earlier_round, earlier) = &self.steps[earlier];
            earlier_round < round && (earlier.verdict == Judgement::Mine || !needs_only_mines)
        };
        cells
            .iter()
            .filter_map(|cell| self.settled_by.get(cell).copied())
            .filter(is_needed)
            .collect()
    }
}
