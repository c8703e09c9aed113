//! The board in pixels, with round discs.

use ratatui::{
    layout::{Position, Rect},
    style::Color,
};

use super::{
    layout::RackLayout,
    palette::Palette,
    pixels::Pixels,
    tableau::{NextDisc, Tableau},
};
use crate::{
    cabinet::Seat,
    games::four::{
        bits::{COLUMNS, ROWS},
        rules::{Disc, WinningLine},
    },
    ui::Canvas,
};

/// The first seat's discs are solid and the second's are rings. The last disc is outlined, and a
/// winning line is outlined and struck through.
pub fn draw(canvas: &mut Canvas, layout: &RackLayout, tableau: &Tableau) {
    let mut painter = DiscPainter {
        pixels: Pixels::new(layout.whole(), canvas.theme.background),
        layout,
        palette: Palette::of(canvas.theme),
    };
    painter.paint_empty_grid();
    for &disc in tableau.resting() {
        painter.paint_disc(disc.seat, layout.hole(disc.column, disc.height));
    }
    for &disc in tableau.resting() {
        if tableau.is_last(disc) || tableau.is_lined_up(disc) {
            painter.outline(disc);
        }
    }
    if let Some(waiting) = tableau.waiting {
        painter.paint_waiting(waiting, canvas.theme.border);
    }
    if let Some((disc, fallen)) = tableau.falling() {
        let hole = layout.hole(disc.column, disc.height);
        let y = (f64::from(hole.y) * fallen).round() as u16;
        painter.paint_disc(disc.seat, Position { y, ..hole });
    } else {
        for line in tableau.rack.winning_lines() {
            painter.strike_through(line);
        }
    }
    painter.pixels.draw(canvas);
}

/// A pixel, and how far it lies from a disc's centre.
#[derive(Clone, Copy)]
struct DiscPixel {
    at: Position,
    across: f64,
    down: f64,
}

impl DiscPixel {
    fn distance(self) -> f64 {
        (self.across * self.across + self.down * self.down).sqrt()
    }
}

struct DiscPainter<'a> {
    pixels: Pixels,
    layout: &'a RackLayout,
    palette: Palette,
}

impl DiscPainter<'_> {
    fn radius(&self) -> f64 {
        f64::from(self.layout.scale.disc.width) / 2.0
    }

    /// Whether a disc has pixels to spare for detail.
    fn is_large(&self) -> bool {
        self.layout.scale.disc.width >= 6
    }

    /// The pixels within `reach` of the centre of a disc whose top left is `corner`.
    fn circle(&self, corner: Position, reach: f64) -> impl Iterator<Item = DiscPixel> + use<> {
        let radius = self.radius();
        let disc = self.layout.scale.disc;
        let stretch = f64::from(disc.width) / f64::from(disc.height);
        let side = disc.width + 2;
        let square = Rect::new(corner.x.saturating_sub(1), corner.y.saturating_sub(1), side, side);
        let offset = move |own: u16, edge: u16| f64::from(own) + 0.5 - f64::from(edge);
        let pixels = square.positions().map(move |at| DiscPixel {
            at,
            across: offset(at.x, corner.x) - radius,
            down: offset(at.y, corner.y) * stretch - radius,
        });
        pixels.filter(move |pixel| pixel.distance() <= reach)
    }

    fn paint_empty_grid(&mut self) {
        let RackLayout { lane, grid, .. } = self.layout;
        for at in Rect::new(0, 2 * lane.height, grid.width, 2 * grid.height).positions() {
            self.pixels.set(at, self.palette.rack);
        }
        for column in 0..COLUMNS {
            for height in 0..ROWS {
                for pixel in self.circle(self.layout.hole(column, height), self.radius()) {
                    self.pixels.set(pixel.at, self.palette.hole);
                }
            }
        }
    }

    /// The colour of a pixel of a disc; `None` in the middle of a ring.
    fn colour_of(&self, seat: Seat, pixel: DiscPixel) -> Option<Color> {
        let radius = self.radius();
        if seat == Seat::Second && pixel.distance() < 0.42 * radius {
            return None;
        }
        let is_rim = pixel.distance() > radius - 1.0;
        let is_shaded = self.is_large() && is_rim && pixel.across + pixel.down > 0.0;
        let colours = self.palette.disc(seat);
        Some(if is_shaded { colours.shade } else { colours.face })
    }

    fn paint_disc(&mut self, seat: Seat, corner: Position) {
        for pixel in self.circle(corner, self.radius()) {
            if let Some(colour) = self.colour_of(seat, pixel) {
                self.pixels.set(pixel.at, colour);
            }
        }
    }

    /// Out of turn it is only a shadow. A short lane shows its upper part.
    fn paint_waiting(&mut self, waiting: NextDisc, shadow: Color) {
        let corner = Position::new(self.layout.hole(waiting.column, 0).x, 0);
        for pixel in self.circle(corner, self.radius()) {
            if pixel.at.y < 2 * self.layout.lane.height
                && let Some(colour) = self.colour_of(waiting.seat, pixel)
            {
                self.pixels.set(pixel.at, if waiting.may_drop { colour } else { shadow });
            }
        }
    }

    fn outline(&mut self, disc: Disc) {
        for pixel in self.circle(self.layout.hole(disc.column, disc.height), self.radius() + 1.0) {
            if self.pixels.get(pixel.at) == Some(self.palette.rack) {
                self.pixels.set(pixel.at, self.palette.mark);
            }
        }
    }

    /// Small discs are left as they are, since a stroke would hide whose they are.
    fn strike_through(&mut self, line: WinningLine) {
        if !self.is_large() {
            return;
        }
        let start = self.layout.hole(line.start.column, line.start.height);
        let end = self.layout.hole(line.end.column, line.end.height);
        let steps = start.x.abs_diff(end.x).max(start.y.abs_diff(end.y));
        for step in 0..=steps {
            let share = f64::from(step) / f64::from(steps);
            let between = |from: u16, to: u16| {
                (f64::from(from) + (f64::from(to) - f64::from(from)) * share).round() as u16
            };
            let corner = Position::new(between(start.x, end.x), between(start.y, end.y));
            for pixel in self.circle(corner, 1.0) {
                self.pixels.set(pixel.at, self.palette.mark);
            }
        }
    }
}
