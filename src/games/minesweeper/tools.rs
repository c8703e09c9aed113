//! Minesweeper tools that need no server.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, anyhow, bail};
use clap::Subcommand;
use indicatif::{ProgressBar, ProgressStyle};
use rand::{SeedableRng, rngs::ChaCha8Rng};
use serde_json::json;

use super::{
    files::{self, Analysis, FileError},
    naming,
    rules::{Layout, Setup},
    solver::{self, Autoplayer, Unsolved},
};
use crate::cabinet::tool::{Printed, Tool, WrongCall, read_input};

#[derive(Subcommand)]
pub enum MinesweeperTool {
    /// Deal Minesweeper boards
    Generate {
        /// A level's name, such as expert, or WxH/M
        #[arg(required = true)]
        level: Vec<String>,
        /// Only boards that logic alone clears from the starting cell
        #[arg(long)]
        no_guess: bool,
        /// How many boards
        #[arg(long, default_value_t = 1)]
        count: u64,
        /// The same seed gives the same boards
        #[arg(long)]
        seed: Option<u64>,
        /// One JSON object a line
        #[arg(long)]
        json: bool,
    },
    /// Report 3BV and more for a board (text, MBF/ABF) or a replay (AVF, RMV, EVF, RAWVF)
    Analyze {
        /// The file, or - for standard input
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Work out each hidden cell's exact chance of being a mine
    Odds {
        /// A .mine file, or one row a line: 0 to 8 open, . hidden, # a flag. - is standard input
        file: PathBuf,
        /// The mines on the whole board, flagged or not; a .mine file states them
        #[arg(long)]
        mines: Option<u16>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Let the solver play, opening at x=3, y=3
    Autoplay {
        /// A level's name, such as expert, or WxH/M
        #[arg(required = true)]
        level: Vec<String>,
        /// How many games
        #[arg(long)]
        games: u64,
        /// The same seed gives the same games
        #[arg(long)]
        seed: Option<u64>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

fn setup(words: &[String]) -> Result<Setup, WrongCall> {
    naming::parse(&words.join(" ")).map_err(WrongCall)
}

/// ChaCha8 is one of the few generators whose output rand promises to keep.
fn rng(seed: Option<u64>) -> ChaCha8Rng {
    seed.map_or_else(rand::make_rng, ChaCha8Rng::seed_from_u64)
}

/// Shown on a terminal only, and not for a run that is over at once.
fn progress(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {eta} left");
    let bar = if steps < 100 { ProgressBar::hidden() } else { ProgressBar::new(steps) };
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(indicatif::ProgressFinish::AndClear)
}

impl Tool for MinesweeperTool {
    fn run(self, out: &mut dyn Write) -> anyhow::Result<()> {
        match self {
            Self::Generate { level, no_guess, count, seed, json } => {
                let mut setup = setup(&level)?;
                setup.no_guess |= no_guess;
                generate(setup, count, rng(seed), json, out)?;
            }
            Self::Analyze { file, json } => {
                let analysis = analyze(&file).with_context(|| file.display().to_string())?;
                let report =
                    if json { serde_json::to_string(&analysis)? } else { analysis.to_string() };
                writeln!(out, "{report}")?;
            }
            Self::Odds { file, mines, json } => {
                odds(&file, mines, json, out).with_context(|| file.display().to_string())?
            }
            Self::Autoplay { games: 0, .. } => {
                bail!(WrongCall("--games must be at least 1".into()))
            }
            Self::Autoplay { level, games, seed, json } => {
                let wins = autoplay(setup(&level)?, games, rng(seed))?;
                writeln!(out, "{}", describe_wins(wins, games).into_string(json))?;
            }
        }
        Ok(())
    }
}

fn analyze(file: &Path) -> anyhow::Result<Analysis> {
    let bytes = read_input(file, files::LARGEST_FILE)?;
    Ok(Analysis::of(&files::read(&bytes)?))
}

fn describe_wins(wins: u64, games: u64) -> Printed {
    let percent = 100.0 * wins as f64 / games as f64;
    Printed {
        text: format!("Won {wins} of {games} games ({percent:.2}%)."),
        json: json!({ "games": games, "wins": wins }),
    }
}

fn deal(setup: Setup, (x, y): (i32, i32), rng: &mut ChaCha8Rng) -> anyhow::Result<Layout> {
    solver::deal(setup, setup.shape.grid.nearest(x, y), rng).with_context(|| {
        format!("found no {} board without a guess within the budget; try fewer mines", setup.shape)
    })
}

fn generate(
    setup: Setup,
    count: u64,
    mut rng: ChaCha8Rng,
    json: bool,
    out: &mut dyn Write,
) -> anyhow::Result<()> {
    let grid = setup.shape.grid;
    let (x, y) = grid.xy(grid.middle());
    // Boards that scroll by show the progress themselves.
    let bar = progress(if io::IsTerminal::is_terminal(&io::stdout()) { 0 } else { count });
    for index in bar.wrap_iter(0..count) {
        let rows = deal(setup, (x, y), &mut rng)?.rows('.');
        if json {
            writeln!(
                out,
                "{}",
                json!({ "width": grid.width, "height": grid.height, "start": { "x": x, "y": y }, "rows": rows })
            )?;
        } else {
            writeln!(out, "{}{}", if index > 0 { "\n" } else { "" }, rows.join("\n"))?;
        }
    }
    if !json {
        out.flush()?;
        eprintln!("Start at x={x}, y={y}, counted from 0.");
    }
    Ok(())
}

fn odds(file: &Path, mines: Option<u16>, json: bool, out: &mut dyn Write) -> anyhow::Result<()> {
    let position = match files::position(&read_input(file, files::LARGEST_FILE)?, mines) {
        Err(error @ FileError::NoMineCount) => bail!(WrongCall(error.to_string())),
        position => position?,
    };
    let grid = position.shape.grid;
    let odds = position.odds().map_err(|why| match why {
        Unsolved::Contradiction(Some(cell)) => {
            anyhow!("{why} around row {}, column {}", grid.xy(cell).1 + 1, grid.xy(cell).0 + 1)
        }
        Unsolved::Contradiction(None) => match mines {
            Some(mines) => anyhow!("{why} with --mines {mines}"),
            None => anyhow!("{why} with the file's mine count, {}", position.shape.mines),
        },
        Unsolved::OverBudget => why.into(),
    })?;
    let rows: Vec<&[Option<f64>]> = odds.chunks(grid.width.into()).collect();
    if json {
        return Ok(writeln!(out, "{}", json!({ "odds": rows }))?);
    }
    let percent = |odds: &Option<f64>| match *odds {
        None => "    -".into(),
        Some(odds @ (0.0 | 1.0)) => format!("{:5}", odds * 100.0),
        Some(odds) => format!("{:5.1}", (odds * 100.0).clamp(0.1, 99.9)),
    };
    for row in rows {
        writeln!(out, "{}", row.iter().map(percent).collect::<Vec<_>>().join(" "))?;
    }
    Ok(())
}

fn autoplay(setup: Setup, games: u64, mut rng: ChaCha8Rng) -> anyhow::Result<u64> {
    const OPENING: (i32, i32) = (3, 3);
    let mut player = Autoplayer::default();
    let first = setup.shape.grid.nearest(OPENING.0, OPENING.1);
    let play = |_| Ok(u64::from(player.wins(&deal(setup, OPENING, &mut rng)?, first)));
    progress(games).wrap_iter(0..games).map(play).sum()
}
