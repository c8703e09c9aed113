//! Chess's tool, which needs no server.

use std::io::Write;

use anyhow::Context;
use clap::Subcommand;
use serde_json::json;

use super::{
    moves::uci,
    puzzles::finder::{Find, play_for_puzzle},
};
use crate::cabinet::tool::{Printed, Printing, Tool};

/// About one game in ten has a puzzle.
const MOST_GAMES_A_PUZZLE: usize = 10_000;

#[derive(Subcommand)]
pub enum ChessTool {
    /// Find chess puzzles
    #[command(subcommand)]
    Chess(ChessCommand),
}

#[derive(Subcommand)]
pub enum ChessCommand {
    /// Print mates in two or three from games of the bot against itself, a line each
    ///
    /// A line has the moves to mate, the move that allowed it, and the position before that move.
    Generate {
        // There is no `--seed`, since its puzzles would have to stay the same after every change to
        // the bot.
        /// How many puzzles
        #[arg(long, default_value_t = 1)]
        count: u64,
        #[command(flatten)]
        printing: Printing,
    },
}

fn describe(find: &Find) -> Printed {
    let board = find.board();
    let json = json!({
        "fen": board.to_string(),
        "mate_in": find.mate_in,
        "move": uci(&board, find.key),
        "subtle": find.is_subtle(),
        "line": find.to_string(),
    });
    Printed { text: find.to_string(), json }
}

impl Tool for ChessTool {
    fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        let Self::Chess(ChessCommand::Generate { count, printing }) = self;
        let mut rng = rand::rng();
        for _ in 0..count {
            let find = (0..MOST_GAMES_A_PUZZLE).find_map(|_| play_for_puzzle(&mut rng));
            printing.print(out, describe(&find.context("found no puzzle")?))?;
        }
        Ok(())
    }
}
