//! A position as two sets of cells, which a search can copy and ask about in a few instructions.

pub const COLUMNS: usize = 7;
pub const ROWS: usize = 6;
pub const CELLS: usize = COLUMNS * ROWS;

/// The middle columns lie on the most lines, so they are the ones to try first.
pub const CENTRE_FIRST: [usize; COLUMNS] = [3, 2, 4, 1, 5, 0, 6];

/// A bit for each cell, column by column from the bottom left. Each column has a spare bit on top,
/// which is never set, so that no line runs on into the next column.
pub type CellSet = u64;

const STRIDE: usize = ROWS + 1;
pub const BOTTOM_ROW: CellSet = ((1 << (COLUMNS * STRIDE)) - 1) / ((1 << STRIDE) - 1);
const ALL_CELLS: CellSet = BOTTOM_ROW * 0b11_1111;
const SPARE_BITS: CellSet = BOTTOM_ROW << ROWS;

/// The first, third and fifth from the bottom. As the board fills, they fall to the first player.
pub const ODD_ROWS: CellSet = BOTTOM_ROW * 0b01_0101;

/// A way in which a line can run. Its value is the number of bits from one cell to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slope {
    Upright = 1,
    Falling = 6,
    Flat = 7,
    Rising = 8,
}

impl Slope {
    pub const ALL: [Self; 4] = [Self::Upright, Self::Flat, Self::Rising, Self::Falling];

    /// The cells, free or not, that would make four this way with three of `discs`.
    pub fn completions(self, discs: CellSet) -> CellSet {
        let step = self as u32;
        let two_before = (discs << step) & (discs << (2 * step));
        let two_after = (discs >> step) & (discs >> (2 * step));
        let late = two_before & ((discs << (3 * step)) | (discs >> step));
        let early = two_after & ((discs >> (3 * step)) | (discs << step));
        (late | early) & ALL_CELLS
    }
}

/// `height` counts from 0 at the bottom.
pub const fn cell_at(column: usize, height: usize) -> CellSet {
    1 << (column * STRIDE + height)
}

pub const fn column_cells(column: usize) -> CellSet {
    0b11_1111 << (column * STRIDE)
}

/// The cells, free or not, that would make four with three of `discs`.
pub fn completions(discs: CellSet) -> CellSet {
    Slope::Upright.completions(discs)
        | Slope::Flat.completions(discs)
        | Slope::Rising.completions(discs)
        | Slope::Falling.completions(discs)
}

/// Those of `discs` that are part of a line of four.
pub fn in_lines(discs: CellSet) -> CellSet {
    completions(discs) & discs
}

/// In each column, the cells under the lowest of `cells`; the whole column if it has none.
pub fn beneath(cells: CellSet) -> CellSet {
    let stops = cells | SPARE_BITS;
    (stops - BOTTOM_ROW) & !stops
}

/// A position, as the side to move has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RackBits {
    /// The discs of the side to move.
    pub mover: CellSet,
    /// The discs of the side that has just moved.
    pub waiter: CellSet,
    played: u8,
}

impl RackBits {
    /// The number of discs on the board.
    pub fn played(self) -> usize {
        self.played.into()
    }

    /// The cells that hold no disc.
    pub fn free(self) -> CellSet {
        ALL_CELLS & !(self.mover | self.waiter)
    }

    /// The lowest free cell of each column.
    pub fn playable(self) -> CellSet {
        ((self.mover | self.waiter) + BOTTOM_ROW) & ALL_CELLS
    }

    /// Where a disc would come to rest; `None` in a full column.
    pub fn landing(self, column: usize) -> Option<CellSet> {
        Some(self.playable() & column_cells(column)).filter(|&cell| cell != 0)
    }

    /// With the mover's disc in a playable cell.
    pub fn after(self, cell: CellSet) -> Self {
        Self { mover: self.waiter, waiter: self.mover | cell, played: self.played + 1 }
    }

    /// Whether the last move made four.
    pub fn is_won(self) -> bool {
        in_lines(self.waiter) != 0
    }

    pub fn is_full(self) -> bool {
        self.played() == CELLS
    }

    /// The playable cells with which the mover makes four.
    pub fn winning_cells(self) -> CellSet {
        completions(self.mover) & self.playable()
    }

    /// The playable cells after which the other side cannot at once take one of its `threats`.
    pub fn safe_from(self, threats: CellSet) -> CellSet {
        let threats = threats & self.free();
        let urgent = threats & self.playable();
        let choices = match urgent {
            0 => self.playable(),
            _ if urgent.is_power_of_two() => urgent,
            _ => 0,
        };
        choices & !(threats >> 1)
    }

    /// A number below 2^49 that only this position and its mirror image have.
    pub fn key(self) -> u64 {
        // Adding a column's filled cells to the mover's never carries beyond the spare bit.
        let key = self.mover + (self.mover | self.waiter);
        let mut mirrored = 0;
        for column in 0..COLUMNS {
            let bits = (key >> (column * STRIDE)) & 0b111_1111;
            mirrored = (mirrored << STRIDE) | bits;
        }
        key.min(mirrored)
    }
}
