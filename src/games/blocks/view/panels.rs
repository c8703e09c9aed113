//! What stands round the field: its walls, the hold, the previews, splits, and the latest clear.

use std::time::Duration;

use ratatui::{
    layout::{Alignment, Margin, Rect},
    style::Style,
};

use super::{
    flash::hue_of,
    grid::{Grid, Scale},
    layout::Layout,
    look::{Look, Looks},
};
use crate::{
    games::blocks::rules::{Mode, PREVIEWS, Piece, Run, Shape},
    term::Hue,
    ui::{Canvas, Patch, Pixels, below, centred, format, kit, row, top},
};

/// From this height of the stack on, the walls warn.
const DANGER: usize = 16;
/// A clear's name stays up for so many pieces.
const NAMED_FOR: u32 = 3;

pub struct Panels<'a> {
    pub run: &'a Run,
    pub layout: Layout,
    /// Of the player's best win.
    pub best_splits: &'a [Duration],
}

impl Panels<'_> {
    /// Covers whatever was there before.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let Layout { left, right, .. } = self.layout;
        canvas.fill(left, Style::new());
        canvas.fill(right, Style::new());
        self.draw_walls(canvas, area);
        self.draw_meter(canvas);
        let mut rest = self.draw_hold(canvas, left);
        if self.run.status.is_over() && !self.run.mode.splits().is_empty() {
            // The result's banner takes the left.
            self.draw_splits(canvas, right);
            return;
        }
        self.draw_next(canvas, right);
        if self.run.mode == Mode::Battle {
            rest = self.draw_figures(canvas, rest);
        } else if !self.run.mode.splits().is_empty() {
            rest = self.draw_splits(canvas, rest);
        }
        self.draw_news(canvas, rest);
    }

    fn scale(&self) -> Scale {
        self.layout.field.scale
    }

    /// An empty row after a section, where there is room.
    fn gap(&self) -> u16 {
        u16::from(self.scale() > Scale::HALF)
    }

    fn draw_walls(&self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let board = self.layout.board;
        let colour = if self.run.well.field.height() >= DANGER {
            theme.hue(Hue::Coral)
        } else {
            theme.frame
        };
        // It is open at the top.
        let walled =
            Rect { height: board.height + 1, y: board.y, ..board.outer(Margin::new(1, 0)) };
        kit::frame(canvas, board, walled.intersection(area), colour);
    }

    fn draw_meter(&self, canvas: &mut Canvas) {
        let meter = self.layout.meter();
        canvas.fill(meter, Style::new());
        let rows = self.scale().size(0, self.run.garbage.rows() as u16).height;
        for line in below(meter, meter.height.saturating_sub(rows)).rows() {
            canvas.text(line, "▲", canvas.theme.danger);
        }
    }

    /// Each piece has a slot of this many rows.
    fn slot_rows(&self) -> u16 {
        self.scale().size(0, 3).height
    }

    /// What so many pieces lie on.
    fn draw_tray(&self, canvas: &mut Canvas, area: Rect, slots: u16) {
        if canvas.has_pixels && self.scale() > Scale::HALF {
            let colour = canvas.theme.panel;
            let mut pixels = Pixels::new(canvas, top(area, slots * self.slot_rows() + self.gap()));
            pixels.fill_rounded(
                Patch { y: 1, height: pixels.whole().height - 2, ..pixels.whole() },
                colour,
            );
        }
    }

    fn draw_piece(&self, canvas: &mut Canvas, slot: Rect, shape: Shape, look: Look) {
        let (columns, lowest) = match shape {
            Shape::I => (4, 2),
            Shape::O => (2, 0),
            _ => (3, 1),
        };
        let mut looks = Looks::AIR;
        looks.put(Piece { x: 0, y: -lowest, ..Piece::above_field(shape) }, look);
        let size = self.scale().size(columns, 2);
        let area = centred(top(below(slot, self.gap()), size.height), size);
        Grid { area, scale: self.scale() }.draw(canvas, &looks, Some(&Looks::AIR));
    }

    fn draw_hold(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let inside = kit::heading(canvas, area, "Hold", Hue::Violet, "");
        self.draw_tray(canvas, inside, 1);
        if let Some(shape) = self.run.supply.hold {
            let is_spent = self.run.falling.is_some_and(|falling| !falling.may_hold);
            let look = if is_spent { Look::Garbage } else { Look::Block(shape) };
            self.draw_piece(canvas, inside, shape, look);
        }
        below(inside, self.slot_rows() + 2 * self.gap())
    }

    fn draw_next(&self, canvas: &mut Canvas, area: Rect) {
        let width = area.width.min(self.scale().size(4, 0).width + 4);
        let mut rest = kit::heading(canvas, Rect { width, ..area }, "Next", Hue::Teal, "");
        self.draw_tray(canvas, rest, PREVIEWS as u16);
        for &shape in &self.run.supply.next {
            self.draw_piece(canvas, rest, shape, Look::Block(shape));
            rest = below(rest, self.slot_rows());
        }
    }

    fn draw_splits(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let theme = canvas.theme;
        let marks = self.run.mode.splits();
        let inside = kit::heading(canvas, area, "Splits", Hue::Sky, "");
        let digits = if area.width >= 16 { 2 } else { 1 };
        for (index, (line, mark)) in inside.rows().zip(marks).enumerate() {
            let best = self.best_splits.get(index).map(Duration::as_secs_f64);
            let own = self.run.tally.splits.get(index).map(Duration::as_secs_f64);
            let rest = canvas.text(line, &format!("{mark:>2} "), theme.dim);
            let time = own.or(best).map_or("-".into(), |time| format!("{time:.digits$}"));
            let rest = canvas.text(rest, &time, if own.is_some() { theme.text } else { theme.dim });
            if let Some(lag) = own.zip(best).map(|(own, best)| own - best) {
                let colour = if lag <= 0.0 { theme.good } else { theme.bad };
                canvas.right(rest, &format!("{lag:+.digits$}"), colour);
            }
        }
        below(inside, marks.len() as u16 + self.gap())
    }

    /// A battle has no side for these.
    fn draw_figures(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let tally = &self.run.tally;
        let mut figures = vec![("Sent", tally.sent.to_string())];
        // Clear of the meter.
        let mut rest = Rect { width: area.width.saturating_sub(1), ..area };
        if self.scale() > Scale::HALF {
            rest = kit::heading(canvas, rest, "Sent", Hue::Amber, &tally.sent.to_string());
            if canvas.has_pixels {
                kit::big(
                    canvas,
                    top(rest, 3),
                    &tally.sent.to_string(),
                    Hue::Amber,
                    Alignment::Center,
                );
                rest = below(rest, 4);
            }
            figures = vec![
                ("Lines", tally.lines.to_string()),
                ("Level", tally.level().to_string()),
                ("Speed", format!("{:.2}", tally.pieces_a_second())),
            ];
        }
        for (label, value) in figures {
            canvas.pair(row(rest, 0), label, &value);
            rest = below(rest, 1);
        }
        below(rest, self.gap())
    }

    /// The latest clear by its name, and what is coming.
    fn draw_news(&self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let coming = self.run.garbage.rows() as usize;
        let mut rest = area;
        if coming > 0 && area.width >= 15 {
            rest = top(area, area.height.saturating_sub(1));
            let words = format!("{} coming ", format::plural(coming, "row"));
            canvas.right(below(area, rest.height), &words, Style::new().fg(theme.bad).bold());
        }
        let is_recent = |pieces: u32| self.run.tally.pieces < pieces + NAMED_FOR;
        let Some(clear) = self
            .run
            .latest_clear
            .filter(|latest| is_recent(latest.pieces))
            .map(|latest| latest.clear)
        else {
            return;
        };
        let lines = [
            Some((clear.name(), hue_of(clear))),
            clear.empties_field.then(|| ("All clear".into(), Hue::Pink)),
            clear.is_back_to_back.then(|| ("Back to back".into(), Hue::Orange)),
            (clear.combo > 0).then(|| (format!("Combo {}", clear.combo), Hue::Teal)),
        ];
        for (words, hue) in lines.into_iter().flatten() {
            rest = kit::wrapped(
                canvas,
                rest,
                &words,
                Style::new().fg(theme.hue(hue)).bold(),
                Alignment::Right,
            );
        }
    }
}
