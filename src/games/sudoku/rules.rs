//! A sheet as a puzzle of the arcade's.

use super::{
    grid::{Candidate, Grid},
    hints,
    places::Cells,
    sheet::{Sheet, Writing},
};
use crate::{
    cabinet::{
        Outcome, Refusal,
        puzzle::{Advice, CORRECTIONS, Puzzle, Query},
    },
    sound::Cue,
};

impl Puzzle for Sheet {
    type Deal = Vec<Candidate>;
    type Act = Writing;

    fn dealt(givens: &Vec<Candidate>) -> Result<Self, Refusal> {
        let digits: Grid = givens.iter().copied().collect();
        let sheet = Self::new(digits);
        let is_sound = sheet.givens.count() == givens.len() && digits.conflicts().is_empty();
        if is_sound && sheet.givens != Cells::ALL {
            Ok(sheet)
        } else {
            Err(Refusal::new("That is no Sudoku."))
        }
    }

    fn act(&mut self, writing: &Writing) -> Result<Option<Cue>, Refusal> {
        self.write(writing)?;
        Ok(Some(match writing {
            Writing::Put(digit) if self.completes_a_unit(digit.cell) => Cue::Score,
            Writing::Put(_) => Cue::Open,
            _ => Cue::Flag,
        }))
    }

    fn outcome(&self) -> Option<Outcome> {
        let is_solved = self.digits.filled() == Cells::ALL && self.digits.conflicts().is_empty();
        is_solved.then_some(Outcome::Won)
    }

    fn progress(&self) -> f64 {
        let written = self.digits.filled() - self.givens - self.digits.conflicts();
        written.count() as f64 / f64::from(self.effort())
    }

    fn moves(&self) -> u32 {
        self.digits_written
    }

    fn effort(&self) -> u32 {
        (Cells::ALL - self.givens).count() as u32
    }

    fn figures(&self) -> Vec<(&'static str, f64)> {
        vec![(CORRECTIONS, self.corrections.into())]
    }

    fn advise(&self, _query: Query, _last_plan: &[Writing]) -> Advice<Writing> {
        hints::advise(self)
    }
}
