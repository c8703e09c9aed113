//! Drawing the board with all that goes round it.

use std::time::Duration;

use ratatui::layout::{Margin, Position, Rect};

use super::{
    MinesweeperView,
    appearance::{Appearance, Finale},
    border::Border,
    cells::Brush,
    controls::KEYS_AT_MOUSE,
    layout::{self, Panel, Plan},
    meters::Meters,
};
use crate::{
    cabinet::{Scene, Viewer},
    games::minesweeper::rules::{Cell, Face, Round},
    ui::Canvas,
};

const FINALE: Duration = Duration::from_millis(700);

impl MinesweeperView {
    /// Places the board and its meters in the area.
    pub(super) fn lay_out(&mut self, round: &Round, canvas: &Canvas, area: Rect, scene: &Scene) {
        self.plan = Plan::new(round.setup, canvas, area, scene.viewer);
        self.viewport.fit(round.field.grid(), &self.plan, self.cursor);
        if canvas.theme.plain {
            self.plan.hug(self.viewport.area, area);
        }
    }

    pub(super) fn meters(&self) -> Meters<'_> {
        Meters {
            plan: &self.plan,
            is_pressed: self.pointer.pressed().is_some(),
            flag_mode: self.flag_mode,
        }
    }

    fn appearance(&self) -> Appearance<'_> {
        Appearance {
            scale: self.plan.scale,
            cursor: self.cursor,
            others: &self.others,
            pressed: self.pointer.pressed(),
            coach: &self.coach,
            led_to: self.led_to,
        }
    }

    pub fn draw_board(&mut self, round: &Round, canvas: &mut Canvas, area: Rect, scene: &Scene) {
        self.lay_out(round, canvas, area, scene);
        if scene.viewer != Viewer::Watcher && canvas.settings.is_on(KEYS_AT_MOUSE) {
            canvas.follow_mouse();
        }
        self.meters().draw(round, canvas, scene);
        let border = Border { plan: &self.plan, viewport: &self.viewport, cursor: self.cursor };
        border.draw(round, canvas);
        canvas.mark_board(self.kept_clear(round).intersection(area));

        let grid = round.field.grid();
        let finale = round.disclosed().zip(scene.revealed).map(|(layout, age)| {
            let centre = round.field.blown().last().copied().unwrap_or(self.last_move);
            let farthest = grid.width.max(grid.height);
            let reach = canvas.animate(age, FINALE).map(|done| (done * f64::from(farthest)) as u32);
            Finale { layout, centre, reach }
        });
        self.draw_cells(round, canvas, finale.as_ref());
        self.meters().ask_for_next_second(canvas, scene);
        self.remember(round, scene);
    }

    /// The cells and their labels. It is stretched along the meters, so that a banner takes the
    /// place of all of them or of none.
    fn kept_clear(&self, round: &Round) -> Rect {
        let Plan { scale, panel, meters, .. } = self.plan;
        let cells = self.viewport.area;
        let labels = layout::labels(round.setup, scale);
        let x = cells.x.saturating_sub(labels.width);
        let y = cells.y.saturating_sub(labels.height);
        let board = Rect::new(x, y, cells.right() - x, cells.bottom() - y);
        board.union(match panel {
            Panel::Column => {
                let rows = meters.inner(Margin::new(0, 1));
                Rect { y: rows.y, height: rows.height, ..board }
            }
            Panel::Band | Panel::Header if meters.width > board.width + 4 => {
                Rect { x: meters.x + 2, width: meters.width - 4, ..board }
            }
            _ => board,
        })
    }

    /// One cell of a game that is not over, if it is in view.
    pub(super) fn draw_cell(&self, round: &Round, canvas: &mut Canvas, cell: Cell) {
        let (x, y) = round.field.grid().xy(cell);
        let at = Position::new(x as u16, y as u16);
        if self.viewport.visible.contains(at) {
            let look = self.appearance().look(round, canvas.theme, cell, None);
            Brush::new(canvas, self.plan.scale, look).draw(canvas, &self.viewport, at);
        }
    }

    /// Nearly always, nearly every cell looks like the others with its face and shade.
    fn draw_cells(&self, round: &Round, canvas: &mut Canvas, finale: Option<&Finale>) {
        let field = &round.field;
        let visible = self.viewport.visible;
        let is_eventful = finale.is_some()
            || self.pointer.pressed().is_some()
            || self.coach.page().is_some()
            || self.coach.odds().is_some();
        let mut usual = [[None; 2]; 13];
        for y in visible.top()..visible.bottom() {
            let first = field.grid().nearest(visible.x.into(), y.into());
            for (x, cell) in (visible.left()..visible.right()).zip((first.0..).map(Cell)) {
                let is_singled_out = cell == self.cursor
                    || round.start == Some(cell)
                    || self.others.iter().any(|other| other.at == cell.0);
                let kind = match field.face(cell) {
                    Face::Number(number) => usize::from(number),
                    Face::Hidden => 9,
                    Face::Flag => 10,
                    Face::Question => 11,
                    _ => 12,
                };
                let mut own = None;
                let known = if is_eventful || is_singled_out {
                    &mut own
                } else {
                    &mut usual[kind][usize::from(x + y) % 2]
                };
                let brush = known.get_or_insert_with(|| {
                    let look = self.appearance().look(round, canvas.theme, cell, finale);
                    Brush::new(canvas, self.plan.scale, look)
                });
                brush.draw(canvas, &self.viewport, Position::new(x, y));
            }
        }
    }
}
