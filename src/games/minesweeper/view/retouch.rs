//! Drawing only the cells that have changed, so that a move costs the same on any board.

use ratatui::layout::Rect;

use super::{
    MinesweeperView,
    shown::{Conditions, Shown},
};
use crate::{
    cabinet::{Counters, Scene},
    games::minesweeper::rules::{Cell, Round},
    ui::Canvas,
};

impl MinesweeperView {
    /// `None` where a cell's look or the note depends on more than that cell.
    fn conditions(&self, round: &Round) -> Option<Conditions> {
        let status = round.status();
        (!status.is_over() && self.coach.is_idle() && !round.setup.is_survey()).then(|| {
            Conditions {
                plan: self.plan,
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

    pub(super) fn remember(&mut self, round: &Round, scene: &Scene) {
        self.shown = self.conditions(round).map(|conditions| Shown {
            conditions,
            is_pressed: self.pointer.pressed().is_some(),
            pixel_seconds: self.meters().pixel_seconds(scene),
            counters: Counters::Same,
            stale: self.singled_out(round).collect(),
        });
    }

    /// Draws only the cells that have changed. `None` if it takes a whole new picture.
    pub fn retouch_board(
        &mut self,
        round: &Round,
        canvas: &mut Canvas,
        area: Rect,
        scene: &Scene,
    ) -> Option<Counters> {
        self.lay_out(round, canvas, area, scene);
        let shown = self
            .shown
            .take()
            .filter(|shown| self.conditions(round).as_ref() == Some(&shown.conditions))?;
        if shown.counters == Counters::Changed
            || shown.is_pressed != self.pointer.pressed().is_some()
            || shown.pixel_seconds != self.meters().pixel_seconds(scene)
        {
            canvas.fill(self.plan.meters, canvas.theme.text);
            self.meters().draw(round, canvas, scene);
        }
        for cell in shown.stale.into_iter().chain(self.singled_out(round)) {
            self.draw_cell(round, canvas, cell);
        }
        self.meters().ask_for_next_second(canvas, scene);
        self.remember(round, scene);
        Some(shown.counters)
    }
}
