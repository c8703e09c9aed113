//! The rules of Four in a Row.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::bits::{COLUMNS, CellSet, RackBits, cell_at, column_cells, in_lines};
use crate::{
    cabinet::{Actor, Outcome, Refusal, Rules, Seat, Status, Summary},
    sound::Cue,
};

/// Stored in saves and replays: add variants at the end only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RackMove {
    /// The column counts from 0 at the left.
    Drop { column: u8 },
}

impl RackMove {
    pub fn into_column(column: usize) -> Self {
        Self::Drop { column: u8::try_from(column).unwrap_or(u8::MAX) }
    }

    pub fn column(self) -> usize {
        let Self::Drop { column } = self;
        column.into()
    }
}

/// A disc that has been dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Disc {
    pub seat: Seat,
    pub column: usize,
    /// From 0 at the bottom.
    pub height: usize,
}

impl Disc {
    pub fn cell(self) -> CellSet {
        cell_at(self.column, self.height)
    }
}

/// Four or more discs in a row, by the two at its ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WinningLine {
    pub start: Disc,
    pub end: Disc,
}

/// The upright board, and the order in which it was filled.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rack {
    discs: Vec<Disc>,
    bits: RackBits,
}

impl Rack {
    /// The game with these columns played, such as `4453`.
    pub fn from_digits(digits: &str) -> Result<Self, Refusal> {
        let mut rack = Self::default();
        for (number, digit) in (1..).zip(digits.chars()) {
            let played = match column_of_digit(digit) {
                Some(column) => rack.play(column),
                None => Err(Refusal::new(format!(
                    "'{}' is not a column from 1 to {COLUMNS}.",
                    digit.escape_default()
                ))),
            };
            played.map_err(|why| Refusal::new(format!("move {number}: {why}")))?;
        }
        Ok(rack)
    }

    /// The columns played, such as `4453`.
    pub fn digits(&self) -> String {
        self.discs.iter().map(|disc| (disc.column + 1).to_string()).collect()
    }

    /// In the order of play.
    pub fn discs(&self) -> &[Disc] {
        &self.discs
    }

    pub fn bits(&self) -> RackBits {
        self.bits
    }

    /// The game as it was after so many moves.
    pub fn rewound(&self, moves: usize) -> Self {
        let discs: Vec<Disc> = self.discs.iter().copied().take(moves).collect();
        let bits = discs.iter().fold(RackBits::default(), |bits, disc| bits.after(disc.cell()));
        Self { discs, bits }
    }

    /// `None` for a free cell, and for one off the board.
    pub fn owner(&self, column: usize, height: usize) -> Option<Seat> {
        let disc = self.discs.iter().find(|disc| disc.column == column && disc.height == height);
        disc.map(|disc| disc.seat)
    }

    /// The cells of every line of four; none until somebody has won.
    pub fn lined_up(&self) -> CellSet {
        in_lines(self.bits.waiter)
    }

    /// The lines of four or more that the last disc made.
    pub fn winning_lines(&self) -> Vec<WinningLine> {
        let Some(&last) = self.discs.last() else { return Vec::new() };
        let mut lines = Vec::new();
        for (across, up) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let start = self.end_of_run(last, -across, -up);
            let end = self.end_of_run(last, across, up);
            if start.column.abs_diff(end.column).max(start.height.abs_diff(end.height)) >= 3 {
                lines.push(WinningLine { start, end });
            }
        }
        lines
    }

    /// The farthest disc that steps of this kind reach, over discs of the same seat.
    fn end_of_run(&self, from: Disc, across: isize, up: isize) -> Disc {
        let column = from.column.wrapping_add_signed(across);
        let height = from.height.wrapping_add_signed(up);
        if self.owner(column, height) == Some(from.seat) {
            self.end_of_run(Disc { column, height, ..from }, across, up)
        } else {
            from
        }
    }

    /// The disc that a drop into this column would add.
    pub fn next_disc(&self, column: usize) -> Result<Disc, Refusal> {
        if self.status().is_over() {
            return Err(Refusal::GAME_OVER);
        }
        if column >= COLUMNS {
            return Err(Refusal::new(format!("A column is a number from 1 to {COLUMNS}.")));
        }
        if self.bits.landing(column).is_none() {
            return Err(Refusal::new(format!("Column {} is full.", column + 1)));
        }
        let height = (column_cells(column) & !self.bits.free()).count_ones() as usize;
        Ok(Disc { seat: self.turn(), column, height })
    }

    /// Drops a disc for the seat whose turn it is.
    pub fn play(&mut self, column: usize) -> Result<(), Refusal> {
        let disc = self.next_disc(column)?;
        self.bits = self.bits.after(disc.cell());
        self.discs.push(disc);
        Ok(())
    }
}

impl Rules for Rack {
    type Move = RackMove;

    fn apply(
        &mut self,
        _by: Actor,
        _at: Duration,
        step: &RackMove,
    ) -> Result<Option<Cue>, Refusal> {
        self.play(step.column())?;
        // Both sides hear a move, so a line of four gets a sound that is not a fanfare.
        Ok(Some(if self.bits.is_won() { Cue::Score } else { Cue::Open }))
    }

    fn turn(&self) -> Seat {
        Seat::BOTH[self.discs.len() % 2]
    }

    fn status(&self) -> Status {
        match self.discs.last() {
            None => Status::Ready,
            Some(last) if self.bits.is_won() => Status::Over(Outcome::Won.for_seat(last.seat)),
            Some(_) if self.bits.is_full() => Status::Over(Outcome::Drawn),
            Some(_) => Status::Playing,
        }
    }

    fn summary(&self, seat: Seat, time: Duration) -> Summary {
        let moves = self.discs.iter().filter(|disc| disc.seat == seat).count();
        Summary::new(self.status().for_seat(seat), time, moves as u32)
    }
}

/// `'1'` is column 0.
pub fn column_of_digit(digit: char) -> Option<usize> {
    let number = digit.to_digit(10)? as usize;
    (1..=COLUMNS).contains(&number).then(|| number - 1)
}

/// What stands for a seat's discs in words and in plain pictures.
pub fn letter(seat: Seat) -> &'static str {
    match seat {
        Seat::First => "X",
        Seat::Second => "O",
    }
}
