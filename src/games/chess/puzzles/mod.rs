//! Mates in two and three: the daily, and more for practice.

mod bank;
pub mod finder;
mod notation;
mod proof;
mod rules;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use cozy_chess::Color as Side;

use self::{
    finder::Find,
    notation::ProblemNotation,
    rules::{Attempt, Composition, Problem},
    view::ProblemView,
};
use super::{line::Ending, pgn};
use crate::{
    cabinet::{
        Column, Credits, Daily, DailySeed, Entry, Label, Level, Measure, Opening,
        puzzle::{self, Dice, Family},
    },
    support::interrupt,
};

pub const LABEL: Label = Label { command: "chess", name: "Chess" };

const FAMILY: Family = Family {
    cabinet: LABEL,
    start: puzzle::assemble::<Problem, ProblemView, ProblemNotation>,
    measure: Measure::Tries,
    columns: &[Column::TRIES, Column::TIME],
    thought: 24,
};

/// Proves the bank's line afresh. `None` if the pool has stopped that.
fn opening(line: &str) -> Option<Opening> {
    let composition = Composition::of(&Find::read(line)?);
    let solution = composition.solution().into_iter().map(Attempt::Play).collect::<Vec<_>>();
    (!interrupt::should_stop()).then(|| puzzle::opening::<Problem>(composition, solution))
}

pub fn level(mate_in: u8) -> Level {
    let id = format!("chess-mate{mate_in}");
    let title = format!("Chess mate in {mate_in}");
    let blurb = "Find the one move that forces mate, and see it through.";
    FAMILY.level(&id, &title, blurb, move |dice| opening(bank::for_practice(mate_in, dice)?))
}

pub fn daily(daily: Daily) -> Level {
    Level {
        daily_seed: DailySeed::OfSeries,
        deal: Arc::new(move |seed| opening(bank::of_day(daily.day, &mut Dice::new(seed))?)),
        ..level(2).as_daily(daily)
    }
}

pub fn export(log: &[Entry], credits: &Credits) -> Result<String, String> {
    let problem =
        puzzle::retrace::<Problem>(log, |_, _| {}).ok_or("that puzzle was never dealt")?;
    let result = match problem.line.ending() {
        Some(Ending::Checkmate { winner: Side::White }) => "1-0",
        Some(Ending::Checkmate { winner: Side::Black }) => "0-1",
        _ => "*",
    };
    Ok(pgn::of_puzzle(&problem.line, result, credits))
}
