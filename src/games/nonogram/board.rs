//! A puzzle's clues, and a grid of filled and crossed cells.

use std::fmt;

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use super::line::{Clue, LONGEST_LINE, Strip, ones};

/// Both count from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Square {
    pub row: u8,
    pub column: u8,
}

impl Square {
    /// As a cursor, and in an annotation. It is stored.
    pub fn place(self) -> u16 {
        u16::from_be_bytes([self.row, self.column])
    }

    pub fn at_place(place: u16) -> Self {
        let [row, column] = place.to_be_bytes();
        Self { row, column }
    }
}

/// It counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Row(usize),
    Column(usize),
}

impl Line {
    pub fn square(self, along: usize) -> Square {
        match self {
            Self::Row(row) => Square { row: row as u8, column: along as u8 },
            Self::Column(column) => Square { row: along as u8, column: column as u8 },
        }
    }

    pub fn across(self, along: usize) -> Self {
        match self {
            Self::Row(_) => Self::Column(along),
            Self::Column(_) => Self::Row(along),
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Row(_) => "row",
            Self::Column(_) => "column",
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Self::Row(index) | Self::Column(index)) = self;
        write!(f, "{} {}", self.noun(), index + 1)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clues {
    pub rows: Vec<Clue>,
    pub columns: Vec<Clue>,
}

impl Clues {
    pub fn lines(&self) -> impl Iterator<Item = Line> + use<> {
        (0..self.rows.len()).map(Line::Row).chain((0..self.columns.len()).map(Line::Column))
    }

    pub fn of(&self, line: Line) -> &Clue {
        match line {
            Line::Row(row) => &self.rows[row],
            Line::Column(column) => &self.columns[column],
        }
    }

    pub fn filled_cells(&self) -> usize {
        self.rows.iter().map(Clue::filled_cells).sum()
    }

    pub fn blank_board(&self) -> Board {
        Board::blank(self.columns.len(), self.rows.len())
    }

    /// What the solver takes for granted.
    pub fn check(&self) -> anyhow::Result<()> {
        for (noun, count) in [("rows", self.rows.len()), ("columns", self.columns.len())] {
            ensure!(
                (1..=LONGEST_LINE).contains(&count),
                "there are {count} {noun}, and there can be 1 to {LONGEST_LINE}"
            );
        }
        let board = self.blank_board();
        for line in self.lines() {
            let clue = self.of(line);
            let length = board.strip(line).length;
            ensure!(!clue.0.contains(&0), "{line} has a run of no cells");
            ensure!(
                clue.least_length() <= length,
                "the clue of {line} needs {} cells, and there are {length}",
                clue.least_length()
            );
        }
        Ok(())
    }
}

/// Add variants at the end only.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ink {
    Blank,
    Filled,
    Crossed,
}

impl Ink {
    pub fn sign(self) -> char {
        match self {
            Self::Blank => '.',
            Self::Filled => '#',
            Self::Crossed => 'x',
        }
    }
}

/// Each cell is kept twice, so that a column is as quick to read as a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: Vec<Strip>,
    columns: Vec<Strip>,
}

impl Board {
    pub fn blank(width: usize, height: usize) -> Self {
        Self { rows: vec![Strip::blank(width); height], columns: vec![Strip::blank(height); width] }
    }

    /// With every other cell crossed.
    pub fn filled_where(side: usize, is_filled: impl Fn(Square) -> bool) -> Self {
        let mut board = Self::blank(side, side);
        for square in board.squares() {
            board.set(square, if is_filled(square) { Ink::Filled } else { Ink::Crossed });
        }
        board
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn has(&self, square: Square) -> bool {
        usize::from(square.row) < self.height() && usize::from(square.column) < self.width()
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let width = self.width();
        (0..self.height())
            .flat_map(move |row| (0..width).map(move |column| Line::Row(row).square(column)))
    }

    pub fn strip(&self, line: Line) -> Strip {
        match line {
            Line::Row(row) => self.rows[row],
            Line::Column(column) => self.columns[column],
        }
    }

    pub fn ink(&self, square: Square) -> Ink {
        let row = self.rows[usize::from(square.row)];
        match (row.filled >> square.column & 1, row.crossed >> square.column & 1) {
            (1, _) => Ink::Filled,
            (_, 1) => Ink::Crossed,
            _ => Ink::Blank,
        }
    }

    pub fn set(&mut self, Square { row, column }: Square, ink: Ink) {
        let row_strip = &mut self.rows[usize::from(row)];
        let column_strip = &mut self.columns[usize::from(column)];
        for (strip, bit) in [(row_strip, 1 << column), (column_strip, 1 << row)] {
            strip.filled &= !bit;
            strip.crossed &= !bit;
            match ink {
                Ink::Filled => strip.filled |= bit,
                Ink::Crossed => strip.crossed |= bit,
                Ink::Blank => {}
            }
        }
    }

    /// Enters what a fuller strip knows, and gives the places along the line that are new.
    pub fn learn(&mut self, line: Line, fuller: Strip) -> impl Iterator<Item = usize> + use<> {
        let new = self.strip(line).unknown() & !fuller.unknown();
        for along in ones(new) {
            let ink = if fuller.filled >> along & 1 == 1 { Ink::Filled } else { Ink::Crossed };
            self.set(line.square(along), ink);
        }
        ones(new)
    }

    pub fn filled_cells(&self) -> usize {
        self.rows.iter().map(|row| row.filled.count_ones() as usize).sum()
    }

    pub fn unknown_cells(&self) -> usize {
        self.rows.iter().map(|row| row.unknown().count_ones() as usize).sum()
    }

    pub fn clues(&self) -> Clues {
        let of = |strips: &[Strip]| strips.iter().map(|strip| Clue::of(strip.filled)).collect();
        Clues { rows: of(&self.rows), columns: of(&self.columns) }
    }

    /// Such as `#x.`
    pub fn signs(&self, line: Line) -> String {
        (0..self.strip(line).length).map(|along| self.ink(line.square(along)).sign()).collect()
    }

    pub fn rows_in_signs(&self) -> Vec<String> {
        (0..self.height()).map(|row| self.signs(Line::Row(row))).collect()
    }
}
