//! Proves what a position is worth, as far as a budget of nodes allows.
//!
//! The search of `connect-four-ai` can be neither bounded nor interrupted, and needs a 64 MB table
//! for each thread. So that crate gives us its opening book, and checks this search in the tests.

use super::{
    bits::{
        CELLS, CENTRE_FIRST, COLUMNS, CellSet, ODD_ROWS, RackBits, beneath, column_cells,
        completions, in_lines,
    },
    score::{ScoreRange, win_score},
    tables::{MEMO, book_score},
};
use crate::support::interrupt;

/// About a millisecond's work.
const NODES_BETWEEN_CHECKS: u64 = 8192;

/// How much is to be found out about a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Precision {
    /// Whether it is a win, a draw or a loss.
    Sign,
    Exact,
}

/// A budget that is spent over any number of questions. It counts nodes and not time, so that a
/// busy server gives answers as good as an idle one's.
pub struct Prover {
    budget: u64,
    /// The nodes searched so far.
    pub spent: u64,
    /// What `spent` may reach in the present question.
    limit: u64,
}

/// A move that is waiting to be searched.
#[derive(Clone, Copy, Default)]
struct Branch {
    cell: CellSet,
    promise: u32,
}

impl Prover {
    pub fn new(budget: u64) -> Self {
        Self { budget, spent: 0, limit: 0 }
    }

    /// The score of the side to move; `None` if the budget runs out.
    pub fn solve(&mut self, bits: RackBits) -> Option<i8> {
        self.narrow(bits, ScoreRange::UNKNOWN, Precision::Exact, u64::MAX).exact()
    }

    /// Narrows what is known of the mover's score, with at most `allowance` nodes.
    pub fn narrow(
        &mut self,
        bits: RackBits,
        known: ScoreRange,
        precision: Precision,
        allowance: u64,
    ) -> ScoreRange {
        if let Some(score) = evident_score(bits) {
            return ScoreRange::exactly(score);
        }
        self.limit = self.spent.saturating_add(allowance).min(self.budget);
        let mut range = known.and(range_by_counting(bits));
        while let Some(bar) = next_bar(range, precision) {
            match self.compare(bits, bar) {
                Some(score) if score > bar => range.least = score,
                Some(score) => range.most = score,
                None => break,
            }
        }
        range
    }

    /// `None` once the search has to end.
    fn spend_node(&mut self) -> Option<()> {
        if self.spent >= self.limit {
            return None;
        }
        self.spent += 1;
        if self.spent.is_multiple_of(NODES_BETWEEN_CHECKS) && interrupt::should_stop() {
            self.budget = self.spent;
            return None;
        }
        Some(())
    }

    /// Finds whether the score is above `bar`, for a mover who cannot win at once. An answer above
    /// the bar is the least that the score can be, and any other is the most.
    fn compare(&mut self, bits: RackBits, bar: i8) -> Option<i8> {
        self.spend_node()?;
        let threats = completions(bits.waiter) & bits.free();
        let safe = bits.safe_from(threats);
        if safe == 0 {
            return Some(-win_score(bits.played() + 1));
        }
        let mut range =
            ScoreRange { least: -win_score(bits.played() + 3), most: win_score(bits.played() + 2) };
        if let Some(most) = most_against_follow_up(bits, threats) {
            range.most = range.most.min(most);
        }
        if let Some(answer) = settled(range, bar) {
            return Some(answer);
        }
        if safe.is_power_of_two() {
            return Some(-self.compare(bits.after(safe), -bar - 1)?);
        }
        let key = bits.key();
        range = range.and(MEMO.get(key));
        if let Some(answer) = settled(range, bar) {
            return Some(answer);
        }
        let spent_before = self.spent;
        let score = self.compare_moves(bits, safe, threats, bar)?;
        if score > bar {
            range.least = score;
        } else {
            range.most = score;
        }
        MEMO.put(key, range, self.spent - spent_before);
        Some(score)
    }

    /// As `compare`, by trying the `safe` cells. `threats` are the other side's.
    fn compare_moves(
        &mut self,
        bits: RackBits,
        safe: CellSet,
        threats: CellSet,
        bar: i8,
    ) -> Option<i8> {
        let mut branches = [Branch::default(); COLUMNS];
        let mut count = 0;
        for column in CENTRE_FIRST {
            let cell = safe & column_cells(column);
            if cell != 0 {
                branches[count] = Branch { cell, promise: promise(bits, cell, threats) };
                count += 1;
            }
        }
        let branches = &mut branches[..count];
        branches.sort_by_key(|branch| std::cmp::Reverse(branch.promise));
        let mut best = ScoreRange::UNKNOWN.least;
        for branch in branches {
            best = best.max(-self.compare(bits.after(branch.cell), -bar - 1)?);
            if best > bar {
                break;
            }
        }
        Some(best)
    }
}

/// The score where it takes no search.
fn evident_score(bits: RackBits) -> Option<i8> {
    if bits.is_won() {
        Some(-win_score(bits.played() - 1))
    } else if bits.is_full() {
        Some(0)
    } else if bits.winning_cells() != 0 {
        Some(win_score(bits.played()))
    } else {
        book_score(bits)
    }
}

/// What the number of discs alone says, for a mover who cannot win at once.
fn range_by_counting(bits: RackBits) -> ScoreRange {
    ScoreRange { least: -win_score(bits.played() + 1), most: win_score(bits.played() + 2) }
}

/// The answer of `compare`, if the range is all on one side of the bar.
fn settled(range: ScoreRange, bar: i8) -> Option<i8> {
    if range.least > bar {
        Some(range.least)
    } else if range.most <= bar {
        Some(range.most)
    } else {
        None
    }
}

/// The score to compare with next; `None` when enough is known.
fn next_bar(range: ScoreRange, precision: Precision) -> Option<i8> {
    let ScoreRange { least, most } = range;
    match precision {
        Precision::Sign if range.sign().is_some() => None,
        Precision::Sign => Some(if least < 0 { -1 } else { 0 }),
        Precision::Exact if least >= most => None,
        Precision::Exact => {
            // A bar far from a draw is about quick wins only, which are cheap to find or rule out.
            let middle = (least + most).div_euclid(2);
            Some(if middle <= 0 { middle.min(least / 2) } else { middle.max(most / 2) })
        }
    }
}

/// The most that the first player can score if the second answers each disc with one on top of it,
/// and so takes the even rows (Victor Allis's "claimeven"). Columns with an odd number of free cells
/// come in pairs, and a disc in one is answered in another. `None` if that does not stop a win.
fn most_against_follow_up(bits: RackBits, threats: CellSet) -> Option<i8> {
    if !(CELLS - bits.played()).is_multiple_of(2) {
        return None;
    }
    let conceded = bits.free() & (ODD_ROWS | bits.playable());
    let claimed = bits.free() & !conceded;
    let reachable = conceded & beneath(threats & claimed);
    if in_lines(bits.mover | reachable) != 0 {
        return None;
    }
    Some(if in_lines(bits.waiter | claimed) != 0 { -1 } else { 0 })
}

/// How likely a move is to be the best, by the threats that the mover has after it.
fn promise(bits: RackBits, cell: CellSet, other_threats: CellSet) -> u32 {
    let after = bits.after(cell);
    let threats = completions(after.waiter) & after.free();
    // One that lies just above the other side's never comes into play.
    let useful = threats & !(other_threats << 1);
    let own_rows = if bits.played().is_multiple_of(2) { ODD_ROWS } else { !ODD_ROWS };
    let stacked = useful & (useful >> 1);
    2 * useful.count_ones() + (useful & own_rows).count_ones() + 4 * u32::from(stacked != 0)
}
