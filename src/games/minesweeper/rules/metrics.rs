//! How much work a board is: 3BV, openings, islands and ZiNi.

use std::{cmp::Reverse, collections::BinaryHeap, time::Duration};

use super::{
    field::{Cover, Field},
    grid::Cell,
    layout::Layout,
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
        Zini::new(self).play()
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

type ColumnAndRow = (i32, i32);

struct Zini<'a> {
    layout: &'a Layout,
    openings: &'a [Vec<Cell>],
    field: Field,
    /// The unit of 3BV that a click on each cell solves; openings have the first numbers.
    units: Vec<Option<usize>>,
    /// Premiums as they were when noted; a stale one is passed over when it comes up.
    best: BinaryHeap<(i32, Reverse<ColumnAndRow>, Cell)>,
}

impl<'a> Zini<'a> {
    fn new(metrics: &'a Metrics) -> Self {
        let layout = metrics.layout;
        let mut units = vec![None; layout.grid.area()];
        let all = metrics.openings.iter().map(Vec::as_slice).chain(metrics.lone.chunks(1));
        for (unit, cells) in all.enumerate() {
            for cell in cells {
                units[cell.index()] = Some(unit);
            }
        }
        let mut field = Field::new(layout.shape());
        field.lay(layout.clone());
        Self { layout, openings: &metrics.openings, field, units, best: BinaryHeap::new() }
    }

    fn premium(&self, cell: Cell) -> i32 {
        let mut solved_units = [0; 9];
        let mut solves = 0;
        let mut cost = 1 + i32::from(self.field.can_open(cell));
        let block = self.layout.grid.neighbours(cell).chain([cell]);
        for near in block.filter(|&near| self.field.can_open(near)) {
            cost += i32::from(self.layout.is_mine(near));
            if let Some(unit) = self.units[near.index()]
                && !solved_units[..solves].contains(&unit)
            {
                solved_units[solves] = unit;
                solves += 1;
            }
        }
        solves as i32 - cost
    }

    fn note(&mut self, cell: Cell) {
        if self.layout.is_mine(cell) {
            return;
        }
        let premium = self.premium(cell);
        if premium >= 0 {
            self.best.push((premium, Reverse(self.layout.grid.xy(cell)), cell));
        }
    }

    /// Opens a cell, and looks again at every premium that this can have changed.
    fn open(&mut self, cell: Cell) {
        if self.field.open(cell).is_err() {
            return;
        }
        let grid = self.layout.grid;
        let mut opened = vec![cell];
        if let Some(zeros) = self.units[cell.index()].and_then(|unit| self.openings.get(unit)) {
            opened.extend(zeros.iter().flat_map(|&zero| grid.neighbours(zero)));
            opened.sort_unstable();
            opened.dedup();
        }
        let mut around: Vec<Cell> =
            opened.iter().flat_map(|&cell| grid.neighbours(cell).chain([cell])).collect();
        around.sort_unstable();
        around.dedup();
        for near in around {
            self.note(near);
        }
    }

    fn play(mut self) -> u32 {
        let grid = self.layout.grid;
        for cell in grid.cells() {
            self.note(cell);
        }
        let mut by_column: Vec<Cell> = grid.cells().collect();
        by_column.sort_by_key(|&cell| grid.xy(cell));
        let mut by_column = by_column.into_iter();
        let mut clicks = 0;
        loop {
            if let Some((noted, _, cell)) = self.best.pop() {
                if noted == self.premium(cell) {
                    clicks += self.chord(cell);
                }
                continue;
            }
            let unsolved =
                |&cell: &Cell| self.units[cell.index()].is_some() && self.field.can_open(cell);
            let Some(cell) = by_column.find(unsolved) else { return clicks };
            self.open(cell);
            clicks += 1;
        }
    }

    fn chord(&mut self, cell: Cell) -> u32 {
        let mut clicks = 1 + u32::from(self.field.can_open(cell));
        self.open(cell);
        for near in self.layout.grid.neighbours(cell) {
            if !self.layout.is_mine(near) {
                self.open(near);
            } else if self.field.mark(near, Cover::Flag).is_ok() {
                clicks += 1;
                for helped in self.layout.grid.neighbours(near) {
                    self.note(helped);
                }
            }
        }
        clicks
    }
}
