//! Four in a Row in words. Rows count from the top, as they do in every game.

use serde_json::{Value, json};

use super::{
    bits::{COLUMNS, ROWS},
    review::{REVIEW_NODES, RackReview},
    rules::{Disc, Rack, RackMove, letter},
};
use crate::cabinet::{Notation, Reading, Refusal, Viewer, read_place};

pub struct RackNotation;

impl Notation<Rack> for RackNotation {
    fn help(&self) -> String {
        "1 to 7: drop a disc in that column; X moves first, and four in a line win\n\
         row N, column N: say what is in it; row 1 is the top and row 6 the bottom\n\
         moves: list the columns played so far\n\
         review: after the game, say what each move was worth"
            .into()
    }

    fn read(
        &self,
        rack: &Rack,
        _viewer: Viewer,
        words: &[&str],
    ) -> Result<Reading<RackMove>, Refusal> {
        match *words {
            ["row", row] => Ok(Reading::Answer(row_of(rack, read_place(row, "row", ROWS)?))),
            ["column" | "col", column] => {
                Ok(Reading::Answer(column_of(rack, read_place(column, "column", COLUMNS)?)))
            }
            ["moves"] => Ok(Reading::Answer(moves_of(rack))),
            ["review"] => {
                let rack = rack.clone();
                Ok(Reading::SlowAnswer(Box::new(move || review_of(&rack))))
            }
            [column] | ["drop", column] => {
                Ok(Reading::Move(RackMove::into_column(read_place(column, "column", COLUMNS)?)))
            }
            _ => Err(Refusal::new("A move is a column, from 1 to 7.")),
        }
    }

    fn write(&self, _rack: &Rack, step: &RackMove) -> Option<String> {
        Some((step.column() + 1).to_string())
    }

    fn position(&self, rack: &Rack, viewer: Viewer) -> String {
        let mut lines: Vec<String> = (0..ROWS).map(|row| row_of(rack, row)).collect();
        if let Viewer::Seat(seat) = viewer {
            lines.push(format!("You are {}.", letter(seat)));
        }
        if let Some(&last) = rack.discs().last() {
            lines.push(format!("Last move: {} in {}.", letter(last.seat), place_of(last)));
        }
        // The match says whose turn it is, since it may have ended by resignation or on time.
        lines.extend(ending_of(rack));
        lines.join("\n")
    }

    fn change(&self, before: &Rack, after: &Rack, viewer: Viewer) -> String {
        let mut sentences = Vec::new();
        for &disc in after.discs().iter().skip(before.discs().len()) {
            let who = if viewer == Viewer::Seat(disc.seat) { "You" } else { letter(disc.seat) };
            let filling = if disc.height + 1 == ROWS { ", and filled it" } else { "" };
            sentences.push(format!("{who} dropped a disc in {}{filling}.", place_of(disc)));
        }
        sentences.extend(ending_of(after));
        sentences.join(" ")
    }

    fn state(&self, rack: &Rack, _viewer: Viewer) -> Value {
        json!({ "moves": rack.digits() })
    }
}

fn place_of(disc: Disc) -> String {
    format!("column {}, row {}", disc.column + 1, ROWS - disc.height)
}

/// `row` counts from 0 at the top.
fn row_of(rack: &Rack, row: usize) -> String {
    let owners: Vec<_> = (0..COLUMNS).map(|column| rack.owner(column, ROWS - 1 - row)).collect();
    if owners.iter().all(Option::is_none) {
        return format!("Row {}: all empty", row + 1);
    }
    let words: Vec<_> = owners.into_iter().map(|owner| owner.map_or("empty", letter)).collect();
    format!("Row {}: {}", row + 1, words.join(" "))
}

fn column_of(rack: &Rack, column: usize) -> String {
    let discs: Vec<_> = (0..ROWS).filter_map(|height| rack.owner(column, height)).collect();
    let letters: Vec<_> = discs.into_iter().map(letter).collect();
    let contents = match ROWS - letters.len() {
        ROWS => return format!("Column {}: all empty", column + 1),
        0 => format!("{}, full", letters.join(" ")),
        free => format!("{}, then {free} empty", letters.join(" ")),
    };
    format!("Column {}, from the bottom: {contents}", column + 1)
}

fn moves_of(rack: &Rack) -> String {
    if rack.discs().is_empty() {
        return "No disc has been dropped.".into();
    }
    let columns: Vec<String> = rack.digits().chars().map(String::from).collect();
    format!("Columns played: {}", columns.join(" "))
}

/// `None` while the board has room and no line.
fn ending_of(rack: &Rack) -> Option<String> {
    match rack.winning_lines().first() {
        Some(line) => Some(format!(
            "{} has four in a row, from {} to {}.",
            letter(line.start.seat),
            place_of(line.start),
            place_of(line.end)
        )),
        None => rack.bits().is_full().then(|| "The board is full.".into()),
    }
}

/// Slow: it works the review out.
fn review_of(rack: &Rack) -> String {
    if rack.discs().is_empty() {
        return moves_of(rack);
    }
    let review = RackReview::of(rack, REVIEW_NODES);
    let mut lines = Vec::new();
    for index in 0..rack.discs().len() {
        let comment = review.comment(index).unwrap_or_default();
        lines.push(format!("Move {}. {comment}", index + 1));
    }
    lines.push(review.verdict());
    lines.join("\n")
}
