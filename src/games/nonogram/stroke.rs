//! What a player draws at one go.

use serde::{Deserialize, Serialize};

use super::{
    board::{Board, Ink, Line, Square},
    line::runs,
};

/// Along a row or a column, with both its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stroke {
    pub from: Square,
    pub to: Square,
    pub ink: Ink,
}

impl Stroke {
    pub fn along(line: Line, cells: std::ops::Range<usize>, ink: Ink) -> Self {
        Self { from: line.square(cells.start), to: line.square(cells.end - 1), ink }
    }

    /// A stroke for each run of a solution's rows.
    pub fn all_of(solution: &Board) -> impl Iterator<Item = Self> {
        (0..solution.height()).map(Line::Row).flat_map(|line| {
            runs(solution.strip(line).filled).map(move |run| Self::along(line, run, Ink::Filled))
        })
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        let between = |one: u8, other: u8| one.min(other)..=one.max(other);
        between(self.from.row, self.to.row).flat_map(move |row| {
            between(self.from.column, self.to.column).map(move |column| Square { row, column })
        })
    }

    /// It spares the cells that have the other ink, unless it starts on that ink. A stroke that
    /// clears, and starts on a blank, clears all.
    pub fn draw(self, board: &mut Board) {
        let first = board.ink(self.from);
        let clears_all = first == Ink::Blank && self.ink == Ink::Blank;
        for square in self.squares() {
            if clears_all || [first, Ink::Blank].contains(&board.ink(square)) {
                board.set(square, self.ink);
            }
        }
    }
}
