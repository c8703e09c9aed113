//! One row or column, and all that its clue says about it.

use serde::{Deserialize, Serialize};

/// A bit for each cell of a line, the first cell lowest.
pub type Bits = u128;
/// Two more bits are needed, for the positions after the last cell.
pub const LONGEST_LINE: usize = 125;

/// The lengths of a line's runs of filled cells, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clue(pub Vec<u8>);

/// What is known of a line's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strip {
    pub length: usize,
    pub filled: Bits,
    pub crossed: Bits,
}

/// What all arrangements of a clue's runs on a strip have in common.
pub struct Fit {
    pub strip: Strip,
    /// For each run, the cells at which it can start.
    pub starts: Vec<Bits>,
}

pub fn first_bits(count: usize) -> Bits {
    (1 << count) - 1
}

pub fn ones(mut bits: Bits) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// Each run of ones, from the lowest.
pub fn runs(mut bits: Bits) -> impl Iterator<Item = std::ops::Range<usize>> {
    std::iter::from_fn(move || {
        let start = ones(bits).next()?;
        let end = start + (bits >> start).trailing_ones() as usize;
        bits &= !first_bits(end);
        Some(start..end)
    })
}

/// The positions that can be reached from these by stepping forward over `passable` cells. A carry
/// runs through a block of ones, which does all the steps at once.
fn reach_forward(from: Bits, passable: Bits) -> Bits {
    from | (((from & passable) + passable) ^ passable)
}

fn reach_back(mut from: Bits, passable: Bits) -> Bits {
    loop {
        let further = from | (from >> 1 & passable);
        if further == from {
            return from;
        }
        from = further;
    }
}

impl Strip {
    pub fn blank(length: usize) -> Self {
        Self { length, filled: 0, crossed: 0 }
    }

    pub fn unknown(self) -> Bits {
        first_bits(self.length) & !self.filled & !self.crossed
    }
}

impl Clue {
    pub fn of(filled: Bits) -> Self {
        Self(runs(filled).map(|run| run.len() as u8).collect())
    }

    pub fn lengths(&self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator {
        self.0.iter().map(|&length| length.into())
    }

    pub fn filled_cells(&self) -> usize {
        self.lengths().sum()
    }

    /// With one cell between each two runs.
    pub fn least_length(&self) -> usize {
        self.filled_cells() + self.0.len().saturating_sub(1)
    }

    pub fn is_met_by(&self, filled: Bits) -> bool {
        runs(filled).map(|run| run.len()).eq(self.lengths())
    }

    /// `None` if the runs cannot be arranged. The clue must be no longer than the strip.
    ///
    /// Each run is taken with the empty cell after it, for which the line gets one cell more. A pass
    /// forward finds where each run can start given those before it, and a pass back keeps the
    /// starts that leave room for those after it.
    pub fn fit(&self, strip: Strip) -> Option<Fit> {
        let cells = first_bits(strip.length);
        let can_fill = cells & !strip.crossed;
        let can_cross = first_bits(strip.length + 1) & !strip.filled;
        let end: Bits = 1 << (strip.length + 1);

        let mut starts = Vec::with_capacity(self.0.len());
        let mut gaps = Vec::with_capacity(self.0.len());
        let mut reached = reach_forward(1, can_cross);
        for length in self.lengths() {
            let has_room =
                (0..length).fold(can_cross >> length, |room, step| room & can_fill >> step);
            gaps.push(reached);
            starts.push(reached & has_room);
            reached = reach_forward((reached & has_room) << (length + 1), can_cross);
        }
        if reached & end == 0 {
            return None;
        }

        let mut leads_on = reach_back(end, can_cross);
        let mut may_be_empty = reached & can_cross & leads_on >> 1;
        let mut may_be_filled = 0;
        for ((length, start), gap) in self.lengths().zip(&mut starts).zip(gaps).rev() {
            *start &= leads_on >> (length + 1);
            leads_on = reach_back(*start, can_cross);
            may_be_filled |= (0..length).fold(0, |covered, step| covered | *start << step);
            may_be_empty |= *start << length | (gap & can_cross & leads_on >> 1);
        }
        let strip =
            Strip { filled: cells & !may_be_empty, crossed: cells & !may_be_filled, ..strip };
        Some(Fit { strip, starts })
    }

    /// Which runs are finished, by what a player can see at a glance: all of them if the line meets
    /// its clue, and else those that are tied to an edge by crosses.
    pub fn finished(&self, strip: Strip) -> Vec<bool> {
        if self.is_met_by(strip.filled) {
            return vec![true; self.0.len()];
        }
        let unknown: Vec<usize> = ones(strip.unknown()).collect();
        let head = unknown.first().copied().unwrap_or(strip.length);
        let tail = unknown.last().map_or(0, |last| last + 1);
        let own: Vec<_> = runs(strip.filled).collect();
        let from_start = own
            .iter()
            .zip(self.lengths())
            .take_while(|(run, length)| run.end <= head && run.len() == *length);
        let from_end = own
            .iter()
            .rev()
            .zip(self.lengths().rev())
            .take_while(|(run, length)| run.start >= tail && run.len() == *length);
        let open = from_start.count()..self.0.len() - from_end.count();
        (0..self.0.len()).map(|run| !open.contains(&run)).collect()
    }
}

/// `2 1`, or `0` for an empty line.
impl std::fmt::Display for Clue {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let numbers: Vec<String> = self.0.iter().map(u8::to_string).collect();
        f.write_str(&if numbers.is_empty() { "0".into() } else { numbers.join(" ") })
    }
}
