//! Where the mines are.

use rand::{Rng, RngExt};

use super::{
    grid::{Cell, Grid},
    setup::Shape,
};

const MINE: u8 = 0x10;

/// Where the mines are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub grid: Grid,
    /// The mines around each cell, plus `MINE` if it is one.
    cells: Vec<u8>,
}

impl Layout {
    /// A cell named twice is one mine.
    pub fn new(grid: Grid, mines: impl IntoIterator<Item = Cell>) -> Self {
        let mut layout = Self { grid, cells: vec![0; grid.area()] };
        for mine in mines {
            layout.set(mine, true);
        }
        layout
    }

    /// Uniformly random, with `first` safe, and a zero if the mine count leaves room.
    pub fn random(shape: Shape, first: Cell, rng: &mut (impl Rng + ?Sized)) -> Self {
        let mut free = Self::sites(shape, first);
        let mines = (0..shape.mines).map(|_| free.swap_remove(rng.random_range(..free.len())));
        Self::new(shape.grid, mines)
    }

    /// The cells on which a mine may be laid.
    pub fn sites(shape: Shape, first: Cell) -> Vec<Cell> {
        let mut spared: Vec<Cell> = shape.grid.neighbours(first).collect();
        if shape.safe() <= spared.len() {
            spared.clear();
        }
        spared.push(first);
        spared.sort_unstable();
        let mut sites: Vec<Cell> = shape.grid.cells().collect();
        for cell in spared.iter().rev() {
            sites.swap_remove(cell.index());
        }
        sites
    }

    pub fn set(&mut self, cell: Cell, mine: bool) {
        if self.is_mine(cell) != mine {
            self.cells[cell.index()] ^= MINE;
            for near in self.grid.neighbours(cell) {
                let count = &mut self.cells[near.index()];
                *count = if mine { *count + 1 } else { *count - 1 };
            }
        }
    }

    pub fn is_mine(&self, cell: Cell) -> bool {
        self.cells[cell.index()] >= MINE
    }

    /// `None` for a mine.
    pub fn number(&self, cell: Cell) -> Option<u8> {
        Some(self.cells[cell.index()]).filter(|&number| number < MINE)
    }

    pub fn mines(&self) -> impl Iterator<Item = Cell> {
        self.grid.cells().filter(|&cell| self.is_mine(cell))
    }

    pub fn shape(&self) -> Shape {
        Shape { grid: self.grid, mines: self.mines().count() as u16 }
    }

    /// One bit a cell, the lowest bit first.
    pub fn to_bits(&self) -> Vec<u8> {
        let mut bits = vec![0; self.grid.area().div_ceil(8)];
        for mine in self.mines() {
            bits[mine.index() / 8] |= 1 << (mine.0 % 8);
        }
        bits
    }

    pub fn from_bits(grid: Grid, bits: &[u8]) -> Option<Self> {
        let is_mine = |cell: &Cell| bits[cell.index() / 8] & 1 << (cell.0 % 8) != 0;
        (bits.len() == grid.area().div_ceil(8))
            .then(|| Self::new(grid, grid.cells().filter(is_mine)))
    }

    /// One string a row, with `*` for a mine.
    pub fn rows(&self, safe: char) -> Vec<String> {
        let sign = |&cell: &u8| if cell >= MINE { '*' } else { safe };
        self.cells
            .chunks(self.grid.width.into())
            .map(|row| row.iter().map(sign).collect())
            .collect()
    }
}
