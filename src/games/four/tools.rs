//! Four in a Row's tool, which needs no server.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use clap::Subcommand;
use serde_json::json;

use super::{positions, rules::Rack, solver::Prover};
use crate::{
    cabinet::tool::{Tool, read_input},
    support::text,
};

const LARGEST_FILE: usize = 16 << 20;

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
        /// One JSON object a line
        #[arg(long)]
        json: bool,
    },
}

impl Tool for FourTool {
    fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        let Self::Four(FourCommand::Solve { file, json }) = self;
        let racks = read_positions(&file).with_context(|| file.display().to_string())?;
        for rack in racks {
            let moves = rack.digits();
            let score = Prover::new(u64::MAX).solve(rack.bits()).context("the search stopped")?;
            if json {
                writeln!(out, "{}", json!({ "moves": moves, "score": score }))?;
            } else {
                writeln!(out, "{moves} {score}")?;
            }
            // The next position may take seconds.
            out.flush()?;
        }
        Ok(())
    }
}

/// Reads the whole file first, so that a mistake in it is not found only after a long search.
fn read_positions(file: &Path) -> anyhow::Result<Vec<Rack>> {
    let bytes = read_input(file, LARGEST_FILE)?;
    ensure!(bytes.len() <= LARGEST_FILE, "the file is larger than {} MiB", LARGEST_FILE >> 20);
    positions::read(&text::decode(&bytes))
}
