//! A region's cells with one more on every side, laid out so that a neighbour costs no search.

use super::ground::{Clue, Ground};
use crate::cabinet::world::{Land, Plot, Point, Region};

pub struct Surroundings {
    pub region: Region,
    /// In reading order. `None` for land that has not come yet.
    plots: Vec<Option<Plot>>,
}

impl Surroundings {
    pub fn of(land: &Land, region: Region) -> Self {
        Self { region, plots: land.plots(region, 1) }
    }

    fn stride(&self) -> usize {
        usize::from(self.region.width) + 2
    }

    /// A cell of the region and its neighbours, in three rows.
    fn square(&self, at: Point) -> [&[Option<Plot>]; 3] {
        let (x, y) = at.relative_to(self.region.corner);
        [0, 1, 2].map(|row| &self.plots[(y as usize + row) * self.stride() + x as usize..][..3])
    }

    pub fn ground(&self, at: Point) -> Option<Ground> {
        self.square(at)[1][1].map(Ground::of)
    }

    /// With the cell's own.
    fn grounds_near(&self, at: Point) -> impl Iterator<Item = Ground> {
        self.square(at).into_iter().flatten().flatten().map(|&plot| Ground::of(plot))
    }

    pub fn is_beside_open(&self, at: Point) -> bool {
        self.grounds_near(at).any(|ground| ground.number().is_some())
    }

    pub fn is_beside_hidden(&self, at: Point) -> bool {
        self.square(at).iter().any(|row| row.contains(&Some(Plot::UNTOUCHED)))
    }

    /// `None` unless the cell is a number with a hidden neighbour.
    pub fn open_clue(&self, at: Point) -> Option<Clue> {
        let number = self.ground(at)?.number()?;
        self.is_beside_hidden(at).then(|| Clue::of(number, self.grounds_near(at)))
    }

    /// The cells, those of the margin too, that differ from an earlier state of the same region.
    pub fn changes_since(&self, before: &Self) -> Vec<Point> {
        let pairs = self.plots.iter().zip(&before.plots).enumerate();
        let changed = pairs.filter(|(_, (now, then))| now != then);
        let place = |index: usize| {
            let x = (index % self.stride()) as i32;
            let y = (index / self.stride()) as i32;
            self.region.corner.offset(x - 1, y - 1)
        };
        changed.map(|(index, _)| place(index)).collect()
    }
}
