//! Nonogram's tools, which need no server.

use std::{io::Write, path::PathBuf};

use anyhow::Context;
use clap::Subcommand;
use serde_json::{Value, json};

use super::{
    board::{Board, Clues},
    file,
    generator::{self, read_side},
    solver::{self, Solved},
};
use crate::cabinet::{
    puzzle::Quantity,
    tool::{Printed, Printing, Tool, read_text},
};

#[derive(Subcommand)]
pub enum NonogramTool {
    /// Make and solve nonograms
    #[command(subcommand)]
    Nonogram(NonogramCommand),
}

#[derive(Subcommand)]
pub enum NonogramCommand {
    /// Print puzzles that can be solved one line at a time, in the .non format
    Generate {
        /// 5, 10, 15 or 20
        #[arg(value_parser = read_side)]
        size: usize,
        #[command(flatten)]
        quantity: Quantity,
        #[command(flatten)]
        printing: Printing,
    },
    /// Solve a puzzle one line at a time, or say that this does not finish it
    Solve {
        /// A .non file, or a game id of Pattern on each line; - is standard input
        file: PathBuf,
        #[command(flatten)]
        printing: Printing,
    },
}

impl Tool for NonogramTool {
    fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        match self {
            Self::Nonogram(NonogramCommand::Generate { size, quantity, printing }) => {
                let mut dice = quantity.dice();
                for _ in 0..quantity.count {
                    let solution =
                        generator::generate(size, &mut dice).context("found no puzzle")?;
                    printing.print(out, describe(&solution))?;
                }
            }
            Self::Nonogram(NonogramCommand::Solve { file, printing }) => {
                for clues in read_text(&file, file::read)? {
                    printing.print(out, verdict(&clues))?;
                }
            }
        }
        Ok(())
    }
}

/// `#` is filled, `.` empty and `?` undecided.
fn picture(board: &Board) -> Vec<String> {
    board.rows_in_signs().iter().map(|row| row.replace('.', "?").replace('x', ".")).collect()
}

fn in_json(clues: &Clues, solution: Option<&Board>) -> Value {
    json!({ "rows": clues.rows, "columns": clues.columns, "solution": solution.map(picture) })
}

fn describe(solution: &Board) -> Printed {
    let clues = solution.clues();
    let goal = picture(solution).concat().replace('#', "1").replace('.', "0");
    Printed {
        text: format!("{}\ngoal \"{goal}\"\n", file::write(&clues)),
        json: in_json(&clues, Some(solution)),
    }
}

fn verdict(clues: &Clues) -> Printed {
    let (why, shown) = match solver::solve(clues) {
        Solved::Whole(solution) => {
            return Printed {
                text: picture(&solution).join("\n") + "\n",
                json: in_json(clues, Some(&solution)),
            };
        }
        Solved::Partly(board) => {
            let why = format!(
                "lines alone do not solve it: {} cells stay undecided",
                board.unknown_cells()
            );
            (why, picture(&board))
        }
        Solved::Impossible(line) => {
            (format!("no solution: {line} cannot meet its clue"), Vec::new())
        }
    };
    let mut json = in_json(clues, None);
    json["reason"] = why.clone().into();
    Printed { text: [shown, vec![why]].concat().join("\n") + "\n", json }
}
