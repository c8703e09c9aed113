//! Sudoku's tools, which need no server.

use std::{io::Write, path::PathBuf};

use anyhow::{Context, ensure};
use clap::Subcommand;
use serde_json::json;

use super::{
    file,
    generator::{self, Generated},
    grid::Grid,
    solver::{
        reasoning::{self, Difficulty},
        search::{self, Solutions},
    },
};
use crate::cabinet::{
    puzzle::Quantity,
    tool::{Printed, Printing, Tool, read_text},
};

#[derive(Subcommand)]
pub enum SudokuTool {
    /// Make, solve and grade Sudoku puzzles
    #[command(subcommand)]
    Sudoku(SudokuCommand),
}

#[derive(Subcommand)]
pub enum SudokuCommand {
    /// Print puzzles that have one solution and need no guess, a line each
    Generate {
        /// The hardest technique that they need
        #[arg(ignore_case = true)]
        grade: Difficulty,
        #[command(flatten)]
        quantity: Quantity,
        #[command(flatten)]
        printing: Printing,
    },
    /// Print each puzzle's solution and grade, or that it has none or several
    Solve {
        /// A puzzle a line, or as a grid, with . or 0 for an empty cell; - is standard input
        file: PathBuf,
        #[command(flatten)]
        printing: Printing,
    },
}

impl Tool for SudokuTool {
    fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        match self {
            Self::Sudoku(SudokuCommand::Generate { grade, quantity, printing }) => {
                let mut dice = quantity.dice();
                for _ in 0..quantity.count {
                    let made = generator::generate(grade, &mut dice).context("found no puzzle")?;
                    printing.print(out, describe(&made, grade))?;
                }
            }
            Self::Sudoku(SudokuCommand::Solve { file, printing }) => {
                let mut undecided = 0;
                for puzzle in read_text(&file, file::read)? {
                    let solutions = search::solve(&puzzle, search::BUDGET);
                    undecided += u32::from(solutions == Solutions::Undecided);
                    printing.print(out, verdict(&puzzle, solutions))?;
                }
                ensure!(
                    undecided == 0,
                    "the search ran out of its budget on {undecided} of the puzzles"
                );
            }
        }
        Ok(())
    }
}

fn describe(Generated { puzzle, solution }: &Generated, grade: Difficulty) -> Printed {
    let text = puzzle.to_string();
    let json = json!({ "puzzle": text, "solution": solution.to_string(), "grade": grade.word() });
    Printed { text, json }
}

fn verdict(puzzle: &Grid, solutions: Solutions) -> Printed {
    let without_solution = |count: Option<u8>, text: &str| Printed {
        text: text.into(),
        json: json!({ "solutions": count, "solution": null, "grade": null }),
    };
    match solutions {
        Solutions::One(solution) => {
            let grade = reasoning::grade(puzzle, Difficulty::Master).map(Difficulty::word);
            Printed {
                text: format!("{solution} {}", grade.unwrap_or("beyond master")),
                json: json!({ "solutions": 1, "solution": solution.to_string(), "grade": grade }),
            }
        }
        Solutions::None => without_solution(Some(0), "no solution"),
        Solutions::Several => without_solution(Some(2), "several solutions"),
        Solutions::Undecided => {
            without_solution(None, "undecided: the search ran out of its budget")
        }
    }
}
