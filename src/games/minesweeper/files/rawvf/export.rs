//! A game's turns as the mouse events that make them.

use std::{fmt::Write, time::Duration};

use super::header::SQUARE_SIZE;
use crate::{
    games::minesweeper::rules::{Cover, Layout, Round, Setup, Turn},
    support::interrupt,
};

/// `None` if no mines were ever laid.
pub fn write(setup: Setup, turns: &[(Duration, Turn)]) -> Option<String> {
    let grid = setup.shape.grid;
    let layout = turns.iter().find_map(|(_, turn)| match turn {
        Turn::Deal { mines, .. } | Turn::Give { mines, .. } => Layout::from_bits(grid, mines),
        _ => None,
    })?;
    let mut events = String::new();
    let mut marks = false;
    let mut round = Round::new(setup);
    for (at, turn) in turns {
        if interrupt::should_stop() {
            return None;
        }
        let Some(cell) = turn.cell().filter(|&cell| grid.contains(cell)) else { continue };
        let before = round.field.cover(cell);
        round.take(turn).ok()?;
        let names = match turn {
            Turn::Deal { .. } | Turn::Open(_) => vec!["lc", "lr"],
            Turn::Chord(_) => vec!["mc", "mr"],
            Turn::Give { .. } => continue,
            _ => right_clicks(before, round.field.cover(cell), &mut marks),
        };
        let seconds = at.as_secs_f64();
        let (x, y) = grid.xy(cell);
        let [left, top] = [x, y].map(|n| n * SQUARE_SIZE + SQUARE_SIZE / 2);
        // Other programs skip an event without a place, even one that needs none.
        for name in names {
            writeln!(events, "{seconds:.3} {name} {} {} ({left} {top})", x + 1, y + 1).ok()?;
        }
    }
    let seconds = turns.last()?.0.as_secs_f64();
    let blown = round.field.blown().len();
    if !round.field.is_clear() && blown < setup.lives() {
        writeln!(events, "{seconds:.3} nonstandard").ok()?;
    }
    // A race has unlimited lives, which is written as one more than were used.
    let lives = if setup.lives() == usize::MAX { blown + 1 } else { setup.lives() };
    // Other programs end the game at the first mine, unless the mode is Cheat, which allows lives.
    let mode = if blown > 0 && lives > 1 {
        format!("Mode: Cheat\nLives: {lives}\n")
    } else {
        String::new()
    };
    let level = match setup.preset.id {
        "beginner" | "intermediate" | "expert" => setup.preset.title,
        _ => "Custom",
    };
    Some(format!(
        "RawVF_Version: Rev5\nProgram: ssh-arcade\nVersion: {}\nLevel: {level}\nWidth: {}\n\
         Height: {}\nMines: {}\n{mode}Marks: Off\nSquareSize: {SQUARE_SIZE}\nTime: {seconds:.3}\n\
         Board:\n{}\nEvents:\n{events}",
        env!("CARGO_PKG_VERSION"),
        grid.width,
        grid.height,
        setup.shape.mines,
        layout.rows('0').join("\n"),
    ))
}

/// The events that take a cell from one cover to another. Text play can set any mark at once,
/// while a mouse has to go round hidden, flag and, if `marks` is on, question mark.
fn right_clicks(from: Cover, to: Cover, marks: &mut bool) -> Vec<&'static str> {
    let (clicks, needs_marks) = match (from, to) {
        (Cover::Open | Cover::Blown, _) | (Cover::Hidden, Cover::Flag) => (1, *marks),
        (Cover::Flag, Cover::Hidden) => (1, false),
        (Cover::Flag, Cover::Question) | (Cover::Question, Cover::Hidden) => (1, true),
        (Cover::Hidden, Cover::Question) | (Cover::Question, Cover::Flag) => (2, true),
        _ => (0, *marks),
    };
    let mut names = ["rc", "rr"].repeat(clicks);
    if needs_marks != *marks {
        *marks = needs_marks;
        names.insert(0, "mt");
    }
    names
}
