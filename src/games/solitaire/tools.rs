//! FreeCell's tool, which needs no server.

use std::io::Write;

use clap::Subcommand;
use serde_json::json;

use super::{
    dealer::read_number,
    notation::write_shift,
    solver::{self, Budget, Verdict},
    table::{Shift, Table},
};
use crate::cabinet::tool::{Printed, Printing, Tool};

#[derive(Subcommand)]
pub enum FreeCellTool {
    /// FreeCell's solver
    #[command(subcommand)]
    Freecell(FreeCellCommand),
}

#[derive(Subcommand)]
pub enum FreeCellCommand {
    /// Print the moves that win a numbered deal, or that none do
    ///
    /// A move is the pile that it leaves and the one that it goes to: 1 to 8 a column, a to d a
    /// cell, and h home. The longest run moves, but with every cell full only one card
    /// goes to an empty column.
    Solve {
        /// From 1 to 2147483647
        #[arg(value_parser = read_number)]
        number: u32,
        #[command(flatten)]
        printing: Printing,
    },
}

impl Tool for FreeCellTool {
    fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        let Self::Freecell(FreeCellCommand::Solve { number, printing }) = self;
        let table = Table::freecell(number);
        let (solvable, moves) = match solver::solve(&table, Budget::TOOL) {
            Verdict::Winnable(plan) => (Some(true), in_signs(table, &plan)?),
            Verdict::Unwinnable => (Some(false), Vec::new()),
            Verdict::Undecided => (None, Vec::new()),
        };
        let text = match solvable {
            Some(true) => moves.join("\n"),
            Some(false) => {
                format!("Deal {number} cannot be won: every line of play has been tried.")
            }
            None => format!("Deal {number} is undecided: the search ran out of its budget."),
        };
        Ok(printing
            .print(out, Printed { text, json: json!({ "solvable": solvable, "moves": moves }) })?)
    }
}

fn in_signs(mut table: Table, plan: &[Shift]) -> anyhow::Result<Vec<String>> {
    let mut moves = Vec::new();
    for &shift in plan {
        moves.extend(write_shift(&table, shift));
        table.shift(shift)?;
    }
    Ok(moves)
}
