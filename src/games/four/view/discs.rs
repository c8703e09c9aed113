//! The board in pixels, with round discs.

use ratatui::{
    layout::{Position, Rect},
    style::Color,
};

use super::{
    layout::RackLayout,
    tableau::{NextDisc, Tableau, disc_colour},
};
use crate::{
    cabinet::Seat,
    games::four::{
        bits::{COLUMNS, ROWS},
        rules::{Disc, WinningLine},
    },
    term::{Bevel, Theme},
    ui::{Canvas, Patch, Pixels},
};

/// The same in every theme, so that the discs always stand out.
const RACK: Bevel = Bevel::new(32, 25, 24);
const HOLE: Color = Color::Indexed(234);
/// Outlines, and the winning line.
const MARK: Color = Color::Indexed(231);

/// The first seat's discs are solid and the second's are rings. The last disc is outlined, and a
/// winning line is outlined and struck through.
pub fn draw(canvas: &mut Canvas, layout: &RackLayout, tableau: &Tableau) {
    let theme = canvas.theme;
    let bevels = Seat::BOTH.map(|seat| Bevel::of(disc_colour(theme, seat)));
    let mut painter =
        DiscPainter { pixels: Pixels::new(canvas, layout.whole()), layout, theme, bevels };
    painter.paint_rack();
    for &disc in tableau.resting() {
        if tableau.is_last(disc) || tableau.is_lined_up(disc) {
            painter.outline(disc);
        }
    }
    painter.paint_holes();
    for &disc in tableau.resting() {
        painter.paint_disc(disc.seat, layout.hole(disc.column, disc.height));
    }
    if let Some(waiting) = tableau.waiting {
        painter.paint_waiting(waiting);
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

struct DiscPainter<'l, 'c, 'a> {
    pixels: Pixels<'c, 'a>,
    layout: &'l RackLayout,
    theme: &'static Theme,
    /// Of each seat's discs.
    bevels: [Bevel; 2],
}

impl DiscPainter<'_, '_, '_> {
    fn paint(&mut self, pixel: DiscPixel, colour: Color) {
        self.pixels.set(pixel.at.x.into(), pixel.at.y.into(), colour);
    }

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

    fn paint_rack(&mut self) {
        let RackLayout { lane, grid, scale, .. } = self.layout;
        let top = i32::from(2 * lane.height);
        let rack = Patch::new(0, top, grid.width.into(), i32::from(2 * grid.height));
        self.pixels.fill(rack, RACK.face);
        if scale.gap.width > 1 {
            // Its lower edge is the base.
            self.pixels.raise(Patch { height: rack.height + 1, ..rack }, RACK);
        }
    }

    fn paint_holes(&mut self) {
        let circle: Vec<DiscPixel> = self.circle(Position::ORIGIN, self.radius()).collect();
        for column in 0..COLUMNS {
            for height in 0..ROWS {
                let corner = self.layout.hole(column, height);
                for DiscPixel { at, .. } in &circle {
                    self.pixels.set((corner.x + at.x).into(), (corner.y + at.y).into(), HOLE);
                }
            }
        }
    }

    /// The colour of a pixel of a disc; `None` in the middle of a ring.
    fn colour_of(&self, seat: Seat, pixel: DiscPixel) -> Option<Color> {
        let radius = self.radius();
        if seat == Seat::Second && pixel.distance() < (0.42 * radius).max(0.8) {
            return None;
        }
        let is_rim = pixel.distance() > radius - 1.0;
        let from_light = (pixel.across + pixel.down) / radius;
        let bevel = self.bevels[seat.index()];
        Some(match from_light {
            ..-1.0 if is_rim => bevel.light,
            0.2.. if is_rim && self.is_large() => bevel.shade,
            1.0.. if is_rim => bevel.shade,
            _ => bevel.face,
        })
    }

    fn paint_disc(&mut self, seat: Seat, corner: Position) {
        for pixel in self.circle(corner, self.radius()) {
            if let Some(colour) = self.colour_of(seat, pixel) {
                self.paint(pixel, colour);
            }
        }
    }

    /// Out of turn it is only a shadow. A short lane shows its upper part.
    fn paint_waiting(&mut self, waiting: NextDisc) {
        let corner = Position::new(self.layout.hole(waiting.column, 0).x, 0);
        for pixel in self.circle(corner, self.radius()) {
            if pixel.at.y < 2 * self.layout.lane.height
                && let Some(colour) = self.colour_of(waiting.seat, pixel)
            {
                self.paint(pixel, if waiting.may_drop { colour } else { self.theme.border });
            }
        }
    }

    fn outline(&mut self, disc: Disc) {
        for pixel in self.circle(self.layout.hole(disc.column, disc.height), self.radius() + 1.0) {
            if pixel.at.y >= 2 * self.layout.lane.height {
                self.paint(pixel, MARK);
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
                self.paint(pixel, MARK);
            }
        }
    }
}
