//! A line that can advance, and why.

use std::{cmp::Reverse, ops::Range};

use super::{
    board::{Board, Clues, Ink, Line},
    line::{Bits, Clue, Fit, first_bits, ones, runs},
    solver::{self, Solved},
    stroke::Stroke,
};
use crate::{
    cabinet::{Annotation, Meaning, puzzle::Advice},
    ui::format,
};

/// Cells in a line that follow from its clue.
struct Advance {
    line: Line,
    cells: Range<usize>,
    ink: Ink,
    reason: Reason,
}

#[derive(PartialEq, Eq)]
enum Reason {
    AllRunsFound,
    /// A run of this length starts at one of these two cells, or between them.
    Overlap {
        length: usize,
        first: usize,
        last: usize,
    },
    OutOfReach,
    EveryArrangement,
}

pub fn advise(clues: &Clues, board: &Board) -> Advice<Stroke> {
    let Solved::Whole(solution) = solver::solve(clues) else {
        return Advice::saying("This puzzle cannot be solved one line at a time.");
    };
    if let Some(correction) = correct(board, &solution) {
        return correction;
    }
    let advances = clues.lines().filter_map(|line| advance(clues.of(line), board, line));
    // Filling comes before crossing, so that nobody is led through crosses that they do not need.
    let ease = |own: &Advance| {
        (own.ink != Ink::Filled, own.reason == Reason::EveryArrangement, Reverse(own.cells.len()))
    };
    match advances.min_by_key(ease) {
        Some(advance) => explain(clues.of(advance.line), board, &advance),
        None => Advice::saying("No line can advance."),
    }
}

/// A mistake is pointed out first, since deductions from it would be wrong.
fn correct(board: &Board, solution: &Board) -> Option<Advice<Stroke>> {
    let wrong =
        board.squares().find(|&own| ![Ink::Blank, solution.ink(own)].contains(&board.ink(own)))?;
    let row = Line::Row(wrong.row.into());
    let done = if board.ink(wrong) == Ink::Filled { "filled" } else { "crossed" };
    let verdict = format!("In {row}, {} should not be {done}.", row.across(wrong.column.into()));
    let pages = [
        whole_line(format!("There is a mistake in {row}."), board, row),
        Annotation::new(verdict).marking(Meaning::Bad, [wrong.place()]),
    ];
    Some(Advice::new(pages).planning([Stroke { from: wrong, to: wrong, ink: Ink::Blank }]))
}

fn span(bits: Bits) -> Option<Range<usize>> {
    Some(ones(bits).next()?..ones(bits).last()? + 1)
}

fn advance(clue: &Clue, board: &Board, line: Line) -> Option<Advance> {
    let strip = board.strip(line);
    let Fit { strip: fuller, starts } = clue.fit(strip)?;
    let overlap = |(length, &starts): (usize, &Bits)| {
        let Range { start: first, end } = span(starts)?;
        let last = end - 1;
        let cells = span(first_bits(first + length) & !first_bits(last) & strip.unknown())?;
        Some(Advance {
            line,
            cells,
            ink: Ink::Filled,
            reason: Reason::Overlap { length, first, last },
        })
    };
    let longest = |bits: Bits, ink: Ink, reason: Reason| {
        let cells = runs(bits & strip.unknown()).max_by_key(Range::len)?;
        Some(Advance { line, cells, ink, reason })
    };
    if clue.is_met_by(strip.filled) {
        return Some(Advance {
            line,
            cells: span(strip.unknown())?,
            ink: Ink::Crossed,
            reason: Reason::AllRunsFound,
        });
    }
    (clue.lengths().zip(&starts).filter_map(overlap).max_by_key(|own| own.cells.len()))
        .or_else(|| longest(fuller.filled, Ink::Filled, Reason::EveryArrangement))
        .or_else(|| longest(fuller.crossed, Ink::Crossed, Reason::OutOfReach))
}

fn whole_line(words: String, board: &Board, line: Line) -> Annotation {
    let places = (0..board.strip(line).length).map(|along| line.square(along).place());
    Annotation::new(words).marking(Meaning::Evidence, places)
}

/// Such as `columns 3 to 6`, for cells of a row.
fn cells_in_words(line: Line, cells: &Range<usize>) -> String {
    let first = line.across(cells.start);
    match cells.len() {
        1 => first.to_string(),
        _ => format!("{}s {} to {}", first.noun(), cells.start + 1, cells.end),
    }
}

fn explain(
    clue: &Clue,
    board: &Board,
    Advance { line, cells, ink, reason }: &Advance,
) -> Advice<Stroke> {
    let words = |cells: Range<usize>| cells_in_words(*line, &cells);
    let own = words(cells.clone());
    let why = match *reason {
        Reason::AllRunsFound => "All its runs are there, so cross the rest.".into(),
        Reason::Overlap { length, first, last } if first == last => {
            format!("The {length} fits only in {}.", words(first..first + length))
        }
        Reason::Overlap { length, first, last } => format!(
            "The {length} lies within {}, so it must cover {}.",
            words(first..last + length),
            words(last..first + length)
        ),
        Reason::OutOfReach => format!("However its runs lie, none can cover {own}, so cross that."),
        Reason::EveryArrangement => format!("However its runs lie, one of them covers {own}."),
    };
    let stroke = Stroke::along(*line, cells.clone(), *ink);
    let nudge =
        format!("{}, with the clue {clue}, can advance.", format::capitalised(&line.to_string()));
    let new = stroke.squares().filter(|&square| board.ink(square) == Ink::Blank);
    let mut conclusion =
        Annotation::new(why).marking(Meaning::Good, new.map(|square| square.place()));
    let nudge = whole_line(nudge, board, *line);
    conclusion.highlights.extend(&nudge.highlights);
    Advice::new([nudge, conclusion]).planning([stroke])
}
