//! How much work a board is: 3BV, openings, islands and ZiNi.

use std::time::Duration;

use super::{
    field::{Cover, Field},
    grid::Cell,
    layout::Layout,
    zini::Zini,
};

/// How a game went.
#[derive(Clone, Copy)]
pub struct Figures {
    pub bbbv: u32,
    pub solved: u32,
    pub clicks: u32,
}

impl Figures {
    /// `None` for a game that took no time.
    pub fn bbbv_per_second(self, time: Duration) -> Option<f64> {
        (!time.is_zero()).then(|| f64::from(self.solved) / time.as_secs_f64())
    }

    /// How long the whole board would have taken at this pace.
    pub fn estimate(self, time: Duration) -> Option<Duration> {
        (self.solved > 0 && !time.is_zero()).then(|| time.saturating_mul(self.bbbv) / self.solved)
    }

    /// The 3BV solved for each click.
    pub fn efficiency(self) -> f64 {
        f64::from(self.solved) / f64::from(self.clicks.max(1))
    }
}

/// The measures of a layout, which do not depend on how it is played.
pub struct Metrics<'a> {
    layout: &'a Layout,
    /// The zeros of each opening.
    openings: Vec<Vec<Cell>>,
    /// The safe cells outside every opening.
    lone: Vec<Cell>,
}

impl<'a> Metrics<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        let grid = layout.grid;
        let is_zero = |cell| layout.number(cell) == Some(0);
        let is_lone = |&cell: &Cell| {
            layout.number(cell).is_some_and(|n| n > 0) && !grid.neighbours(cell).any(is_zero)
        };
        let zeros: Vec<Cell> = grid.cells().filter(|&cell| is_zero(cell)).collect();
        let lone = grid.cells().filter(is_lone).collect();
        Self { layout, openings: regions(layout, &zeros), lone }
    }

    /// 3BV: the fewest clicks that clear the board without a chord.
    pub fn bbbv(&self) -> u32 {
        (self.openings.len() + self.lone.len()) as u32
    }

    /// How many connected regions of zeros there are.
    pub fn openings(&self) -> usize {
        self.openings.len()
    }

    /// How many connected groups of numbers touch no zero.
    pub fn islands(&self) -> usize {
        regions(self.layout, &self.lone).len()
    }

    /// The part of the 3BV that is done. An opening is done once its border is open too.
    pub fn solved(&self, field: &Field) -> u32 {
        let is_open = |cell| field.cover(cell) == Cover::Open;
        let is_done =
            |&zero: &Cell| is_open(zero) && self.layout.grid.neighbours(zero).all(is_open);
        let openings = self.openings.iter().filter(|zeros| zeros.iter().all(is_done)).count();
        (openings + self.lone.iter().filter(|&&cell| is_open(cell)).count()) as u32
    }

    /// Greedy ZiNi: always chord where that saves most clicks, ties going to the leftmost column
    /// and then the top; where no chord pays, click the next unsolved cell in that order.
    pub fn zini(&self) -> u32 {
        Zini::new(self.layout, &self.openings, &self.lone).play()
    }
}

/// The 8-connected groups among some cells.
fn regions(layout: &Layout, cells: &[Cell]) -> Vec<Vec<Cell>> {
    let mut waiting = vec![false; layout.grid.area()];
    for cell in cells {
        waiting[cell.index()] = true;
    }
    let mut claim = |cell: &Cell| std::mem::take(&mut waiting[cell.index()]);
    let mut regions = Vec::new();
    for seed in cells {
        if !claim(seed) {
            continue;
        }
        let mut region = vec![*seed];
        let mut next = 0;
        while let Some(&cell) = region.get(next) {
            region.extend(layout.grid.neighbours(cell).filter(&mut claim));
            next += 1;
        }
        regions.push(region);
    }
    regions
}
