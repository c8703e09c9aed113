//! The greedy player whose clicks are a board's ZiNi.
//!
//! A cell's premium is the 3BV that a chord there would solve, less its clicks: the chord, the
//! missing flags, and opening the cell. ZiNi is worked out for every finished game, so premiums
//! are kept up to date instead of being counted again.

use std::{cmp::Reverse, collections::BinaryHeap, mem};

use super::{grid::Cell, layout::Layout};

type ColumnAndRow = (i32, i32);

/// The part of the 3BV that a click on a cell solves.
#[derive(Clone, Copy)]
enum Unit {
    None,
    Lone,
    /// By its index.
    Opening(usize),
}

pub struct Zini<'a> {
    layout: &'a Layout,
    /// The zeros and the border of each opening.
    opening_cells: Vec<Vec<Cell>>,
    units: Vec<Unit>,
    /// Open, or flagged if it is a mine.
    is_done: Vec<bool>,
    premiums: Vec<i32>,
    /// Each chord that pays is here, with its premium or an earlier, higher one.
    best: BinaryHeap<(i32, Reverse<ColumnAndRow>, Cell)>,
}

impl<'a> Zini<'a> {
    /// `openings` has the zeros of each, and `lone` the safe cells outside them all.
    pub fn new(layout: &'a Layout, openings: &[Vec<Cell>], lone: &[Cell]) -> Self {
        let grid = layout.grid;
        let cost = |cell| 2 + i32::from(layout.number(cell).unwrap_or(0));
        let mut premiums: Vec<i32> = grid.cells().map(|cell| -cost(cell)).collect();
        let mut units = vec![Unit::None; grid.area()];
        for &cell in lone {
            units[cell.index()] = Unit::Lone;
            for near in grid.neighbours(cell).chain([cell]) {
                premiums[near.index()] += 1;
            }
        }
        let mut latest_opening = vec![None; grid.area()];
        let mut opening_cells = vec![Vec::new(); openings.len()];
        for (index, zeros) in openings.iter().enumerate() {
            for &zero in zeros {
                units[zero.index()] = Unit::Opening(index);
                for near in grid.neighbours(zero).chain([zero]) {
                    if latest_opening[near.index()] != Some(index) {
                        latest_opening[near.index()] = Some(index);
                        opening_cells[index].push(near);
                        premiums[near.index()] += 1;
                    }
                }
            }
        }
        Self {
            layout,
            opening_cells,
            units,
            is_done: vec![false; grid.area()],
            premiums,
            best: BinaryHeap::new(),
        }
    }

    /// Gives the clicks that clear the board.
    pub fn play(mut self) -> u32 {
        let grid = self.layout.grid;
        for cell in grid.cells() {
            self.queue_if_it_pays(cell);
        }
        let mut clicks = self.chord_while_it_pays();
        for x in 0..grid.width {
            for cell in (0..grid.height).filter_map(|y| grid.at(x.into(), y.into())) {
                let is_unit = !matches!(self.units[cell.index()], Unit::None);
                if is_unit && !self.is_done[cell.index()] {
                    self.open(cell);
                    clicks += 1 + self.chord_while_it_pays();
                }
            }
        }
        clicks
    }

    fn chord_while_it_pays(&mut self) -> u32 {
        let mut clicks = 0;
        while let Some((noted, _, cell)) = self.best.pop() {
            if noted == self.premiums[cell.index()] {
                clicks += self.chord(cell);
            } else {
                self.queue_if_it_pays(cell);
            }
        }
        clicks
    }

    fn chord(&mut self, cell: Cell) -> u32 {
        let mut clicks = 1 + u32::from(!self.is_done[cell.index()]);
        self.open(cell);
        for near in self.layout.grid.neighbours(cell) {
            if !self.layout.is_mine(near) {
                self.open(near);
            } else if !self.is_done[near.index()] {
                self.flag(near);
                clicks += 1;
            }
        }
        clicks
    }

    fn flag(&mut self, mine: Cell) {
        self.is_done[mine.index()] = true;
        for near in self.layout.grid.neighbours(mine) {
            self.raise(near);
        }
    }

    fn open(&mut self, cell: Cell) {
        if self.is_done[cell.index()] {
            return;
        }
        match self.units[cell.index()] {
            Unit::None => self.uncover(cell),
            Unit::Lone => {
                for near in self.layout.grid.neighbours(cell).chain([cell]) {
                    self.premiums[near.index()] -= 1;
                }
                self.uncover(cell);
            }
            Unit::Opening(index) => {
                for near in mem::take(&mut self.opening_cells[index]) {
                    self.premiums[near.index()] -= 1;
                    self.uncover(near);
                }
            }
        }
    }

    fn uncover(&mut self, cell: Cell) {
        if !self.is_done[cell.index()] {
            self.is_done[cell.index()] = true;
            self.raise(cell);
        }
    }

    /// A chord there has become one click cheaper.
    fn raise(&mut self, cell: Cell) {
        self.premiums[cell.index()] += 1;
        self.queue_if_it_pays(cell);
    }

    fn queue_if_it_pays(&mut self, cell: Cell) {
        let premium = self.premiums[cell.index()];
        if premium >= 0 && !self.layout.is_mine(cell) {
            self.best.push((premium, Reverse(self.layout.grid.xy(cell)), cell));
        }
    }
}
