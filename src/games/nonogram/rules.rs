//! A nonogram, and the strokes that its player draws on it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    board::{Board, Clues, Ink, Line},
    hints,
    stroke::Stroke,
};
use crate::{
    cabinet::{
        Outcome, Refusal,
        puzzle::{Advice, CORRECTIONS, Puzzle, Query},
    },
    sound::Cue,
};

#[derive(Clone, Serialize, Deserialize)]
pub struct NonogramDeal {
    pub clues: Clues,
    /// Its place in the gallery, from 0.
    pub picture: Option<u16>,
}

#[derive(Clone)]
pub struct Sheet {
    pub clues: Arc<Clues>,
    pub picture: Option<u16>,
    pub board: Board,
    pub strokes: u32,
    pub corrections: u32,
}

impl Sheet {
    pub fn is_met(&self, line: Line) -> bool {
        self.clues.of(line).is_met_by(self.board.strip(line).filled)
    }

    pub fn lines_left(&self) -> usize {
        self.clues.lines().filter(|&line| !self.is_met(line)).count()
    }

    /// Its cells leave no way to meet its clue.
    pub fn is_broken(&self, line: Line) -> bool {
        self.clues.of(line).fit(self.board.strip(line)).is_none()
    }
}

impl Puzzle for Sheet {
    type Deal = NonogramDeal;
    type Act = Stroke;

    fn dealt(NonogramDeal { clues, picture }: &NonogramDeal) -> Result<Self, Refusal> {
        if clues.check().is_err() || clues.filled_cells() == 0 {
            return Err(Refusal::new("That is no nonogram."));
        }
        let board = clues.blank_board();
        Ok(Self {
            clues: clues.clone().into(),
            picture: *picture,
            board,
            strokes: 0,
            corrections: 0,
        })
    }

    fn act(&mut self, &stroke: &Stroke) -> Result<Option<Cue>, Refusal> {
        let Stroke { from, to, ink } = stroke;
        if !self.board.has(from) || !self.board.has(to) {
            return Err(Refusal::new("That is outside the grid."));
        }
        if from.row != to.row && from.column != to.column {
            return Err(Refusal::new("Both ends have to be in one row, or in one column."));
        }
        let filled = self.board.filled_cells();
        let lines_left = self.lines_left();
        stroke.draw(&mut self.board);
        self.strokes += 1;
        self.corrections += filled.saturating_sub(self.board.filled_cells()) as u32;
        Ok(Some(match ink {
            Ink::Filled if self.lines_left() < lines_left => Cue::Score,
            Ink::Filled => Cue::Open,
            Ink::Crossed | Ink::Blank => Cue::Flag,
        }))
    }

    /// Crosses are only the player's notes.
    fn outcome(&self) -> Option<Outcome> {
        self.clues.lines().all(|line| self.is_met(line)).then_some(Outcome::Won)
    }

    /// By the cells filled and the lines met, so that neither a full grid nor a good start is far ahead.
    fn progress(&self) -> f64 {
        let wanted = self.clues.filled_cells();
        let cells = wanted.saturating_sub(wanted.abs_diff(self.board.filled_cells()));
        let lines = 1.0 - self.lines_left() as f64 / self.clues.lines().count() as f64;
        (cells as f64 / wanted as f64 + lines) / 2.0
    }

    fn moves(&self) -> u32 {
        self.strokes
    }

    fn figures(&self) -> Vec<(&'static str, f64)> {
        vec![(CORRECTIONS, self.corrections.into())]
    }

    fn advise(&self, _query: Query, _last_plan: &[Stroke]) -> Advice<Stroke> {
        hints::advise(&self.clues, &self.board)
    }
}
