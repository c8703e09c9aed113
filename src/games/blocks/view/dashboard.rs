//! A game's figures, for the screen round it.

use std::time::Duration;

use super::controls;
use crate::{
    cabinet::{Dashboard, Outcome, Status},
    games::blocks::rules::{Mode, Run},
    ui::format,
};

type Counter = (&'static str, String);

/// Whether keys repeated while they were down, or each was one step.
pub fn way_of_play(has_held_keys: bool) -> &'static str {
    if has_held_keys { "held" } else { "tapped" }
}

fn headline(run: &Run, clock: Duration) -> Counter {
    let left = run.mode.goal().unwrap_or_default().saturating_sub(run.done());
    match run.mode {
        Mode::Sprint | Mode::Dig if run.status == Status::Over(Outcome::Won) => {
            ("Time", format::time(clock))
        }
        Mode::Sprint | Mode::Dig => ("To go", left.to_string()),
        Mode::Marathon | Mode::Ultra => ("Score", format::count(run.tally.score)),
        Mode::Battle => ("Sent", run.tally.sent.to_string()),
    }
}

fn speed(run: &Run) -> [Counter; 3] {
    let tally = &run.tally;
    [
        ("Pieces/s", format!("{:.2}", tally.pieces_a_second())),
        ("Keys/piece", format!("{:.2}", tally.keys_a_piece())),
        ("Faults", tally.faults.to_string()),
    ]
}

fn in_play(run: &Run, clock: Duration) -> Vec<Counter> {
    let mut counters = vec![match run.mode.time_limit() {
        Some(limit) => ("Left", format::time_left(limit.saturating_sub(clock))),
        None => ("Time", format::clock(clock)),
    }];
    if run.mode.splits().is_empty() {
        counters.push(("Lines", run.tally.lines.to_string()));
        counters.push(("Level", run.tally.level().to_string()));
    }
    counters.extend(speed(run));
    counters
}

fn details(run: &Run) -> Vec<Counter> {
    let tally = &run.tally;
    let mut details = Vec::from(speed(run));
    let counts = [
        ("Pieces", tally.pieces),
        ("Fours", tally.fours),
        ("Spins", tally.spins),
        ("Best combo", tally.best_combo),
    ];
    details.extend(counts.map(|(label, count)| (label, count.to_string())));
    details
        .extend(tally.repeat.map(|own| ("DAS/ARR", format!("{}/{}", own.delay_ms, own.every_ms))));
    details
}

pub fn of(run: &Run, clock: Duration) -> Dashboard {
    let score = Some(headline(run, clock));
    if run.status.is_over() {
        let mut counters = vec![
            ("Keys", way_of_play(run.tally.has_held_keys).into()),
            ("Lines", run.tally.lines.to_string()),
        ];
        counters.extend(speed(run));
        return Dashboard { score, counters, details: details(run), ..Dashboard::default() };
    }
    let invitation = "Fill whole rows. Your first move starts the clock, or press Enter.";
    Dashboard {
        score,
        counters: in_play(run, clock),
        note: (run.status == Status::Ready).then(|| invitation.into()),
        hints: controls::hints(),
        ..Dashboard::default()
    }
}
