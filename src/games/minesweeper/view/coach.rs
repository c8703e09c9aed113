//! What the solver has been asked about the board on screen, and its answers.

use std::sync::{Arc, OnceLock};

use crate::{
    cabinet::{Outcome, Status, Work},
    games::minesweeper::{
        rules::{Cell, Cover, Round, Turn},
        solver::{self, Advice, Judgement, Position, Unsolved},
    },
    ui::format,
};

/// Filled in on the solver pool.
type Finding<T> = Arc<OnceLock<Result<T, Unsolved>>>;

/// The hint and the odds that a viewer has asked for.
#[derive(Clone, Default)]
pub struct Coach {
    pub shows_odds: bool,
    wants_advice: bool,
    advice: Option<Finding<Advice>>,
    odds: Option<Finding<Vec<Option<f64>>>>,
}

fn ask<T: Send + Sync + 'static>(
    answer: &mut Option<Finding<T>>,
    solve: impl FnOnce() -> Result<T, Unsolved> + Send + 'static,
) -> Work<Turn> {
    let answer = answer.insert(Finding::default()).clone();
    Box::new(move || {
        answer.get_or_init(solve);
        Ok(None)
    })
}

impl Coach {
    /// Takes note of a turn that has been played.
    pub fn follow(&mut self, round: &Round, turn: &Turn) {
        let is_lost = round.status() == Status::Over(Outcome::Lost) && round.setup.has_coach();
        self.wants_advice = *turn == Turn::Hint || is_lost && round.fatal_flag().is_none();
        self.advice = None;
        match turn {
            Turn::ShowOdds(shown) => self.shows_odds = *shown,
            Turn::Open(_) | Turn::Chord(_) => self.odds = None,
            _ => {}
        }
        self.shows_odds &= !round.status().is_over();
    }

    /// What the solver has still to be asked.
    pub fn work(&mut self, round: &Round, cursor: Cell) -> Option<Work<Turn>> {
        let field = &round.field;
        if std::mem::take(&mut self.wants_advice) {
            let position = Position::of(field);
            let fatal = field.blown().last().copied();
            let is_flag = |&cell: &Cell| field.cover(cell) == Cover::Flag;
            let flags: Vec<Cell> = field.grid().cells().filter(is_flag).collect();
            return Some(ask(&mut self.advice, move || match fatal {
                Some(fatal) => solver::post_mortem(&position, fatal),
                None => solver::advise(&position, &flags, cursor),
            }));
        }
        (self.shows_odds && self.odds.is_none()).then(|| {
            let position = Position::of(field);
            ask(&mut self.odds, move || position.odds())
        })
    }

    /// Whether it adds nothing to the picture.
    pub fn is_idle(&self) -> bool {
        !self.shows_odds && self.advice.is_none()
    }

    pub fn advice(&self) -> Option<&Advice> {
        self.advice.as_ref()?.get()?.as_ref().ok()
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
        let Ok(Advice { cell, verdict, reason, .. }) = answer else { return Some(TOO_HARD.into()) };
        let (x, y) = round.field.grid().xy(*cell);
        let place = format!("Row {}, col {}", y + 1, x + 1);
        Some(match (round.status().is_over(), verdict) {
            (false, Judgement::Safe) => format!("{place} is safe: {reason}."),
            (false, Judgement::Mine) => format!("{place} is a mine: {reason}."),
            (false, Judgement::Guess) => format!("No cell is certain. {place} {reason}."),
            (true, Judgement::Guess) => format!("A guess was forced: {reason}."),
            (true, _) => format!("{place} was safe: {reason}."),
        })
    }
}
