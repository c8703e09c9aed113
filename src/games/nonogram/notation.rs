//! A nonogram as text.

use serde_json::{Value, json};

use super::{
    board::{Ink, Line, Square},
    gallery,
    rules::Sheet,
    stroke::Stroke,
};
use crate::{
    cabinet::{
        Reading, Refusal,
        puzzle::{PuzzleNotation, PuzzleReading},
        read_place,
    },
    ui::format,
};

const VERBS: [(&str, Ink); 3] =
    [("fill", Ink::Filled), ("cross", Ink::Crossed), ("clear", Ink::Blank)];

pub struct SheetNotation;

fn read_square(sheet: &Sheet, row: &str, column: &str) -> Result<Square, Refusal> {
    let row = Line::Row(read_place(row, "row", sheet.board.height())?);
    Ok(row.square(read_place(column, "column", sheet.board.width())?))
}

fn write_square(square: Square) -> String {
    format!("{} {}", square.row + 1, square.column + 1)
}

fn line_in_words(sheet: &Sheet, line: Line) -> String {
    let verdict = if sheet.is_met(line) {
        " done"
    } else if sheet.is_broken(line) {
        " cannot be met"
    } else {
        ""
    };
    let name = format::capitalised(&line.to_string());
    format!("{name} ({}): {}{verdict}", sheet.clues.of(line), sheet.board.signs(line))
}

fn standing(sheet: &Sheet) -> String {
    match (sheet.lines_left(), gallery::picture_of(sheet)) {
        (0, Some(picture)) => format!("The picture is: {}.", picture.name),
        (left, _) => format!("{} to finish.", format::plural(left, "line")),
    }
}

fn with_standing(sheet: &Sheet, lines: impl Iterator<Item = Line>) -> String {
    let lines = lines.map(|line| line_in_words(sheet, line));
    lines.chain([standing(sheet)]).collect::<Vec<_>>().join("\n")
}

impl PuzzleNotation<Sheet> for SheetNotation {
    const HELP: &str = "fill R C, cross R C, clear R C: mark the cell in row R, column C\n\
                        fill R C R C: from one cell to another in a line; also cross and clear\n\
                        row R, column C: its clue and cells; # is filled, x crossed, . blank";

    fn read(sheet: &Sheet, words: &[&str]) -> PuzzleReading<Sheet> {
        let unknown =
            || Refusal::new("Type fill, cross or clear, a row and a column, such as fill 2 3.");
        let answer = |line: Line| Ok(Reading::Answer(line_in_words(sheet, line)));
        let (verb, from, to) = match *words {
            ["row", row] => {
                return answer(Line::Row(read_place(row, "row", sheet.board.height())?));
            }
            ["column", column] => {
                return answer(Line::Column(read_place(column, "column", sheet.board.width())?));
            }
            [verb, row, column] => (verb, [row, column], [row, column]),
            [verb, row, column, last_row, last_column] => {
                (verb, [row, column], [last_row, last_column])
            }
            _ => return Err(unknown()),
        };
        let (_, ink) = VERBS.into_iter().find(|(own, _)| *own == verb).ok_or_else(unknown)?;
        let from = read_square(sheet, from[0], from[1])?;
        Ok(Reading::Move(Stroke { from, to: read_square(sheet, to[0], to[1])?, ink }))
    }

    fn write(_sheet: &Sheet, &Stroke { from, to, ink }: &Stroke) -> Option<String> {
        let (verb, _) = VERBS.into_iter().find(|(_, own)| *own == ink)?;
        let start = format!("{verb} {}", write_square(from));
        Some(if from == to { start } else { format!("{start} {}", write_square(to)) })
    }

    fn position(sheet: &Sheet) -> String {
        with_standing(sheet, sheet.clues.lines())
    }

    /// Of the lines across a long stroke, only those that it has finished or broken.
    fn change(before: &Sheet, after: &Sheet) -> String {
        let differs = |line: &Line| before.board.strip(*line) != after.board.strip(*line);
        let (rows, columns): (Vec<Line>, Vec<Line>) =
            after.clues.lines().filter(differs).partition(|line| matches!(line, Line::Row(_)));
        let (few, many) =
            if rows.len() <= columns.len() { (rows, columns) } else { (columns, rows) };
        let is_single = many.len() == 1;
        let is_news = |line: &Line| {
            is_single || after.is_broken(*line) || after.is_met(*line) != before.is_met(*line)
        };
        with_standing(after, few.into_iter().chain(many.into_iter().filter(is_news)))
    }

    fn state(sheet: &Sheet) -> Value {
        json!({ "rows": sheet.clues.rows, "columns": sheet.clues.columns, "cells": sheet.board.rows_in_signs() })
    }
}
