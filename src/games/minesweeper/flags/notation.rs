//! Flags in words.

use serde_json::{Value, json};

use super::rules::{Contest, Dig, FlagsMove, GRID, Plot, SHAPE, TO_WIN, letter};
use crate::{
    cabinet::{Notation, Reading, Refusal, Seat, Viewer, read_place},
    games::minesweeper::rules::Cell,
    ui::format,
};

const SIDE: usize = GRID.width as usize;

pub struct FlagsNotation;

impl Notation<Contest> for FlagsNotation {
    fn help(&self) -> &'static str {
        "open R C: open the cell in row R, column C; a mine scores, and you go again\n\
         blast R C: open the 5 by 5 square around it; once, and only while you are behind\n\
         row R, column C, cell R C, around R C: say what is there\n\
         edge: list the numbers that still have a mine to find\n\
         score: say the score, and who has a blast\n\
         In rows, a dot is hidden, A and B are found mines, and * is one that nobody found."
    }

    fn read(
        &self,
        contest: &Contest,
        _viewer: Viewer,
        words: &[&str],
    ) -> Result<Reading<FlagsMove>, Refusal> {
        Ok(match *words {
            ["open" | "o", row, column] => Reading::Move(FlagsMove::Open(read_cell(row, column)?)),
            ["blast" | "b", row, column] => {
                Reading::Move(FlagsMove::Blast(read_cell(row, column)?))
            }
            _ => Reading::Answer(answer(contest, words)?),
        })
    }

    fn write(&self, _contest: &Contest, step: &FlagsMove) -> Option<String> {
        match *step {
            FlagsMove::Deal { .. } => None,
            FlagsMove::Open(cell) => Some(format!("open {}", place(cell))),
            FlagsMove::Blast(middle) => Some(format!("blast {}", place(middle))),
        }
    }

    fn position(&self, contest: &Contest, viewer: Viewer) -> String {
        let mut lines = vec![format!(
            "{SIDE} rows and {SIDE} columns, with {} mines. The first to find {TO_WIN} wins.",
            SHAPE.mines
        )];
        lines.extend((0..SIDE).map(|y| row_line(contest, y)));
        if let Viewer::Seat(seat) = viewer {
            lines.push(format!("You are {}.", letter(seat)));
        }
        if let Some(&last) = contest.digs().last() {
            lines.push(format!("Last move: {}", dig_in_words(contest, last, viewer)));
        }
        lines.push(standing(contest));
        lines.join("\n")
    }

    fn change(&self, before: &Contest, after: &Contest, viewer: Viewer) -> String {
        let digs = after.digs().get(before.digs().len()..).unwrap_or_default();
        let mut lines: Vec<String> =
            digs.iter().map(|&dig| dig_in_words(after, dig, viewer)).collect();
        if digs.iter().any(|dig| dig.is_blast || dig.cleared > 1) {
            let has_changed = |&y: &usize| row(y).any(|cell| before.plot(cell) != after.plot(cell));
            lines.extend((0..SIDE).filter(has_changed).map(|y| row_line(after, y)));
        }
        if digs.iter().any(|dig| dig.mines > 0) {
            lines.push(score(after));
        }
        lines.join("\n")
    }

    fn state(&self, contest: &Contest, _viewer: Viewer) -> Value {
        let signs = |y| row(y).map(|cell| sign(contest, cell)).collect::<String>();
        let last = contest.digs().last().map(|dig| GRID.xy(dig.cell)).map(|(x, y)| [y + 1, x + 1]);
        json!({
            "rows": (0..SIDE).map(signs).collect::<Vec<_>>(),
            "scores": Seat::BOTH.map(|seat| contest.score(seat)),
            "blasts_left": Seat::BOTH.map(|seat| u8::from(contest.blast_of(seat).is_none())),
            "last": last,
        })
    }
}

fn read_cell(row: &str, column: &str) -> Result<Cell, Refusal> {
    let y = read_place(row, "row", SIDE)?;
    let x = read_place(column, "column", SIDE)?;
    Ok(GRID.nearest(x as i32, y as i32))
}

fn place(cell: Cell) -> String {
    let (x, y) = GRID.xy(cell);
    format!("{} {}", y + 1, x + 1)
}

fn row(y: usize) -> impl Iterator<Item = Cell> {
    GRID.cells().skip(y * SIDE).take(SIDE)
}

fn is_missed_mine(contest: &Contest, cell: Cell) -> bool {
    contest.winner().is_some() && contest.hides_mine(cell)
}

fn sign(contest: &Contest, cell: Cell) -> String {
    match contest.plot(cell) {
        Plot::Hidden if is_missed_mine(contest, cell) => "*".into(),
        Plot::Hidden => ".".into(),
        Plot::Number(number) => number.to_string(),
        Plot::Found(seat) => letter(seat).into(),
    }
}

fn word(contest: &Contest, cell: Cell) -> String {
    match contest.plot(cell) {
        Plot::Hidden if is_missed_mine(contest, cell) => "mine".into(),
        Plot::Hidden => "hidden".into(),
        Plot::Number(number) => number.to_string(),
        Plot::Found(seat) => format!("{}'s mine", letter(seat)),
    }
}

/// With a space after each sign, so that a screen reader does not take them for one number.
fn row_line(contest: &Contest, y: usize) -> String {
    let signs: Vec<String> = row(y).map(|cell| sign(contest, cell)).collect();
    format!("Row {:2}: {}", y + 1, signs.join(" "))
}

fn cells_in_words(contest: &Contest, cells: impl Iterator<Item = Cell>) -> String {
    let told = |cell| format!("{}: {}.", place(cell), word(contest, cell));
    cells.map(told).collect::<Vec<_>>().join(" ")
}

/// A row or a column, with runs of the same word taken together.
fn line_in_words(contest: &Contest, cells: impl Iterator<Item = Cell>) -> String {
    let words: Vec<(usize, String)> = (1..).zip(cells.map(|cell| word(contest, cell))).collect();
    let told = |run: &[(usize, String)]| match run {
        [(first, word), .., (last, _)] => format!("{first} to {last}: {word}."),
        _ => run.iter().map(|(only, word)| format!("{only}: {word}.")).collect(),
    };
    words.chunk_by(|a, b| a.1 == b.1).map(told).collect::<Vec<_>>().join(" ")
}

fn answer(contest: &Contest, words: &[&str]) -> Result<String, Refusal> {
    Ok(match *words {
        ["row", number] => {
            let y = read_place(number, "row", SIDE)?;
            format!("Row {}, by column. {}", y + 1, line_in_words(contest, row(y)))
        }
        ["column" | "col", number] => {
            let x = read_place(number, "column", SIDE)?;
            let cells = GRID.cells().skip(x).step_by(SIDE);
            format!("Column {}, by row. {}", x + 1, line_in_words(contest, cells))
        }
        ["cell", row, column] => cells_in_words(contest, [read_cell(row, column)?].into_iter()),
        ["around", row, column] => {
            let cell = read_cell(row, column)?;
            let own = cells_in_words(contest, [cell].into_iter());
            format!("{own} Around it, {}", cells_in_words(contest, GRID.neighbours(cell)))
        }
        ["edge"] => edge(contest),
        ["score" | "mines"] => standing(contest),
        _ => return Err(Refusal::new("A move is open or blast, then a row and a column.")),
    })
}

/// The numbers that have fewer flags around them than they say.
fn edge(contest: &Contest) -> String {
    let told = |cell: Cell| {
        let Plot::Number(number) = contest.plot(cell) else { return None };
        let around = || GRID.neighbours(cell).map(|near| contest.plot(near));
        let found = around().filter(|plot| matches!(plot, Plot::Found(_))).count();
        let hidden = around().filter(|&plot| plot == Plot::Hidden).count();
        let missing = usize::from(number).saturating_sub(found);
        (missing > 0).then(|| format!(" {}: {missing} among {hidden} hidden.", place(cell)))
    };
    let numbers: Vec<String> = GRID.cells().filter_map(told).collect();
    format!("{} with a mine to find.{}", format::plural(numbers.len(), "number"), numbers.concat())
}

fn dig_in_words(contest: &Contest, dig: Dig, viewer: Viewer) -> String {
    let who = if viewer == Viewer::Seat(dig.seat) { "You" } else { letter(dig.seat) };
    let at = place(dig.cell);
    match dig {
        Dig { is_blast: true, mines, .. } => {
            format!("{who} blasted {at}, and found {}.", format::plural(mines.into(), "mine"))
        }
        Dig { cleared: 0, .. } => format!("{who} found a mine at {at}."),
        Dig { cleared: 1, .. } => format!("{who} opened {at}: {}.", word(contest, dig.cell)),
        Dig { cleared, .. } => format!("{who} opened {at}, which cleared {cleared} cells."),
    }
}

fn score(contest: &Contest) -> String {
    let [first, second] = Seat::BOTH.map(|seat| contest.score(seat));
    format!("A has {first}, and B has {second}.")
}

fn standing(contest: &Contest) -> String {
    let blasts = match Seat::BOTH.map(|seat| contest.blast_of(seat).is_none()) {
        [true, true] => "Both have their blast.",
        [true, false] => "Only A has a blast.",
        [false, true] => "Only B has a blast.",
        [false, false] => "Both blasts are used.",
    };
    format!("{} Mines left: {}. {blasts}", score(contest), contest.mines_left())
}
