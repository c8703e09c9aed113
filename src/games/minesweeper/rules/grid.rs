//! A rectangle of cells.

use serde::{Deserialize, Serialize};

/// A cell's number in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell(pub u16);

impl Cell {
    /// Its place in reading order.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl From<Cell> for u16 {
    fn from(cell: Cell) -> Self {
        cell.0
    }
}

/// Sides of a byte each keep every cell's number within sixteen bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub width: u8,
    pub height: u8,
}

impl Grid {
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.area() as u16).map(Cell)
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.index() < self.area()
    }

    /// Counted from zero.
    pub fn at(self, x: i32, y: i32) -> Option<Cell> {
        let width = i32::from(self.width);
        let height = i32::from(self.height);
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| Cell((y * width + x) as u16))
    }

    /// The cell nearest to a place that may be off the grid.
    pub fn nearest(self, x: i32, y: i32) -> Cell {
        let width = i32::from(self.width);
        let height = i32::from(self.height);
        Cell((y.clamp(0, height - 1) * width + x.clamp(0, width - 1)) as u16)
    }

    pub fn middle(self) -> Cell {
        self.nearest((self.width / 2).into(), (self.height / 2).into())
    }

    /// A cell's column and row, counted from zero.
    pub fn xy(self, cell: Cell) -> (i32, i32) {
        let width = u16::from(self.width);
        ((cell.0 % width).into(), (cell.0 / width).into())
    }

    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        const AROUND: [(i32, i32); 8] =
            [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
        let (x, y) = self.xy(cell);
        AROUND.into_iter().filter_map(move |(dx, dy)| self.at(x + dx, y + dy))
    }

    /// In a king's moves.
    pub fn distance(self, a: Cell, b: Cell) -> u32 {
        let (ax, ay) = self.xy(a);
        let (bx, by) = self.xy(b);
        ax.abs_diff(bx).max(ay.abs_diff(by))
    }
}
