//! Flags in words.

use serde_json::{Value, json};

use super::rules::{Dig, FlagsCell, FlagsGame, FlagsMove, GRID, SHAPE, TO_WIN};
use crate::{
    cabinet::{Notation, Reading, Refusal, Seat, Viewer},
    games::minesweeper::{
        rules::Cell,
        words::{Describer, letter, place, read_cell, row_line},
    },
    ui::format,
};

const SIDE: usize = GRID.width as usize;

pub struct FlagsNotation;

impl Notation<FlagsGame> for FlagsNotation {
    fn help(&self) -> String {
        "open R C: open the cell in row R, column C; a mine scores, and you go again\n\
         blast R C: open the 5 by 5 square around it; once, and only while you are behind\n\
         row R, column C, cell R C, around R C: say what is there\n\
         edge: list the numbers that still have a mine to find\n\
         score: say the score, and who has a blast\n\
         In rows, a dot is hidden, A and B are found mines, and * is one that nobody found."
            .into()
    }

    fn read(
        &self,
        game: &FlagsGame,
        _viewer: Viewer,
        words: &[&str],
    ) -> Result<Reading<FlagsMove>, Refusal> {
        Ok(match *words {
            ["open" | "o", row, column] => {
                Reading::Move(FlagsMove::Open(read_cell(GRID, row, column)?))
            }
            ["blast" | "b", row, column] => {
                Reading::Move(FlagsMove::Blast(read_cell(GRID, row, column)?))
            }
            _ => Reading::Answer(answer(game, words)?),
        })
    }

    fn write(&self, _game: &FlagsGame, step: &FlagsMove) -> Option<String> {
        match *step {
            FlagsMove::Deal { .. } => None,
            FlagsMove::Open(cell) => Some(format!("open {}", place(GRID, cell))),
            FlagsMove::Blast(middle) => Some(format!("blast {}", place(GRID, middle))),
        }
    }

    fn position(&self, game: &FlagsGame, viewer: Viewer) -> String {
        let mut lines = vec![format!(
            "{SIDE} rows and {SIDE} columns, with {} mines. The first to find {TO_WIN} wins.",
            SHAPE.mines
        )];
        lines.extend((0..SIDE).map(|y| row_line(y, &signs(game, y))));
        if let Viewer::Seat(seat) = viewer {
            lines.push(format!("You are {}.", letter(seat)));
        }
        if let Some(&last) = game.digs().last() {
            lines.push(format!("Last move: {}", dig_in_words(game, last, viewer)));
        }
        lines.push(standing(game));
        lines.join("\n")
    }

    fn change(&self, before: &FlagsGame, after: &FlagsGame, viewer: Viewer) -> String {
        let digs = after.digs().get(before.digs().len()..).unwrap_or_default();
        let mut lines: Vec<String> =
            digs.iter().map(|&dig| dig_in_words(after, dig, viewer)).collect();
        if digs.iter().any(|dig| dig.is_blast || dig.cleared > 1) {
            let has_changed = |&y: &usize| row(y).any(|cell| before.plot(cell) != after.plot(cell));
            lines.extend((0..SIDE).filter(has_changed).map(|y| row_line(y, &signs(after, y))));
        }
        if digs.iter().any(|dig| dig.mines > 0) {
            lines.push(score(after));
        }
        lines.join("\n")
    }

    fn state(&self, game: &FlagsGame, _viewer: Viewer) -> Value {
        let last = game.digs().last().map(|dig| GRID.xy(dig.cell)).map(|(x, y)| [y + 1, x + 1]);
        json!({
            "rows": (0..SIDE).map(|y| signs(game, y)).collect::<Vec<_>>(),
            "scores": Seat::BOTH.map(|seat| game.score(seat)),
            "blasts_left": Seat::BOTH.map(|seat| u8::from(game.blast_of(seat).is_none())),
            "last": last,
        })
    }
}

fn row(y: usize) -> impl Iterator<Item = Cell> {
    GRID.cells().skip(y * SIDE).take(SIDE)
}

fn is_missed_mine(game: &FlagsGame, cell: Cell) -> bool {
    game.winner().is_some() && game.hides_mine(cell)
}

fn sign(game: &FlagsGame, cell: Cell) -> String {
    match game.plot(cell) {
        FlagsCell::Hidden if is_missed_mine(game, cell) => "*".into(),
        FlagsCell::Hidden => ".".into(),
        FlagsCell::Number(number) => number.to_string(),
        FlagsCell::Found(seat) => letter(seat).into(),
    }
}

fn word(game: &FlagsGame, cell: Cell) -> String {
    match game.plot(cell) {
        FlagsCell::Hidden if is_missed_mine(game, cell) => "mine".into(),
        FlagsCell::Hidden => "hidden".into(),
        FlagsCell::Number(number) => number.to_string(),
        FlagsCell::Found(seat) => format!("{}'s mine", letter(seat)),
    }
}

fn signs(game: &FlagsGame, y: usize) -> String {
    row(y).map(|cell| sign(game, cell)).collect()
}

fn answer(game: &FlagsGame, words: &[&str]) -> Result<String, Refusal> {
    let describer = Describer { grid: GRID, word: |cell| word(game, cell) };
    match *words {
        ["edge"] => Ok(edge(game)),
        ["score" | "mines"] => Ok(standing(game)),
        _ => describer
            .answer(words)?
            .ok_or(Refusal::new("A move is open or blast, then a row and a column.")),
    }
}

/// The numbers that have fewer flags around them than they say.
fn edge(game: &FlagsGame) -> String {
    let told = |cell: Cell| {
        let FlagsCell::Number(number) = game.plot(cell) else { return None };
        let around = || GRID.neighbours(cell).map(|near| game.plot(near));
        let found = around().filter(|plot| matches!(plot, FlagsCell::Found(_))).count();
        let hidden = around().filter(|&plot| plot == FlagsCell::Hidden).count();
        let missing = usize::from(number).saturating_sub(found);
        (missing > 0).then(|| format!(" {}: {missing} among {hidden} hidden.", place(GRID, cell)))
    };
    let numbers: Vec<String> = GRID.cells().filter_map(told).collect();
    format!("{} with a mine to find.{}", format::plural(numbers.len(), "number"), numbers.concat())
}

fn dig_in_words(game: &FlagsGame, dig: Dig, viewer: Viewer) -> String {
    let who = if viewer == Viewer::Seat(dig.seat) { "You" } else { letter(dig.seat) };
    let at = place(GRID, dig.cell);
    match dig {
        Dig { is_blast: true, mines, .. } => {
            format!("{who} blasted {at}, and found {}.", format::plural(mines.into(), "mine"))
        }
        Dig { cleared: 0, .. } => format!("{who} found a mine at {at}."),
        Dig { cleared: 1, .. } => format!("{who} opened {at}: {}.", word(game, dig.cell)),
        Dig { cleared, .. } => format!("{who} opened {at}, which cleared {cleared} cells."),
    }
}

fn score(game: &FlagsGame) -> String {
    let [first, second] = Seat::BOTH.map(|seat| game.score(seat));
    format!("A has {first}, and B has {second}.")
}

fn standing(game: &FlagsGame) -> String {
    let blasts = match Seat::BOTH.map(|seat| game.blast_of(seat).is_none()) {
        [true, true] => "Both have their blast.",
        [true, false] => "Only A has a blast.",
        [false, true] => "Only B has a blast.",
        [false, false] => "Both blasts are used.",
    };
    format!("{} Mines left: {}. {blasts}", score(game), game.mines_left())
}
