//! How each cell of a window looks, and drawing those that have changed.

use ratatui::layout::Position;

use super::labels::NameLabel;
use crate::{
    cabinet::world::{Point, Region, WorldScene},
    games::minesweeper::{
        endless::{ground::Ground, surroundings::Surroundings},
        view::{
            cells::Brush,
            look::{Look, Sign, Tint},
            scale::Scale,
            viewport::Viewport,
        },
    },
    term::Theme,
    ui::Canvas,
};

pub struct Drawing {
    window: Surroundings,
    scale: Scale,
    /// The player's own first, since it goes over the others.
    cursors: Vec<(Point, Tint)>,
    labels: Vec<NameLabel>,
}

impl Drawing {
    pub fn of(
        scene: &WorldScene,
        window: Region,
        cursor: Point,
        scale: Scale,
        theme: &Theme,
    ) -> Self {
        let surroundings = Surroundings::of(scene.land, window);
        let mut cursors = vec![(cursor, Tint::Cursor)];
        cursors
            .extend(scene.others.iter().map(|other| (other.at, Tint::Player(other.colour.into()))));
        let near_cursor = Region::around(cursor, 1);
        let is_free = |at: Point| {
            let is_in_play =
                || surroundings.is_beside_hidden(at) && surroundings.is_beside_open(at);
            let is_pointed_at =
                || near_cursor.contains(at) || cursors.iter().any(|&(own, _)| own == at);
            !is_in_play() && !is_pointed_at()
        };
        // Scripts read the plain theme's cells.
        let named = if theme.plain { &[] } else { &scene.others[..] };
        let labels = NameLabel::place_all(named, window, scale, is_free);
        Self { window: surroundings, scale, cursors, labels }
    }

    fn look(&self, at: Point) -> Option<Look> {
        let digit = |number: u8| if number == 0 { Sign::Empty } else { Sign::Number(number) };
        let (sign, tint) = match self.window.ground(at)? {
            Ground::Hidden if self.window.is_beside_open(at) => (Sign::Covered, None),
            Ground::Hidden => (Sign::Covered, Some(Tint::Spent)),
            Ground::Open(number) => (digit(number), None),
            Ground::Misflagged(number) => (digit(number), Some(Tint::Danger)),
            Ground::Flag(colour) => (Sign::Flag, Some(Tint::Finder(colour.into()))),
            Ground::Blown => (Sign::Blown, None),
        };
        let cursor = self.cursors.iter().find(|&&(own, _)| own == at).map(|&(_, tint)| tint);
        Some(Look { sign, tint: cursor.or(tint), is_odd: (at.x() ^ at.y()) & 1 == 1 })
    }

    /// In the window's columns and rows.
    fn place_of(&self, at: Point) -> Position {
        let (x, y) = at.relative_to(self.window.region.corner);
        Position::new(x as u16, y as u16)
    }

    fn draw_cell(&self, canvas: &mut Canvas, viewport: &Viewport, at: Point) {
        let place = self.place_of(at);
        match self.look(at) {
            Some(look) => Brush::new(canvas, self.scale, look).draw(canvas, viewport, place),
            None => canvas.fill(viewport.place(place), canvas.theme.text),
        }
    }

    fn draw_label(&self, canvas: &mut Canvas, viewport: &Viewport, label: &NameLabel) {
        label.draw(canvas, viewport.place(self.place_of(label.cells.corner)));
    }

    pub fn draw(&self, canvas: &mut Canvas, viewport: &Viewport) {
        for at in self.window.region.points() {
            self.draw_cell(canvas, viewport, at);
        }
        for label in &self.labels {
            self.draw_label(canvas, viewport, label);
        }
    }

    /// Over an earlier drawing of the same size.
    pub fn retouch(&self, canvas: &mut Canvas, viewport: &Viewport, before: &Self) {
        if self.window.region != before.window.region {
            return self.draw(canvas, viewport);
        }
        // A cell that opens makes its neighbours playable.
        let changed = self.window.changes_since(&before.window).into_iter();
        let mut stale: Vec<Point> = changed.flat_map(|at| Region::around(at, 1).points()).collect();
        for (own, others) in [(&self.cursors, &before.cursors), (&before.cursors, &self.cursors)] {
            stale.extend(own.iter().filter(|cursor| !others.contains(cursor)).map(|&(at, _)| at));
        }
        let gone = before.labels.iter().filter(|label| !self.labels.contains(label));
        stale.extend(gone.flat_map(|label| label.cells.points()));
        stale.retain(|&at| self.window.region.contains(at));
        stale.sort_unstable();
        stale.dedup();
        for &at in &stale {
            self.draw_cell(canvas, viewport, at);
        }
        for label in &self.labels {
            if !before.labels.contains(label) || stale.iter().any(|&at| label.cells.contains(at)) {
                self.draw_label(canvas, viewport, label);
            }
        }
    }
}
