//! Which cells are filled. Row 0 is the bottom one.

use super::shape::Offset;

pub const WIDTH: usize = 10;
pub const VISIBLE_ROWS: usize = 20;
/// Pieces come in above the visible rows, and garbage can push the stack up there.
pub const HEIGHT: usize = 40;
pub const FULL_ROW: u16 = (1 << WIDTH) - 1;

/// A bit for each cell, the lowest for the leftmost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    pub rows: [u16; HEIGHT],
}

/// Some rows of a field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RowSet(u64);

impl RowSet {
    pub fn has(self, row: usize) -> bool {
        self.0 >> row & 1 == 1
    }

    pub fn count(self) -> u8 {
        self.0.count_ones() as u8
    }
}

impl Field {
    pub const EMPTY: Self = Self { rows: [0; HEIGHT] };

    /// False outside the field.
    pub fn is_free(&self, (x, y): Offset) -> bool {
        (0..WIDTH as i8).contains(&x)
            && (0..HEIGHT as i8).contains(&y)
            && self.rows[y as usize] >> x & 1 == 0
    }

    /// Fills free cells, takes away the rows that are then full, and gives those.
    pub fn place(&mut self, cells: [Offset; 4]) -> RowSet {
        let mut full = RowSet::default();
        for (x, y) in cells {
            self.rows[y as usize] |= 1 << x;
            full.0 |= u64::from(self.rows[y as usize] == FULL_ROW) << y;
        }
        remove_rows(&mut self.rows, full, 0);
        full
    }

    /// In rows, up to its highest filled cell.
    pub fn height(&self) -> usize {
        self.rows.iter().rposition(|&row| row != 0).map_or(0, |top| top + 1)
    }
}

/// What was above them moves down.
pub fn remove_rows<Row: Copy>(rows: &mut [Row; HEIGHT], gone: RowSet, empty: Row) {
    if gone.count() == 0 {
        return;
    }
    for row in (0..HEIGHT).rev().filter(|&row| gone.has(row)) {
        rows.copy_within(row + 1.., row);
        rows[HEIGHT - 1] = empty;
    }
}
