//! The cells and what covers them: opening, marking and chording.

use rand::{Rng, seq::SliceRandom};

use super::{
    grid::{Cell, Grid},
    layout::Layout,
    setup::Shape,
};
use crate::cabinet::Refusal;

/// What has been done to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cover {
    Hidden,
    Flag,
    Question,
    Open,
    /// A mine that went off.
    Blown,
}

/// A cell as somebody sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Hidden,
    Flag,
    Question,
    Number(u8),
    Blown,
    /// Only once the game is over.
    Mine,
    /// Only once the game is over.
    WrongFlag,
}

/// The minefield: where the mines are, and what has been done to each cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub shape: Shape,
    layout: Option<Layout>,
    covers: Vec<Cover>,
    opened: usize,
    flags: usize,
    blown: Vec<Cell>,
    /// The cells that the latest open or chord uncovered.
    uncovered: Vec<Cell>,
}

impl Field {
    pub fn new(shape: Shape) -> Self {
        let covers = vec![Cover::Hidden; shape.grid.area()];
        Self {
            shape,
            layout: None,
            covers,
            opened: 0,
            flags: 0,
            blown: Vec::new(),
            uncovered: Vec::new(),
        }
    }

    /// Puts the mines in place.
    pub fn lay(&mut self, layout: Layout) {
        self.layout = Some(layout);
    }

    pub fn grid(&self) -> Grid {
        self.shape.grid
    }

    pub fn is_laid(&self) -> bool {
        self.layout.is_some()
    }

    pub(super) fn layout(&self) -> Option<&Layout> {
        self.layout.as_ref()
    }

    pub fn cover(&self, cell: Cell) -> Cover {
        self.covers[cell.index()]
    }

    /// How many safe cells are open.
    pub fn opened(&self) -> usize {
        self.opened
    }

    pub fn flags(&self) -> usize {
        self.flags
    }

    /// The mines that went off, in order.
    pub fn blown(&self) -> &[Cell] {
        &self.blown
    }

    pub fn uncovered(&self) -> &[Cell] {
        &self.uncovered
    }

    /// Whether every safe cell is open.
    pub fn is_clear(&self) -> bool {
        self.opened == self.shape.safe()
    }

    /// The number on an open cell.
    pub fn number(&self, cell: Cell) -> Option<u8> {
        self.layout.as_ref().filter(|_| self.cover(cell) == Cover::Open)?.number(cell)
    }

    pub fn touches_number(&self, cell: Cell) -> bool {
        self.grid().neighbours(cell).any(|near| self.number(near).is_some())
    }

    /// Whether it is a number that still has a cell to open or flag beside it.
    pub fn is_unsolved_number(&self, cell: Cell) -> bool {
        self.number(cell).is_some() && self.grid().neighbours(cell).any(|near| self.can_open(near))
    }

    /// What a player sees on a cell.
    pub fn face(&self, cell: Cell) -> Face {
        match self.cover(cell) {
            Cover::Hidden => Face::Hidden,
            Cover::Flag => Face::Flag,
            Cover::Question => Face::Question,
            Cover::Blown => Face::Blown,
            Cover::Open => Face::Number(self.number(cell).unwrap_or_default()),
        }
    }

    pub(super) fn is_mine(&self, cell: Cell) -> bool {
        self.layout.as_ref().is_some_and(|layout| layout.is_mine(cell))
    }

    /// Whether opening it would do anything: a question mark protects nothing.
    pub fn can_open(&self, cell: Cell) -> bool {
        matches!(self.cover(cell), Cover::Hidden | Cover::Question)
    }

    /// Says why a cell cannot be opened, if it cannot.
    pub fn check_open(&self, cell: Cell) -> Result<(), Refusal> {
        match self.cover(cell) {
            Cover::Hidden | Cover::Question => Ok(()),
            Cover::Flag => Err(Refusal::new("That cell is flagged: take the flag off first.")),
            Cover::Open | Cover::Blown => Err(Refusal::new("That cell is already open.")),
        }
    }

    pub fn open(&mut self, cell: Cell) -> Result<(), Refusal> {
        self.check_open(cell)?;
        self.uncover(vec![cell]);
        Ok(())
    }

    /// Opens the cells around a number whose flags are all placed.
    pub fn chord(&mut self, cell: Cell) -> Result<(), Refusal> {
        let number = self.number(cell).ok_or(Refusal::new("Only a number can be chorded."))?;
        let around = self.grid().neighbours(cell);
        let rest: Vec<Cell> = around.clone().filter(|&near| self.can_open(near)).collect();
        let flags = around.filter(|&near| matches!(self.cover(near), Cover::Flag | Cover::Blown));
        match flags.count() {
            _ if rest.is_empty() => Err(Refusal::new("That cell is already open.")),
            flags if flags != usize::from(number) => Err(Refusal::new(format!(
                "That cell is already open, and its {number} does not match the flags around it."
            ))),
            _ => {
                self.uncover(rest);
                Ok(())
            }
        }
    }

    /// `mark` is `Hidden`, `Flag` or `Question`.
    pub fn mark(&mut self, cell: Cell, mark: Cover) -> Result<(), Refusal> {
        let old = self.cover(cell);
        match old {
            Cover::Open | Cover::Blown => Err(Refusal::new("That cell is already open.")),
            Cover::Flag if mark == old => Err(Refusal::new("That cell is already flagged.")),
            _ if mark == old => Err(Refusal::new("That cell has no flag.")),
            _ => {
                self.flags += usize::from(mark == Cover::Flag);
                self.flags -= usize::from(old == Cover::Flag);
                self.covers[cell.index()] = mark;
                Ok(())
            }
        }
    }

    /// Moves the mines about among the covered cells that no number touches.
    pub fn shuffle_unseen(&mut self, rng: &mut dyn Rng) {
        let is_unseen = |&cell: &Cell| {
            !matches!(self.cover(cell), Cover::Open | Cover::Blown) && !self.touches_number(cell)
        };
        let unseen: Vec<Cell> = self.grid().cells().filter(is_unseen).collect();
        let mut mines: Vec<bool> = unseen.iter().map(|&cell| self.is_mine(cell)).collect();
        mines.shuffle(rng);
        if let Some(layout) = &mut self.layout {
            for (cell, is_mine) in unseen.into_iter().zip(mines) {
                layout.set(cell, is_mine);
            }
        }
    }

    fn uncover(&mut self, mut cells: Vec<Cell>) {
        self.uncovered.clear();
        while let Some(cell) = cells.pop() {
            let Some(layout) = self.layout.as_ref().filter(|_| self.can_open(cell)) else {
                continue;
            };
            self.uncovered.push(cell);
            let Some(number) = layout.number(cell) else {
                self.covers[cell.index()] = Cover::Blown;
                self.blown.push(cell);
                continue;
            };
            self.covers[cell.index()] = Cover::Open;
            self.opened += 1;
            if number == 0 {
                cells.extend(self.grid().neighbours(cell).filter(|&near| self.can_open(near)));
            }
        }
    }
}
