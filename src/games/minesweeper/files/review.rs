//! A replay's review, as `analyze` reports it.

use std::{fmt, time::Duration};

use serde::Serialize;

use crate::games::minesweeper::{
    coach::{Finding, Findings, Kind},
    notation::{annotation_in_words, review_in_words},
    rules::{Layout, Round, Setup, Turn},
};

#[derive(Debug, PartialEq, Serialize)]
pub struct ReviewReport {
    needless_guesses: usize,
    forced_guesses: usize,
    hesitations: usize,
    wasted_clicks: usize,
    partial: bool,
    moments: Vec<MomentReport>,
    #[serde(skip)]
    text: String,
}

#[derive(Debug, PartialEq, Serialize)]
struct MomentReport {
    kind: Kind,
    time_ms: u64,
    row: i32,
    column: i32,
    risk: Option<f64>,
    least_risk: Option<f64>,
    waited_ms: Option<u64>,
    pattern: Option<String>,
    words: String,
}

impl ReviewReport {
    pub fn of(setup: Setup, layout: &Layout, turns: &[(Duration, Turn)]) -> Self {
        let mut round = Round::new(setup);
        round.field.lay(layout.clone());
        let findings = Findings::of(round, turns);
        let moment = |finding: &Finding| {
            let (x, y) = layout.grid.xy(finding.cell);
            MomentReport {
                kind: finding.kind,
                time_ms: finding.at.as_millis() as u64,
                row: y + 1,
                column: x + 1,
                risk: finding.risk,
                least_risk: finding.least_risk,
                waited_ms: finding.waited.map(|wait| wait.as_millis() as u64),
                pattern: finding.pattern.clone(),
                words: annotation_in_words(layout.grid, &finding.annotation),
            }
        };
        Self {
            needless_guesses: findings.count(Kind::NeedlessGuess),
            forced_guesses: findings.count(Kind::ForcedGuess),
            hesitations: findings.count(Kind::Hesitation),
            wasted_clicks: findings.count(Kind::WastedClick),
            partial: findings.is_partial,
            moments: findings.list.iter().map(moment).collect(),
            text: review_in_words(layout.grid, &findings),
        }
    }
}

impl fmt::Display for ReviewReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
