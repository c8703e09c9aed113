//! A graph of who was ahead, in a game for two.

use ratatui::{
    layout::Rect,
    style::{Color, Style},
};

use super::{
    canvas::Canvas,
    pixels::{Patch, Pixels},
};

/// The first seat's share is light and rises from the bottom, and the second's is dark.
pub struct BalanceGraph<'a> {
    /// The first seat's chances from 0 to 1, in the order of play.
    pub shares: &'a [f64],
    /// The index of the one on show.
    pub current: usize,
}

const LIGHT: Color = Color::Indexed(253);
const DARK: Color = Color::Indexed(239);

impl BalanceGraph<'_> {
    /// Takes the area's last row for a pointer to the current share.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        if self.shares.is_empty() || area.height < 2 || area.is_empty() {
            return;
        }
        let plot = Rect { height: area.height - 1, ..area };
        for x in 0..plot.width {
            let share = self.shares[self.index_at(x, plot.width)];
            draw_column(canvas, Rect { x: plot.x + x, width: 1, ..plot }, share);
        }
        let axis = Rect { y: plot.bottom(), height: 1, ..area };
        canvas.text(axis, &"─".repeat(axis.width.into()), canvas.theme.border);
        let reaches = |&x: &u16| self.index_at(x, axis.width) >= self.current;
        let x = (0..axis.width).find(reaches).unwrap_or(axis.width - 1);
        canvas.text(Rect { x: axis.x + x, width: 1, ..axis }, "▲", canvas.theme.accent);
    }

    /// Of the share that a column shows.
    pub fn index_at(&self, x: u16, width: u16) -> usize {
        let last = self.shares.len().saturating_sub(1);
        usize::from(x) * last / usize::from(width.saturating_sub(1)).max(1)
    }
}

fn draw_column(canvas: &mut Canvas, column: Rect, share: f64) {
    let pixel_rows = 2 * i32::from(column.height);
    let filled = (share.clamp(0.0, 1.0) * f64::from(pixel_rows)).round() as i32;
    if canvas.has_pixels {
        let mut pixels = Pixels::new(canvas, column);
        pixels.fill(pixels.whole(), DARK);
        pixels.fill(Patch::new(0, pixel_rows - filled, 1, filled), LIGHT);
        return;
    }
    for (height, line) in (0..).zip(column.rows().rev()) {
        let sign = match filled - 2 * height {
            2.. => "#",
            1 => "_",
            _ => " ",
        };
        canvas.text(line, sign, Style::new());
    }
}
