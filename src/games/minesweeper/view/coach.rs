//! What the solver has been asked about the board on screen, and its answers.

use std::sync::{Arc, OnceLock};

use crate::{
    cabinet::{Annotation, Outcome, Status, Work},
    games::minesweeper::{
        coach::{Sight, advise, explain_loss},
        rules::{Cell, Round, Turn},
        solver::Unsolved,
    },
    ui::format,
};

/// Filled in on the solver pool.
type Pending<T> = Arc<OnceLock<Result<T, Unsolved>>>;

/// The hint and the odds that a viewer has asked for.
#[derive(Clone, Default)]
pub struct Coach {
    pub shows_odds: bool,
    wants_advice: bool,
    advice: Option<Pending<Vec<Annotation>>>,
    /// How often the advice has been turned to its next page.
    turned: usize,
    /// From a review or a lesson. It comes before the advice.
    pub given: Option<Annotation>,
    odds: Option<Pending<Vec<Option<f64>>>>,
}

fn ask<T: Send + Sync + 'static>(
    answer: &mut Option<Pending<T>>,
    solve: impl FnOnce() -> Result<T, Unsolved> + Send + 'static,
) -> Work<Turn> {
    let answer = answer.insert(Pending::default()).clone();
    Box::new(move || {
        answer.get_or_init(solve);
        Ok(None)
    })
}

impl Coach {
    /// Takes note of a turn that has been played.
    pub fn follow(&mut self, round: &Round, turn: &Turn) {
        if *turn == Turn::Hint && !self.pages().is_empty() {
            return self.turn_page();
        }
        let is_lost = round.status() == Status::Over(Outcome::Lost) && round.setup.has_coach();
        self.wants_advice = *turn == Turn::Hint || is_lost;
        self.advice = None;
        self.turned = 0;
        match turn {
            Turn::ShowOdds(shown) => self.shows_odds = *shown,
            Turn::Open(_) | Turn::Chord(_) => self.odds = None,
            _ => {}
        }
        self.shows_odds &= !round.status().is_over();
    }

    /// What the solver has still to be asked.
    pub fn work(&mut self, round: &Round, cursor: Cell) -> Option<Work<Turn>> {
        if std::mem::take(&mut self.wants_advice) {
            if let Some(&fatal) = round.field.blown().last() {
                let sight = Sight::before_last_opening(round);
                let wrong_flag = round.fatal_flag();
                return Some(ask(&mut self.advice, move || {
                    explain_loss(&sight, fatal, wrong_flag)
                }));
            }
            let sight = Sight::of(round);
            return Some(ask(&mut self.advice, move || advise(&sight, cursor)));
        }
        (self.shows_odds && self.odds.is_none()).then(|| {
            let sight = Sight::of(round);
            ask(&mut self.odds, move || sight.odds())
        })
    }

    /// Whether it adds nothing to the picture.
    pub fn is_idle(&self) -> bool {
        !self.shows_odds && self.advice.is_none() && self.given.is_none()
    }

    fn pages(&self) -> &[Annotation] {
        let answer = self.advice.as_ref().and_then(|advice| advice.get());
        answer.and_then(|pages| pages.as_deref().ok()).unwrap_or_default()
    }

    pub fn has_several_pages(&self) -> bool {
        self.pages().len() > 1
    }

    pub fn is_at_first_page(&self) -> bool {
        self.given.is_none() && self.turned == 0
    }

    /// After the last comes the first.
    pub fn turn_page(&mut self) {
        self.turned += 1;
    }

    fn page_index(&self) -> usize {
        self.turned % self.pages().len().max(1)
    }

    pub fn page(&self) -> Option<&Annotation> {
        self.given.as_ref().or_else(|| self.pages().get(self.page_index()))
    }

    /// Where the cursor goes. In play that is the end of a proof, so that a player who opens
    /// at once does not hit a mine that the proof only passes by.
    pub fn destination(&self, round: &Round) -> Option<Cell> {
        let page = if round.status().is_over() {
            self.page()
        } else {
            self.given.as_ref().or(self.pages().last())
        };
        page?.focus().map(Cell).filter(|&cell| round.field.grid().contains(cell))
    }

    pub fn odds(&self) -> Option<&[Option<f64>]> {
        self.odds.as_ref().filter(|_| self.shows_odds)?.get()?.as_deref().ok()
    }

    pub fn note(&self, round: &Round) -> Option<String> {
        const TOO_HARD: &str = "This position is too tangled for the solver to count exactly.";
        let Some(answer) = self.advice.as_ref().and_then(|advice| advice.get()) else {
            let odds = self.odds.as_ref().filter(|_| self.shows_odds)?.get()?;
            let Ok(odds) = odds else { return Some(TOO_HARD.into()) };
            let mut far =
                round.field.grid().cells().filter(|&cell| !round.field.touches_number(cell));
            let rest = far
                .find_map(|cell| odds[cell.index()])
                .map(|odds| format!(" The rest: {}.", format::honest_percent(odds)));
            return Some(format!(
                "The chance of a mine in percent; ok is safe, !! a mine.{}",
                rest.unwrap_or_default()
            ));
        };
        let Ok(pages) = answer else { return Some(TOO_HARD.into()) };
        let index = self.page_index();
        let words = &pages.get(index)?.words;
        Some(format::numbered(words, index, pages.len()))
    }
}
