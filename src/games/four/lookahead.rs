//! Judges moves as a person does: a few moves ahead, and then by the look of the position.

use super::bits::{
    BOTTOM_ROW, CELLS, CENTRE_FIRST, CellSet, ODD_ROWS, RackBits, Slope, column_cells, completions,
};
use crate::support::interrupt;

/// More than the look of any position is worth.
const WIN: i32 = 10_000;
const UNBOUNDED: i32 = 2 * WIN;

/// For a disc in each column.
const COLUMN_VALUES: [i32; 7] = [0, 2, 4, 7, 4, 2, 0];
/// For a disc in the third or the fourth row, which lie on the most lines.
const MIDDLE_ROW_VALUE: i32 = 2;
const MIDDLE_ROWS: CellSet = BOTTOM_ROW * 0b00_1100;
/// For a free cell that would make four.
const THREAT_VALUE: i32 = 8;
/// More for one in a row that will fall to its owner as the board fills.
const TIMELY_THREAT_VALUE: i32 = 16;

/// How well a player sees the board for one move.
pub struct Foresight {
    /// The moves looked at, of both sides. At least 2.
    pub plies: u8,
    /// The slopes along which the opponent's lines are noticed.
    pub noticed: Vec<Slope>,
    /// Whether the player knows that it matters in which row a threat is.
    pub counts_rows: bool,
}

impl Foresight {
    /// How good it looks to take a playable cell.
    pub fn judge(&self, bits: RackBits, cell: CellSet) -> i32 {
        if bits.winning_cells() & cell != 0 {
            return WIN;
        }
        let next = bits.after(cell);
        if self.threats(next.mover, false) & next.playable() != 0 {
            return -win_value(next.played());
        }
        -self.search(next, 1, -UNBOUNDED, UNBOUNDED)
    }

    /// Alpha-beta, for a mover who is not seen to win at once, `ply` moves from now.
    fn search(&self, bits: RackBits, ply: u8, mut floor: i32, ceiling: i32) -> i32 {
        if bits.played() >= CELLS - 1 {
            return 0;
        }
        let is_own_turn = ply.is_multiple_of(2);
        let safe = bits.safe_from(self.threats(bits.waiter, !is_own_turn));
        let plies_left = self.plies.saturating_sub(ply);
        if safe == 0 && plies_left >= 2 {
            return -win_value(bits.played() + 1);
        }
        if plies_left <= 1 {
            return self.look(bits, is_own_turn);
        }
        if plies_left >= 6 && interrupt::should_stop() {
            return 0;
        }
        for column in CENTRE_FIRST {
            let cell = safe & column_cells(column);
            if cell != 0 && floor < ceiling {
                floor = floor.max(-self.search(bits.after(cell), ply + 1, -ceiling, -floor));
            }
        }
        floor
    }

    /// The cells that are seen to make four with the player's own discs, or with the opponent's.
    fn threats(&self, discs: CellSet, are_own: bool) -> CellSet {
        if are_own || self.noticed.len() == Slope::ALL.len() {
            return completions(discs);
        }
        self.noticed.iter().fold(0, |cells, slope| cells | slope.completions(discs))
    }

    /// How much better the mover's side of a position looks than the other.
    fn look(&self, bits: RackBits, is_own_turn: bool) -> i32 {
        let movers_rows = if bits.played().is_multiple_of(2) { ODD_ROWS } else { !ODD_ROWS };
        let side = |discs: CellSet, are_own: bool, rows: CellSet| {
            let threats = self.threats(discs, are_own) & bits.free();
            let timely = if self.counts_rows { threats & rows } else { 0 };
            placing(discs) + THREAT_VALUE * count(threats) + TIMELY_THREAT_VALUE * count(timely)
        };
        side(bits.mover, is_own_turn, movers_rows) - side(bits.waiter, !is_own_turn, !movers_rows)
    }
}

/// A win that is made when `played` discs are on the board. A sooner one is worth so much more that
/// no whim outweighs it.
fn win_value(played: usize) -> i32 {
    WIN - 100 * played as i32
}

fn placing(discs: CellSet) -> i32 {
    let mut value = MIDDLE_ROW_VALUE * count(discs & MIDDLE_ROWS);
    for (column, each) in COLUMN_VALUES.into_iter().enumerate() {
        value += each * count(discs & column_cells(column));
    }
    value
}

fn count(cells: CellSet) -> i32 {
    cells.count_ones() as i32
}
