//! A file of puzzles: one a line, or each as a grid of nine rows.

use anyhow::{Context, bail, ensure};

use super::{
    grid::{Candidate, Digit, Grid},
    places::{CELL_COUNT, Cell, SIDE},
};
use crate::support::text;

const FIELD_SEPARATORS: [char; 3] = [',', ';', '\t'];
const BLANKS: [char; 5] = ['.', '0', '_', '*', '·'];

/// A run of cells, in which `None` is an empty one.
type Run = Vec<Option<Digit>>;

/// A spreadsheet's row of empty fields may be a row of a puzzle, or only a gap. It is a row if that
/// makes whole grids.
pub fn read(text: &str) -> anyhow::Result<Vec<Grid>> {
    let lines = || text::numbered_lines(text);
    let is_gap = |line: &str| line.chars().all(is_separator);
    read_lines(lines())
        .or_else(|why| read_lines(lines().filter(|(_, line)| !is_gap(line))).map_err(|_| why))
}

fn read_lines<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> anyhow::Result<Vec<Grid>> {
    let mut puzzles = Vec::new();
    let mut pending = Run::new();
    let mut first_line = 0;
    for (number, line) in lines {
        let run = read_line(line).with_context(|| format!("line {number}"))?;
        if pending.is_empty() {
            first_line = number;
        } else if run.len() == CELL_COUNT {
            break;
        }
        pending.extend(run);
        if pending.len() == CELL_COUNT {
            let digits = Cell::all().zip(pending.drain(..));
            puzzles.push(
                digits
                    .filter_map(|(cell, digit)| Some(Candidate { cell, digit: digit? }))
                    .collect(),
            );
        }
    }
    let rows = pending.len() / SIDE;
    ensure!(rows == 0, "line {first_line}: the grid that starts here has only {rows} of 9 rows");
    ensure!(!puzzles.is_empty(), "there is no puzzle; write 81 cells on a line, or 9 on each of 9");
    Ok(puzzles)
}

fn is_cell(sign: char) -> bool {
    sign.is_ascii_digit() || BLANKS.contains(&sign)
}

fn is_separator(sign: char) -> bool {
    sign.is_whitespace()
        || ",;:|!+-=\"'`[]()".contains(sign)
        || ('\u{2500}'..='\u{257f}').contains(&sign)
}

/// A whole puzzle, a row, or nothing.
fn read_line(line: &str) -> anyhow::Result<Run> {
    let line = line.split('#').next().unwrap_or_default().split("//").next().unwrap_or_default();
    // What stands beside a whole puzzle is its grade, its solution or its name.
    let mut words = line.split(|sign| !is_cell(sign) && sign != '-');
    if let Some(word) =
        words.find(|word| word.chars().count() == CELL_COUNT && word.contains(is_cell))
    {
        return Ok(word.chars().map(Digit::of).collect());
    }
    if let Some(run) = spreadsheet_row(line) {
        return Ok(run);
    }
    let run: Run = line.chars().filter(|&sign| is_cell(sign)).map(Digit::of).collect();
    let is_rule = line.contains("--") && run.iter().all(Option::is_none);
    let fields = line.split(FIELD_SEPARATORS).map(str::trim);
    let has_digit_field =
        fields.clone().count() == SIDE && fields.clone().any(|field| field.parse::<u8>().is_ok());
    let is_title = run.len() < SIDE
        && !has_digit_field
        && line.trim_start_matches(is_separator).starts_with(char::is_alphabetic);
    if is_rule || is_title {
        return Ok(Run::new());
    }
    if let Some(sign) = line.chars().find(|&sign| !is_cell(sign) && !is_separator(sign)) {
        bail!("{sign:?} is no cell; write 1 to 9, and . or 0 for an empty one");
    }
    let count = run.len();
    ensure!([0, SIDE, CELL_COUNT].contains(&count), "{count} cells; a row has 9, and a puzzle 81");
    Ok(run)
}

/// A field for each cell, where an empty field is an empty cell.
fn spreadsheet_row(line: &str) -> Option<Run> {
    let read_field =
        |field: &str| match field.trim().trim_matches('"').chars().collect::<Vec<_>>()[..] {
            [] => Some(None),
            [sign] | [sign, '.', '0'] if is_cell(sign) => Some(Digit::of(sign)),
            _ => None,
        };
    let run: Run = line.split(FIELD_SEPARATORS).map(read_field).collect::<Option<_>>()?;
    [SIDE, CELL_COUNT].contains(&run.len()).then_some(run)
}
