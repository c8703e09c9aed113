//! Drawing only the cells that have changed, so that a move costs the same on any board.

use ratatui::layout::Rect;

use super::MinesweeperView;
use crate::{
    cabinet::{Counters, Scene, Status},
    games::minesweeper::rules::{Cell, Round, Turn},
    ui::Canvas,
};

/// Beyond this many, drawing all cells is as quick.
const MOST_CELLS: usize = 256;

/// What a picture showed, and what has changed since.
#[derive(Clone)]
pub struct Shown {
    conditions: Conditions,
    is_pressed: bool,
    counters: Counters,
    stale: Vec<Cell>,
}

/// A change in any of this needs a whole new picture.
#[derive(Clone, PartialEq)]
struct Conditions {
    visible: Rect,
    flag_mode: bool,
    status: Status,
    is_clear: bool,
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

impl MinesweeperView {
    /// `None` where a cell's look or the note depends on more than that cell.
    fn conditions(&self, round: &Round) -> Option<Conditions> {
        let status = round.status();
        (!status.is_over() && self.coach.is_idle() && !round.setup.is_survey()).then(|| {
            Conditions {
                visible: self.viewport.visible,
                flag_mode: self.flag_mode,
                status,
                is_clear: round.field.is_clear(),
            }
        })
    }

    /// The cells that are under a cursor or a pressed button.
    fn singled_out(&self, round: &Round) -> impl Iterator<Item = Cell> {
        let grid = round.field.grid();
        let pressed = self
            .pointer
            .pressed()
            .into_iter()
            .flat_map(move |(_, cell)| grid.neighbours(cell).chain([cell]));
        let others =
            self.others.iter().map(|other| Cell(other.at)).filter(move |&cell| grid.contains(cell));
        pressed.chain(others).chain([self.cursor])
    }

    pub(super) fn remember(&mut self, round: &Round) {
        self.shown = self.conditions(round).map(|conditions| Shown {
            conditions,
            is_pressed: self.pointer.pressed().is_some(),
            counters: Counters::Same,
            stale: self.singled_out(round).collect(),
        });
    }

    pub fn retouch_board(
        &mut self,
        round: &Round,
        canvas: &mut Canvas,
        area: Rect,
        scene: &Scene,
    ) -> Option<Counters> {
        let meters = self.lay_out(round, canvas.theme, area);
        let shown = self
            .shown
            .take()
            .filter(|shown| self.conditions(round).as_ref() == Some(&shown.conditions))?;
        if shown.counters == Counters::Changed
            || shown.is_pressed != self.pointer.pressed().is_some()
        {
            canvas.fill(meters, canvas.theme.text);
            self.draw_meters(round, canvas, meters, scene);
        }
        for cell in shown.stale.into_iter().chain(self.singled_out(round)) {
            self.draw_cell(round, canvas, cell);
        }
        self.remember(round);
        Some(shown.counters)
    }
}
