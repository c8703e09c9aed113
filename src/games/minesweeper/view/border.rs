//! What lies round the cells: the frame, the signs that there is more, and a Survey's numbers.

use ratatui::{
    layout::{Position, Rect, Size},
    style::Style,
};

use super::{
    layout::{self, LABELS, Plan},
    palette::Palette,
    scale::Scale,
    viewport::Viewport,
};
use crate::{
    cabinet::{Outcome, Status},
    games::minesweeper::rules::{Cell, Round},
    term::{Bevel, Direction},
    ui::{Canvas, Input, Patch, Pixels, centred, kit, row},
};

pub struct Border<'a> {
    pub plan: &'a Plan,
    pub viewport: &'a Viewport,
    /// A Survey's labels mark its row and its column.
    pub cursor: Cell,
}

impl Border<'_> {
    pub fn draw(&self, round: &Round, canvas: &mut Canvas) {
        if self.viewport.area.is_empty() {
            return;
        }
        if !canvas.theme.plain {
            self.draw_frame(round, canvas);
        }
        self.draw_edges(round, canvas);
        if round.setup.is_survey() {
            self.draw_labels(round, canvas);
        }
    }

    /// The cells, and as much of the frame as there is room for.
    fn framed(&self) -> Rect {
        self.viewport.area.outer(self.plan.frame).intersection(self.plan.room)
    }

    fn draw_frame(&self, round: &Round, canvas: &mut Canvas) {
        let theme = canvas.theme;
        let palette = Palette::of(theme);
        let (bevel, plain) = match round.status() {
            Status::Over(Outcome::Won) => (palette.won_frame, theme.good),
            Status::Over(Outcome::Lost) => (palette.lost_frame, theme.bad),
            _ => (palette.frame, theme.frame),
        };
        if canvas.has_pixels && self.plan.scale != Scale::SMALL {
            self.draw_pixel_frame(canvas, bevel);
        } else {
            let colour = if canvas.has_pixels { bevel.face } else { plain };
            kit::frame(canvas, self.viewport.area, self.plan.room, colour);
        }
    }

    fn draw_pixel_frame(&self, canvas: &mut Canvas, bevel: Bevel) {
        let theme = canvas.theme;
        let scale = self.plan.scale;
        let framed = self.framed();
        let cells = Patch::new(
            (self.viewport.area.x - framed.x).into(),
            (2 * (self.viewport.area.y - framed.y)).into(),
            self.viewport.area.width.into(),
            (self.viewport.visible.height * scale.height).into(),
        );
        let is_bevelled = Palette::of(theme).is_bevelled;
        let (mut well, ground) = match scale {
            _ if is_bevelled => (cells, theme.floor),
            // These cells have a gap of their own above them and at their right.
            Scale::MEDIUM => {
                let well = Patch::new(cells.x - 1, cells.y, cells.width + 1, cells.height + 1);
                (well, theme.floor)
            }
            _ => (cells.inset(-1), theme.background),
        };
        if well.y == 0 {
            well = Patch { y: 1, height: well.height - 1, ..well };
        }
        let outer = well.inset(-1);
        let mut pixels = Pixels::new(canvas, framed);
        if is_bevelled {
            pixels.raise(outer, bevel);
        } else {
            pixels.outline(outer, bevel.face);
            pixels.fill(Patch { y: outer.y, height: 1, ..well }, bevel.light);
            pixels.fill(Patch { y: well.y + well.height, height: 1, ..well }, bevel.shade);
        }
        pixels.fill(well, ground);
    }

    /// Clickable signs on each side that hides more of the board.
    fn draw_edges(&self, round: &Round, canvas: &mut Canvas) {
        let theme = canvas.theme;
        let board = self.viewport.area;
        // They stand on the frame, and where there is none, outside the labels.
        let (gap, style) = if theme.plain {
            (layout::labels(round.setup, self.plan.scale), theme.accent.into())
        } else {
            (Size::ZERO, theme.selected)
        };
        let width = self.plan.frame.horizontal.max(1);
        let left = board.x.saturating_sub(width + gap.width);
        let top = board.y.saturating_sub(1 + gap.height);
        let edges = [
            (Direction::Up, "▴", Rect { y: top, height: 1, ..board }),
            (Direction::Down, "▾", Rect { y: board.bottom(), height: 1, ..board }),
            (Direction::Left, "◂", Rect { x: left, width, ..board }),
            (Direction::Right, "▸", Rect { x: board.right(), width, ..board }),
        ];
        for (direction, arrow, edge) in edges {
            let hidden = self.viewport.beyond(round.field.grid(), direction);
            if hidden == 0 {
                continue;
            }
            canvas.button(edge, Input::Nudge(0, direction));
            if direction.offset().0 == 0 {
                canvas.centre(edge, &format!(" {arrow} {hidden} more {arrow} "), style);
            } else if theme.plain {
                for y in (1..edge.height).step_by(3) {
                    canvas.text(row(edge, y), arrow, style);
                }
            } else {
                draw_handle(canvas, edge, arrow, style);
            }
        }
    }

    fn draw_labels(&self, round: &Round, canvas: &mut Canvas) {
        let visible = self.viewport.visible;
        let framed = self.framed();
        let theme = canvas.theme;
        let (cursor_x, cursor_y) = round.field.grid().xy(self.cursor);
        let colour = |n: u16, cursor| if i32::from(n) == cursor { theme.accent } else { theme.dim };
        // A frame is gap enough.
        let left = framed.x - LABELS.width + u16::from(framed.x < self.viewport.area.x);
        for y in visible.top()..visible.bottom() {
            let place = self.viewport.place(Position::new(visible.x, y));
            let label = Rect::new(left, place.y + place.height / 2, 2, 1);
            canvas.right(label, &(y + 1).to_string(), colour(y, cursor_y));
        }
        for x in visible.left()..visible.right() {
            let place = self.viewport.place(Position::new(x, visible.y));
            let units = Rect { y: framed.y - 1, ..place };
            let colour = colour(x, cursor_x);
            // Narrow columns are numbered downwards, tens over units.
            if place.width > 2 || x < 9 {
                canvas.centre(units, &(x + 1).to_string(), colour);
            } else {
                canvas.text(Rect { y: units.y - 1, ..place }, &((x + 1) / 10).to_string(), colour);
                canvas.text(units, &((x + 1) % 10).to_string(), colour);
            }
        }
    }
}

/// A button in the middle of the left or the right edge, tall enough for a finger.
fn draw_handle(canvas: &mut Canvas, edge: Rect, arrow: &str, style: Style) {
    let handle = centred(edge, Size::new(edge.width, 5));
    canvas.fill(handle, style);
    for y in [1, 3] {
        canvas.text(row(handle, y), &arrow.repeat(edge.width.into()), style);
    }
}
