//! Sudoku as text.

use serde_json::{Value, json};

use super::{
    grid::{Candidate, Digit, Grid},
    places::{Cell, Cells, SIDE, Unit},
    sheet::{Sheet, Writing},
};
use crate::{
    cabinet::{
        Reading, Refusal,
        puzzle::{PuzzleNotation, PuzzleReading},
        read_place,
    },
    ui::format::{self, listed},
};

pub struct SheetNotation;

fn read_cell(row: &str, column: &str) -> Result<Cell, Refusal> {
    Ok(Cell::at(read_place(row, "row", SIDE)?, read_place(column, "column", SIDE)?))
}

fn read_candidate(&[row, column, digit]: &[&str; 3]) -> Result<Candidate, Refusal> {
    Ok(Candidate {
        cell: read_cell(row, column)?,
        digit: Digit::ALL[read_place(digit, "digit", SIDE)?],
    })
}

/// Takes `r3c4`, as hints write it, for `3 4`.
fn split_cells<'a>(words: &[&'a str]) -> Vec<&'a str> {
    let split = |word: &'a str| match word.strip_prefix('r').and_then(|rest| rest.split_once('c')) {
        Some((row, column)) => vec![row, column],
        None => vec![word],
    };
    words.iter().copied().flat_map(split).collect()
}

fn write_cell(cell: Cell) -> String {
    format!("{} {}", cell.row() + 1, cell.column() + 1)
}

fn write_candidate(candidate: &Candidate) -> String {
    format!("{} {}", write_cell(candidate.cell), candidate.digit)
}

/// In threes, such as `Row 1: 5 3 .  . 7 .  . . .`
fn unit_in_words(digits: &Grid, unit: Unit) -> String {
    let signs: Vec<String> = unit.cells().iter().map(|cell| digits.sign_at(cell).into()).collect();
    let threes: Vec<String> = signs.chunks(3).map(|three| three.join(" ")).collect();
    format!("{}: {}", format::capitalised(&unit.to_string()), threes.join("  "))
}

pub fn digits_in_words(grid: &Grid, cell: Cell) -> String {
    let digits = listed(grid.digits_at(cell));
    if digits.is_empty() { "none".into() } else { digits }
}

fn cell_in_words(sheet: &Sheet, cell: Cell) -> String {
    match sheet.digits.digit_at(cell) {
        Some(digit) if sheet.givens.has(cell) => format!("{cell} is {digit}, given."),
        Some(digit) => format!("{cell} is {digit}."),
        None => format!("{cell} is empty. Notes: {}.", digits_in_words(&sheet.notes(), cell)),
    }
}

fn standing(sheet: &Sheet) -> String {
    let left = format::plural((Cells::ALL - sheet.digits.filled()).count(), "cell");
    match sheet.digits.conflicts() {
        Cells::NONE => format!("{left} to fill."),
        conflicts => format!("{left} to fill. In conflict: {}.", listed(conflicts.iter())),
    }
}

fn question(sheet: &Sheet, words: &[&str]) -> Result<Option<String>, Refusal> {
    let unit = |kind: fn(usize) -> Unit, noun: &str, number: &str| -> Result<String, Refusal> {
        Ok(unit_in_words(&sheet.digits, kind(read_place(number, noun, SIDE)?)))
    };
    Ok(Some(match *words {
        ["row", number] => unit(Unit::Row, "row", number)?,
        ["column", number] => unit(Unit::Column, "column", number)?,
        ["box", number] => unit(Unit::Box, "box", number)?,
        ["cell", row, column] => cell_in_words(sheet, read_cell(row, column)?),
        ["candidates", row, column] => {
            let cell = read_cell(row, column)?;
            format!("Candidates of {cell}: {}.", digits_in_words(&sheet.candidates(), cell))
        }
        _ => return Ok(None),
    }))
}

impl PuzzleNotation<Sheet> for SheetNotation {
    const HELP: &str = "R C DIGIT: write a digit in row R, column C; 0 erases\n\
                        note R C DIGIT, strike R C DIGIT: add a note, or rule a digit out\n\
                        note all: note every candidate\n\
                        row R, column C, box B: read it out; boxes count in reading order\n\
                        cell R C, candidates R C: read out its notes, or what could go there";

    fn read(sheet: &Sheet, words: &[&str]) -> PuzzleReading<Sheet> {
        let words = split_cells(words);
        if let Some(answer) = question(sheet, &words)? {
            return Ok(Reading::Answer(answer));
        }
        Ok(Reading::Move(match words[..] {
            ["note", "all"] => Writing::NoteAll,
            ["note", row, column, digit] => Writing::Note(read_candidate(&[row, column, digit])?),
            ["strike", ref rest @ ..] if !rest.is_empty() && rest.len() % 3 == 0 => {
                Writing::Strike(
                    rest.as_chunks().0.iter().map(read_candidate).collect::<Result<_, _>>()?,
                )
            }
            [row, column, "0" | "."] => Writing::Erase(read_cell(row, column)?),
            [row, column, digit] => Writing::Put(read_candidate(&[row, column, digit])?),
            _ => return Err(Refusal::new("Type a row, a column and a digit, such as 3 4 7.")),
        }))
    }

    fn write(_sheet: &Sheet, writing: &Writing) -> Option<String> {
        Some(match writing {
            Writing::Put(candidate) => write_candidate(candidate),
            Writing::Erase(cell) => format!("{} 0", write_cell(*cell)),
            Writing::Note(candidate) => format!("note {}", write_candidate(candidate)),
            Writing::Strike(candidates) => {
                let all: Vec<String> = candidates.iter().map(write_candidate).collect();
                format!("strike {}", all.join(" "))
            }
            Writing::NoteAll => "note all".into(),
        })
    }

    fn position(sheet: &Sheet) -> String {
        let rows = (0..SIDE).map(|row| unit_in_words(&sheet.digits, Unit::Row(row)));
        rows.chain([standing(sheet)]).collect::<Vec<_>>().join("\n")
    }

    fn change(before: &Sheet, after: &Sheet) -> String {
        let differing =
            |one: Grid, other: Grid| one.without(&other).filled() | other.without(&one).filled();
        let cells = match differing(before.digits, after.digits) {
            Cells::NONE => {
                differing(before.notes(), after.notes()) | differing(before.struck, after.struck)
            }
            cells => cells,
        };
        let lines = cells.iter().map(|cell| cell_in_words(after, cell));
        lines.chain([standing(after)]).collect::<Vec<_>>().join("\n")
    }

    fn state(sheet: &Sheet) -> Value {
        json!({ "cells": sheet.digits.to_string() })
    }
}
