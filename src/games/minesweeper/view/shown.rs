//! What the last picture showed, and which cells have changed since.

use ratatui::layout::Rect;

use super::layout::Plan;
use crate::{
    cabinet::{Counters, Status},
    games::minesweeper::rules::{Cell, Round, Turn},
};

/// Beyond this many, drawing all cells is as quick.
const MOST_CELLS: usize = 256;

/// What a picture showed, and what has changed since.
#[derive(Clone)]
pub struct Shown {
    pub conditions: Conditions,
    pub is_pressed: bool,
    pub pixel_seconds: Option<u64>,
    pub counters: Counters,
    pub stale: Vec<Cell>,
}

/// A change in any of this needs a whole new picture.
#[derive(Clone, PartialEq)]
pub struct Conditions {
    pub plan: Plan,
    pub visible: Rect,
    pub flag_mode: bool,
    pub status: Status,
    pub is_clear: bool,
}

impl Shown {
    /// Notes what a turn that took effect has changed.
    pub fn after(mut self, round: &Round, turn: &Turn) -> Option<Self> {
        self.stale.extend(match turn {
            Turn::Open(_) | Turn::Chord(_) => round.field.uncovered(),
            Turn::Flag(cell) | Turn::Question(cell) | Turn::Unmark(cell) => {
                std::slice::from_ref(cell)
            }
            _ => return None,
        });
        (self.stale.len() <= MOST_CELLS).then_some(Self { counters: Counters::Changed, ..self })
    }
}
