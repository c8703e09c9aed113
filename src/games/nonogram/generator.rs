//! Making a puzzle that looks like a shape: the high ground of a random landscape. Seeded output
//! depends on each throw of the dice here.

use super::{
    board::{Board, Clues, Line, Square},
    solver::{self, Solved},
};
use crate::{cabinet::puzzle::Dice, support::interrupt};

pub const SIDES: [usize; 4] = [5, 10, 15, 20];
/// A puzzle takes only a few.
const MOST_SHAPES: usize = 100_000;
const FILLED_PERCENT: usize = 55;
/// Of the cells, so many at most may follow from the clues of a blank board.
const MOST_GIVEN_PERCENT: usize = 70;

/// `10`, or `10x10`.
pub fn read_side(word: &str) -> Result<usize, String> {
    let is_meant =
        |side: &usize| [side.to_string(), format!("{side}x{side}")].contains(&word.to_lowercase());
    SIDES.into_iter().find(is_meant).ok_or("the sizes are 5, 10, 15 and 20".into())
}

/// `None` if it was stopped.
pub fn generate(side: usize, dice: &mut Dice) -> Option<Board> {
    let tries = (0..MOST_SHAPES).take_while(|_| !interrupt::should_stop());
    tries.map(|_| shape(side, dice)).find(is_good)
}

/// Each cell becomes twice itself and once each neighbour, first along the rows and then down.
fn blurred(heights: &[u32], side: usize) -> Vec<u32> {
    let along = |heights: &[u32], step: usize| -> Vec<u32> {
        let blur = |at: usize| {
            let place = at / step % side;
            let before = if place == 0 { at } else { at - step };
            let after = if place == side - 1 { at } else { at + step };
            heights[before] + 2 * heights[at] + heights[after]
        };
        (0..heights.len()).map(blur).collect()
    };
    along(&along(heights, 1), side)
}

fn shape(side: usize, dice: &mut Dice) -> Board {
    // Lower ground at the edge keeps the shape together.
    let is_at_edge =
        |at: usize| [at / side, at % side].iter().any(|&own| own == 0 || own == side - 1);
    let height =
        |at: usize| dice.below(if side > SIDES[0] && is_at_edge(at) { 850 } else { 1000 }) as u32;
    let mut heights: Vec<u32> = (0..side * side).map(height).collect();
    for _ in 0..if side == SIDES[0] { 1 } else { 2 } {
        heights = blurred(&heights, side);
    }
    let water = *heights.clone().select_nth_unstable(side * side * (100 - FILLED_PERCENT) / 100).1;
    Board::filled_where(side, |Square { row, column }| {
        heights[usize::from(row) * side + usize::from(column)] >= water
    })
}

/// How many cells the rows and the columns decide by themselves.
fn given_cells(clues: &Clues) -> usize {
    let blank = clues.blank_board();
    let mut board = blank.clone();
    let learn =
        |line: Line| Some(board.learn(line, clues.of(line).fit(blank.strip(line))?.strip).count());
    clues.lines().filter_map(learn).sum()
}

fn is_good(shape: &Board) -> bool {
    let side = shape.width();
    let clues = shape.clues();
    // More runs would leave a phone too little room beside the clues.
    let runs = 1..=side / 5 + 2;
    let all_runs: usize = clues.rows.iter().map(|clue| clue.0.len()).sum();
    // In noise, a run has two cells on average.
    let is_smooth = side == SIDES[0] || clues.filled_cells() > 3 * all_runs;
    is_smooth
        && clues.lines().all(|line| runs.contains(&clues.of(line).0.len()))
        && 100 * given_cells(&clues) <= MOST_GIVEN_PERCENT * side * side
        && matches!(solver::solve(&clues), Solved::Whole(_))
}
