//! How each cell of a window looks, and drawing those that have changed.

use ratatui::layout::Position;

use super::labels::NameLabel;
use crate::{
    cabinet::world::{Land, Point, Region, WorldScene},
    games::minesweeper::{
        endless::ground::Ground,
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
    window: Region,
    scale: Scale,
    /// In reading order. `None` for land that has not come yet.
    looks: Vec<Option<Look>>,
    labels: Vec<NameLabel>,
}

/// A window's cells with one more on every side, so that each is looked up only once.
struct Surroundings {
    grounds: Vec<Option<Ground>>,
    stride: usize,
}

impl Surroundings {
    fn of(land: &Land, window: Region) -> Self {
        let region = window.widened(1);
        let ground = |at: Point| Some(Ground::of(land.chunk(at.chunk())?.plots()[at.index()]));
        Self { grounds: region.points().map(ground).collect(), stride: region.width.into() }
    }

    /// By its column and row in the window.
    fn ground(&self, x: usize, y: usize) -> Option<Ground> {
        self.grounds[(y + 1) * self.stride + x + 1]
    }

    /// Of the cell and its neighbours.
    fn any_near(&self, x: usize, y: usize, is_meant: fn(Ground) -> bool) -> bool {
        let mut near = (y..y + 3).flat_map(|row| &self.grounds[row * self.stride + x..][..3]);
        near.any(|ground| ground.is_some_and(is_meant))
    }

    fn is_beside_open(&self, x: usize, y: usize) -> bool {
        self.any_near(x, y, |ground| ground.number().is_some())
    }

    /// Whether nobody needs to see the cell: it is out of reach, or all around it is cleared.
    fn is_idle(&self, x: usize, y: usize) -> bool {
        !self.is_beside_open(x, y) || !self.any_near(x, y, |ground| ground == Ground::Hidden)
    }

    fn look(&self, x: usize, y: usize, is_odd: bool) -> Option<Look> {
        let digit = |number: u8| if number == 0 { Sign::Empty } else { Sign::Number(number) };
        let (sign, tint) = match self.ground(x, y)? {
            Ground::Hidden if self.is_beside_open(x, y) => (Sign::Covered, None),
            Ground::Hidden => (Sign::Covered, Some(Tint::Spent)),
            Ground::Open(number) => (digit(number), None),
            Ground::Misflagged(number) => (digit(number), Some(Tint::Danger)),
            Ground::Flag(colour) => (Sign::Flag, Some(Tint::Finder(colour.into()))),
            Ground::Blown => (Sign::Blown, None),
        };
        Some(Look { sign, tint, is_odd })
    }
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
        let mut looks = Vec::with_capacity(surroundings.grounds.len());
        for y in 0..window.height {
            for (x, at) in window.row(y).enumerate() {
                looks.push(surroundings.look(x, y.into(), (at.x() ^ at.y()) & 1 == 1));
            }
        }
        let mut drawing = Self { window, scale, looks, labels: Vec::new() };
        for other in &scene.others {
            drawing.tint(other.at, Tint::Player(other.colour.into()));
        }
        drawing.tint(cursor, Tint::Cursor);
        // Scripts read the plain theme's cells.
        if !theme.plain {
            let is_free = |at: Point| {
                let (x, y) = at.relative_to(window.corner);
                let is_pointed_at = Region::around(cursor, 1).contains(at)
                    || scene.others.iter().any(|other| other.at == at);
                window.contains(at)
                    && !is_pointed_at
                    && surroundings.is_idle(x as usize, y as usize)
            };
            drawing.labels = NameLabel::place_all(&scene.others, scale, is_free);
        }
        drawing
    }

    fn tint(&mut self, at: Point, tint: Tint) {
        let (x, y) = at.relative_to(self.window.corner);
        if self.window.contains(at)
            && let Some(look) = &mut self.looks[(y * i32::from(self.window.width) + x) as usize]
        {
            look.tint = Some(tint);
        }
    }

    /// Where a label begins, in the window's columns and rows.
    fn place_of(&self, label: &NameLabel) -> Position {
        let (x, y) = label.cells.corner.relative_to(self.window.corner);
        Position::new(x as u16, y as u16)
    }

    /// Over an earlier drawing of the same size, only what differs from it is drawn.
    pub fn draw(&self, canvas: &mut Canvas, viewport: &Viewport, before: Option<&Self>) {
        let width = usize::from(self.window.width);
        let mut is_stale: Vec<bool> = match before {
            Some(before) => self.looks.iter().zip(&before.looks).map(|(a, b)| a != b).collect(),
            None => vec![true; self.looks.len()],
        };
        if let Some(before) = before {
            for label in &before.labels {
                let Position { x, y } = before.place_of(label);
                let first = usize::from(y) * width + usize::from(x);
                is_stale[first..][..label.cells.width.into()].fill(true);
            }
        }
        for (index, look) in self.looks.iter().enumerate().filter(|&(index, _)| is_stale[index]) {
            let at = Position::new((index % width) as u16, (index / width) as u16);
            match look {
                Some(look) => Brush::new(canvas, self.scale, *look).draw(canvas, viewport, at),
                None => canvas.fill(viewport.place(at), canvas.theme.text),
            }
        }
        for label in &self.labels {
            label.draw(canvas, viewport.place(self.place_of(label)));
        }
    }
}
