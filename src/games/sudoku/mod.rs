//! Sudoku: five grades, each puzzle with one solution that needs no guess.

mod badges;
mod file;
pub mod generator;
mod grid;
mod hints;
mod notation;
mod places;
mod rules;
mod sheet;
pub mod solver;
#[cfg(test)]
mod tests;
mod tools;
mod view;

use clap::{Arg, ArgMatches, value_parser};

use self::{
    generator::Generated,
    notation::SheetNotation,
    sheet::{Sheet, Writing},
    solver::reasoning::Difficulty,
    tools::SudokuTool,
    view::SheetView,
};
use crate::{
    cabinet::{
        Badge, Cabinet, Column, Dailies, Label, Level, Measure, Opening, Picker,
        puzzle::{self, Dice, Family, LevelList},
        tool::Tools,
    },
    term::Hue,
    ui::{Action, Artwork, artwork, format, settings::Choice},
};

const FAMILY: Family = Family {
    cabinet: Label { command: "sudoku", name: "Sudoku" },
    start: puzzle::assemble::<Sheet, SheetView, SheetNotation>,
    measure: Measure::Time,
    columns: &[Column::TIME],
    thought: 10,
};
const ABOUT: &str = "Fill the grid so that each row, each column and each box of three by three has \
                     the digits from 1 to 9. Every puzzle has one solution, and needs no guess.";

pub struct Sudoku;

fn opening(Generated { puzzle, solution }: Generated, dice: &mut Dice) -> Opening {
    let mut missing: Vec<Writing> = solution.without(&puzzle).iter().map(Writing::Put).collect();
    dice.shuffle(&mut missing);
    puzzle::opening::<Sheet>(puzzle.iter().collect(), missing)
}

fn level(grade: Difficulty) -> Level {
    let blurb = match grade {
        Difficulty::Easy => "Singles: a digit with one place, or a cell with one digit.",
        Difficulty::Medium => "Needs locked candidates, where a box and a line share a digit.",
        Difficulty::Hard => "Needs pairs or triples.",
        Difficulty::Expert => "Needs an X-wing, a swordfish or an XY-wing.",
        Difficulty::Master => "Needs chains.",
    };
    let id = format!("sudoku-{}", grade.word());
    let title = format!("{} Sudoku", format::capitalised(grade.word()));
    let deal = move |dice: &mut Dice| Some(opening(generator::generate(grade, dice)?, dice));
    Level { thought: FAMILY.thought * (1 + grade as u32), ..FAMILY.level(&id, &title, blurb, deal) }
}

fn solo_levels() -> Vec<Level> {
    Difficulty::ALL.map(level).into()
}

impl Cabinet for Sudoku {
    fn label(&self) -> Label {
        FAMILY.cabinet
    }

    fn artwork(&self) -> Artwork {
        artwork!("art", Hue::Sky)
    }

    fn levels(&self) -> Vec<Level> {
        FAMILY.with_races(solo_levels())
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }

    fn arguments(&self, command: clap::Command) -> clap::Command {
        let grade = Arg::new("GRADE").value_parser(value_parser!(Difficulty)).ignore_case(true);
        command.arg(grade.help("The hardest technique that the puzzle needs"))
    }

    fn choose(&self, arguments: &ArgMatches) -> Result<Option<Level>, String> {
        Ok(arguments.get_one("GRADE").copied().map(level))
    }

    fn picker(&self) -> Option<Box<dyn Picker>> {
        Some(Box::new(LevelList::new(solo_levels(), ABOUT)))
    }

    fn dailies(&self) -> Option<Dailies> {
        Some(Dailies {
            series: "sudoku-daily",
            level: |daily| level(Difficulty::Medium).as_daily(daily),
            about: "One medium puzzle for everybody, ranked by time.",
        })
    }

    fn badges(&self) -> &'static [Badge] {
        badges::BADGES
    }

    fn choices(&self) -> &'static [Choice] {
        &[view::AUTOMATIC, view::CONFLICTS, view::SAME_DIGIT]
    }

    fn actions(&self) -> &'static [Action] {
        &[
            view::NOTES,
            view::ERASE,
            view::NOTE_ALL,
            puzzle::HINT,
            puzzle::UNDO,
            puzzle::REDO,
            puzzle::START_OVER,
        ]
    }

    fn tools(&self) -> Option<Tools> {
        Some(Tools::of::<SudokuTool>())
    }
}
