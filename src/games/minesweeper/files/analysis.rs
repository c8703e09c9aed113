//! What `analyze` reports.

use std::{fmt, time::Duration};

use serde::Serialize;

use super::{
    file::{File, Replay},
    review::ReviewReport,
};
use crate::{
    cabinet::{Outcome, Status},
    games::minesweeper::rules::{Metrics, Round},
};

#[derive(Debug, PartialEq, Serialize)]
pub struct Analysis {
    width: u8,
    height: u8,
    mines: u16,
    bbbv: u32,
    openings: usize,
    islands: usize,
    zini: u32,
    #[serde(flatten)]
    replay: Option<ReplayFigures>,
}

#[derive(Debug, PartialEq, Serialize)]
struct ReplayFigures {
    won: bool,
    time_ms: u64,
    solved_bbbv: u32,
    left: u32,
    right: u32,
    chords: u32,
    /// For a game that was not won.
    estimated_time_ms: Option<u64>,
    review: ReviewReport,
}

impl Analysis {
    pub fn of(file: &File) -> Self {
        let shape = file.layout.shape();
        let metrics = Metrics::new(&file.layout);
        let replay = file.replay.as_ref().map(|Replay { round, time, turns }| ReplayFigures {
            won: round.status() == Status::Over(Outcome::Won),
            time_ms: time.as_millis() as u64,
            solved_bbbv: metrics.solved(&round.field),
            left: round.clicks.left,
            right: round.clicks.right,
            chords: round.clicks.chords,
            estimated_time_ms: estimate(round, *time).map(|time| time.as_millis() as u64),
            review: ReviewReport::of(round.setup, &file.layout, turns),
        });
        Self {
            width: shape.grid.width,
            height: shape.grid.height,
            mines: shape.mines,
            bbbv: metrics.bbbv(),
            openings: metrics.openings(),
            islands: metrics.islands(),
            zini: metrics.zini(),
            replay,
        }
    }
}

fn estimate(round: &Round, time: Duration) -> Option<Duration> {
    round.figures().filter(|figures| figures.solved < figures.bbbv)?.estimate(time)
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { width, height, mines, bbbv, openings, islands, zini, .. } = self;
        writeln!(f, "Board       {width}x{height}/{mines}\n3BV         {bbbv}")?;
        write!(f, "Openings    {openings}\nIslands     {islands}\nZiNi        {zini}")?;
        let Some(ReplayFigures {
            won,
            time_ms,
            solved_bbbv,
            left,
            right,
            chords,
            estimated_time_ms,
            ref review,
        }) = self.replay
        else {
            return Ok(());
        };
        let seconds = time_ms as f64 / 1000.0;
        let solved = f64::from(solved_bbbv);
        writeln!(f, "\nOutcome     {}", if won { "won" } else { "not won" })?;
        writeln!(f, "Time        {seconds:.3} s\nSolved 3BV  {solved_bbbv}")?;
        if time_ms > 0 {
            writeln!(f, "3BV/s       {:.2}", solved / seconds)?;
        }
        if let Some(millis) = estimated_time_ms {
            writeln!(f, "Est. time   {:.3} s", millis as f64 / 1000.0)?;
        }
        writeln!(f, "Clicks      {left} left, {right} right, {chords} chords")?;
        writeln!(f, "Efficiency  {:.0}%", 100.0 * solved / f64::from(left + right + chords))?;
        write!(f, "\n{review}")
    }
}
