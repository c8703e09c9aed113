//! How good a place for a piece is, by the stack that it leaves.

use crate::games::blocks::rules::{FULL_ROW, Field, Footprint, WIDTH};

const RIGHT_COLUMN: u16 = 1 << (WIDTH - 1);
/// Above this the bot stops waiting for an I.
const SAFE_HEIGHT: usize = 11;

/// What the bot stacks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// A low stack without holes, by any lines.
    Survive,
    /// Four lines at once, down a shaft at the right.
    Fours,
}

impl Aim {
    /// The aim of a bot that prefers fours, as far as this field allows them.
    pub fn boldest_in(field: &Field) -> Self {
        let is_safe = field.height() <= SAFE_HEIGHT && Flaws::of(field, 0).holes == 0;
        if is_safe { Self::Fours } else { Self::Survive }
    }
}

/// A field after a piece has been placed.
pub struct Placed {
    pub field: Field,
    /// Of the placing itself, and not of the stack.
    pub gain: i32,
    aim: Aim,
}

impl Placed {
    pub fn new(mut field: Field, cells: Footprint, aim: Aim) -> Self {
        let cleared = field.place(cells);
        let lines = i32::from(cleared.count());
        let heights: i32 = cells.iter().map(|&(_, y)| i32::from(y)).sum();
        let own_cells_cleared = cells.iter().filter(|&&(_, y)| cleared.has(y as usize)).count();
        let is_in_shaft = cells.iter().any(|&(x, _)| x as usize == WIDTH - 1);
        let for_lines = match aim {
            Aim::Survive => 7 * lines * own_cells_cleared as i32,
            Aim::Fours if lines == 4 => 300,
            Aim::Fours if is_in_shaft => -90,
            Aim::Fours => 0,
        };
        Self { field, gain: for_lines - 3 * heights, aim }
    }

    pub fn worth(&self) -> i32 {
        let shaft = if self.aim == Aim::Fours { RIGHT_COLUMN } else { 0 };
        self.gain - Flaws::of(&self.field, shaft).cost()
    }
}

#[derive(Default)]
struct Flaws {
    /// Where a filled cell or a wall is beside an empty one.
    edges_across: u32,
    /// Where one is above or under an empty one.
    edges_up: u32,
    /// Empty cells with something above them.
    holes: u32,
    rows_with_holes: u32,
    /// Open cells between two filled ones, each counted by how deep it lies.
    pits: u32,
}

impl Flaws {
    /// The columns of `shaft` are meant to be empty, and count as a wall.
    fn of(field: &Field, shaft: u16) -> Self {
        let mut flaws = Self::default();
        let mut above = 0;
        let mut covered = 0;
        // The columns whose pit is at least one, two, three and four deep here.
        let mut pits = [0; 4];
        for &row in field.rows[..field.height()].iter().rev() {
            let walled = (row | shaft) << 1 | 1 | 1 << (WIDTH + 1);
            let holes = covered & !row;
            let in_pit = walled & walled >> 2 & !(row | shaft | covered) & FULL_ROW;
            pits = [in_pit, in_pit & pits[0], in_pit & pits[1], in_pit & pits[2]];
            flaws.edges_across += ((walled ^ walled >> 1) & (FULL_ROW << 1 | 1)).count_ones();
            flaws.edges_up += (row ^ above).count_ones();
            flaws.holes += holes.count_ones();
            flaws.rows_with_holes += u32::from(holes != 0);
            flaws.pits += pits.iter().map(|columns| columns.count_ones()).sum::<u32>();
            covered |= row;
            above = row;
        }
        flaws.edges_up += (!above & FULL_ROW).count_ones();
        flaws
    }

    fn cost(&self) -> i32 {
        let Self { edges_across, edges_up, holes, rows_with_holes, pits } = *self;
        (9 * edges_across + 20 * edges_up + 20 * holes + 30 * rows_with_holes + 9 * pits) as i32
    }
}
