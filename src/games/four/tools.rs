//! Four in a Row's tool, which needs no server.

use std::{io::Write, path::PathBuf};

use anyhow::Context;
use clap::Subcommand;
use serde_json::json;

use super::{positions, solver::Prover};
use crate::cabinet::tool::{Printed, Printing, Tool, read_text};

#[derive(Subcommand)]
pub enum FourTool {
    /// Four in a Row's solver
    #[command(subcommand)]
    Four(FourCommand),
}

#[derive(Subcommand)]
pub enum FourCommand {
    /// Print each position's exact score for the side to move
    ///
    /// 0 is a draw. A win is 22 less the discs that the winner will have played, and a loss is the
    /// negative of that.
    Solve {
        /// A position a line, as the columns played, such as 4453; - is standard input
        file: PathBuf,
        #[command(flatten)]
        printing: Printing,
    },
}

impl Tool for FourTool {
    fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        let Self::Four(FourCommand::Solve { file, printing }) = self;
        for rack in read_text(&file, positions::read)? {
            let moves = rack.digits();
            let score = Prover::new(u64::MAX).solve(rack.bits()).context("the search stopped")?;
            let json = json!({ "moves": moves, "score": score });
            printing.print(out, Printed { text: format!("{moves} {score}"), json })?;
        }
        Ok(())
    }
}
