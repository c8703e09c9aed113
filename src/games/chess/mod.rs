//! Chess: matches for two, and mates to find alone. `cozy-chess` generates the moves.

pub mod analysis;
mod badges;
mod book;
pub mod bot;
mod engine;
pub mod line;
pub mod moves;
mod notation;
mod pgn;
mod puzzles;
mod reach;
mod review;
mod rules;
#[cfg(test)]
mod tests;
mod tools;
pub mod typed;
mod view;
mod words;

use std::{sync::Arc, time::Duration};

use clap::{Arg, ArgMatches, value_parser};
use rand::Rng;

use self::{
    analysis::Analysis,
    moves::{SIDE_NAMES, StoredMove},
    notation::ChessNotation,
    rules::{ChessGame, ChessMove},
    tools::ChessTool,
    view::MatchView,
};
use crate::{
    cabinet::{
        Assembly, Badge, Bot, Cabinet, Credits, Dailies, Entry, Game, Label, Level, MatchTerms,
        Ratings, Strength, TimeControl, puzzle, tool::Tools,
    },
    term::Hue,
    ui::{Action, Artwork, artwork, settings::Choice},
};

const TERMS: MatchTerms = MatchTerms {
    clocks: &[
        TimeControl::new(5, 3),
        TimeControl::new(10, 0),
        TimeControl::new(15, 10),
        TimeControl::new(1, 0),
        TimeControl::new(3, 2),
    ],
    sides: SIDE_NAMES,
    ratings: Ratings::ForEachTempo,
    has_takebacks: true,
    grace: Some(Duration::from_secs(45)),
};

/// The cabinet.
pub struct Chess;

struct ChessBot;

impl Bot<ChessGame> for ChessBot {
    fn choose(&self, game: &ChessGame, strength: Strength, rng: &mut dyn Rng) -> Option<ChessMove> {
        let step = bot::choose_move(&game.line, strength, rng)?;
        Some(ChessMove::Play(StoredMove::of(step)))
    }
}

fn start() -> Box<dyn Game> {
    let assembly = Assembly::new(ChessGame::default(), MatchView::default());
    assembly.with_notation(&ChessNotation).with_bot(&ChessBot).boxed()
}

fn level_for_two() -> Level {
    let blurb = "Attack the other king so that it has no way out.";
    let level = Level::for_two(puzzles::LABEL, blurb, TERMS, start);
    Level { review: Some(Arc::new(review::review)), ..level }
}

impl Cabinet for Chess {
    fn label(&self) -> Label {
        puzzles::LABEL
    }

    fn artwork(&self) -> Artwork {
        artwork!("art", Hue::Orange)
    }

    fn levels(&self) -> Vec<Level> {
        vec![level_for_two(), puzzles::level(2), puzzles::level(3)]
    }

    fn help(&self) -> &'static str {
        include_str!("help.txt")
    }

    fn arguments(&self, command: clap::Command) -> clap::Command {
        let puzzle = Arg::new("puzzle")
            .long("puzzle")
            .value_name("MOVES")
            .help("Solve a mate in 2 or in 3")
            .value_parser(value_parser!(u8).range(2..=3))
            .num_args(0..=1)
            .default_missing_value("2")
            .conflicts_with_all(["opponent", "clock"]);
        command.arg(puzzle)
    }

    fn choose(&self, arguments: &ArgMatches) -> Result<Option<Level>, String> {
        let mate_in: Option<u8> = arguments.get_one("puzzle").copied();
        Ok(Some(mate_in.map_or_else(level_for_two, puzzles::level)))
    }

    fn dailies(&self) -> Option<Dailies> {
        Some(Dailies {
            series: "chess-daily",
            level: puzzles::daily,
            about: "One mate in two or three for everybody, ranked by tries and then by time.",
        })
    }

    fn badges(&self) -> &'static [Badge] {
        badges::BADGES
    }

    fn choices(&self) -> &'static [Choice] {
        &[view::PIECES, view::TYPING]
    }

    fn actions(&self) -> &'static [Action] {
        use view::controls::{BACK, FLIP, FORWARD, LOOK, NEXT_FAULT, PREVIOUS_FAULT, TYPE};
        &[TYPE, BACK, FORWARD, FLIP, LOOK, NEXT_FAULT, PREVIOUS_FAULT, puzzle::HINT]
    }

    fn export(
        &self,
        level: &Level,
        log: &[Entry],
        credits: &Credits,
        format: &str,
    ) -> Result<String, String> {
        let line =
            || ChessGame::retrace(log).map(|(game, _)| game.line).map_err(|why| why.to_string());
        match format {
            "pgn" if level.is_puzzle() => puzzles::export(log, credits),
            _ if level.is_puzzle() => Err("the format for a chess puzzle is pgn".into()),
            "pgn" => Ok(pgn::of_match(&line()?, credits)),
            "review" => Ok(Analysis::of(&line()?).in_words()),
            _ => Err("the formats for Chess are pgn and review".into()),
        }
    }

    fn tools(&self) -> Option<Tools> {
        Some(Tools::of::<ChessTool>())
    }
}
