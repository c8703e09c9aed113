//! What has been worked out so far, and the easiest thing that follows from it.

use std::{cell::OnceCell, collections::BTreeSet};

use super::{
    deduction::{Argument, Clue, Deduction},
    patterns::Clues,
    sight::Sight,
};
use crate::games::minesweeper::{
    rules::Cell,
    solver::{Judgement, Position, Unsolved},
};

/// A tangle of more numbers than this is shown whole, since trimming takes a count for each.
const MOST_TO_TRIM: usize = 60;

pub struct Reasoner<'a> {
    sight: &'a Sight,
    /// `None` if the position is too tangled to count.
    odds: OnceCell<Option<Vec<Option<f64>>>>,
    /// For each cell. An open one is safe.
    known: Vec<Judgement>,
}

impl<'a> Reasoner<'a> {
    /// It starts from the flags that are certainly right, and from no other.
    pub fn new(sight: &'a Sight) -> Self {
        let mut reasoner = Self::trusting(sight);
        for &flag in &sight.flags {
            if reasoner.risk(flag) != Some(1.0) {
                reasoner.known[flag.index()] = Judgement::Guess;
            }
        }
        reasoner
    }

    /// For a game whose flags have all been proved, which saves a count.
    pub fn trusting(sight: &'a Sight) -> Self {
        let judge = |number: &Option<u8>| number.map_or(Judgement::Guess, |_| Judgement::Safe);
        let mut known: Vec<Judgement> = sight.position.numbers.iter().map(judge).collect();
        for mine in sight.flags.iter().chain(&sight.blown) {
            known[mine.index()] = Judgement::Mine;
        }
        Self { sight, odds: OnceCell::new(), known }
    }

    /// `None` for an open cell, and where it cannot be counted.
    pub fn risk(&self, cell: Cell) -> Option<f64> {
        self.odds.get_or_init(|| self.sight.odds().ok()).as_ref()?[cell.index()]
    }

    pub fn accept(&mut self, deduction: &Deduction) {
        for cell in &deduction.cells {
            self.known[cell.index()] = deduction.verdict;
        }
    }

    /// All that the easiest kind of argument proves. Of a tangle it gives only the part at `near`.
    pub fn next(&self, near: Cell) -> Result<Vec<Deduction>, Unsolved> {
        let clues = self.clues();
        for search in [Clues::singles, Clues::lines_and_pairs, Clues::corners] {
            let found = search(&clues);
            if !found.is_empty() {
                return Ok(found);
            }
        }
        match self.tangle(&clues, near)? {
            Some(tangle) => Ok(vec![tangle]),
            None => Ok(self.by_count(&clues)),
        }
    }

    fn judged(&self, judgement: Judgement) -> Vec<Cell> {
        self.sight.grid().cells().filter(|cell| self.known[cell.index()] == judgement).collect()
    }

    fn clues(&self) -> Clues {
        let grid = self.sight.grid();
        let clue = |at: Cell| {
            let shown = self.sight.position.number(at)?;
            let around = |judgement| {
                grid.neighbours(at).filter(move |near| self.known[near.index()] == judgement)
            };
            let unknown: Vec<Cell> = around(Judgement::Guess).collect();
            if unknown.is_empty() {
                return None;
            }
            let need = usize::from(shown).saturating_sub(around(Judgement::Mine).count());
            Some((at, Clue { at, shown, need, unknown }))
        };
        Clues { grid, by_cell: grid.cells().filter_map(clue).collect() }
    }

    /// What these numbers alone prove of each cell.
    fn proved_by(&self, numbers: &[Cell]) -> Result<Vec<Judgement>, Unsolved> {
        let whole = &self.sight.position;
        let mut part = Position { numbers: vec![None; whole.numbers.len()], ..whole.clone() };
        for &cell in numbers {
            part.numbers[cell.index()] = whole.number(cell);
        }
        part.judge_locally(&self.judged(Judgement::Mine), &self.judged(Judgement::Safe))
    }

    fn tangle(&self, clues: &Clues, near: Cell) -> Result<Option<Deduction>, Unsolved> {
        let grid = self.sight.grid();
        let proved = self.proved_by(&clues.all().map(|clue| clue.at).collect::<Vec<_>>())?;
        let in_doubt = self.judged(Judgement::Guess);
        let certain = in_doubt.iter().filter(|cell| proved[cell.index()] != Judgement::Guess);
        let preference = |&cell: &Cell| {
            (cell != near, proved[cell.index()] == Judgement::Mine, grid.distance(cell, near))
        };
        let Some(cell) = certain.copied().min_by_key(preference) else { return Ok(None) };

        let mut numbers = linked_numbers(clues, cell);
        if numbers.len() <= MOST_TO_TRIM {
            numbers.sort_by_key(|&number| grid.distance(number, cell));
            for index in (0..numbers.len()).rev() {
                let left_out = numbers.remove(index);
                if self.proved_by(&numbers)?[cell.index()] == Judgement::Guess {
                    numbers.insert(index, left_out);
                }
            }
        }
        Ok(Some(Deduction {
            argument: Argument::Tangle,
            clues: numbers.iter().map(|number| clues.by_cell[number].clone()).collect(),
            verdict: proved[cell.index()],
            cells: vec![cell],
        }))
    }

    fn by_count(&self, clues: &Clues) -> Vec<Deduction> {
        let in_doubt = self.judged(Judgement::Guess);
        let with_risk = |risk: f64| -> Vec<Cell> {
            in_doubt.iter().copied().filter(|&cell| self.risk(cell) == Some(risk)).collect()
        };
        let safe = with_risk(0.0);
        let (verdict, cells) = if safe.is_empty() {
            (Judgement::Mine, with_risk(1.0))
        } else {
            (Judgement::Safe, safe)
        };
        if cells.is_empty() {
            return Vec::new();
        }
        let found = self.judged(Judgement::Mine).len();
        let left = usize::from(self.sight.position.shape.mines).saturating_sub(found);
        if let Some(clues) = clues.using_up(left) {
            let is_apart = |cell: &Cell| clues.iter().all(|clue| !clue.unknown.contains(cell));
            let cells: Vec<Cell> = in_doubt.iter().copied().filter(is_apart).collect();
            if !cells.is_empty() {
                let argument = Argument::UsedUp { left };
                return vec![Deduction { argument, clues, verdict: Judgement::Safe, cells }];
            }
        }
        let clues = clues.all().cloned().collect();
        vec![Deduction { argument: Argument::WholeCount { left }, clues, verdict, cells }]
    }
}

/// The numbers that a cell has to do with, by way of any cells in doubt.
fn linked_numbers(clues: &Clues, cell: Cell) -> Vec<Cell> {
    let mut waiting: Vec<&Clue> = clues.all().filter(|clue| clue.unknown.contains(&cell)).collect();
    let mut found = BTreeSet::new();
    while let Some(clue) = waiting.pop() {
        if found.insert(clue.at) {
            waiting.extend(clues.linked_to(clue));
        }
    }
    found.into_iter().collect()
}
