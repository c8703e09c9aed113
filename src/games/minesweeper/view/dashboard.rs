//! The counters, the note and the keys that go with the board.

use std::time::Duration;

use super::{coach::Coach, controls, typing::Typing};
use crate::{
    cabinet::{Dashboard, Scene},
    games::minesweeper::rules::{Figures, Goal, Occasion, Round, Setup},
    ui::{Hint, format},
};

/// What a dashboard is made from, besides the game.
pub struct Readout<'a> {
    pub entry: &'a Typing,
    pub coach: &'a Coach,
    /// The cells are too large for the whole board to be seen.
    pub is_zoomed_in: bool,
    /// These two are an ended game's.
    pub figures: Option<Figures>,
    pub zini: Option<u32>,
}

impl Readout<'_> {
    /// What goes beside and under the board.
    pub fn dashboard(&self, round: &Round, scene: &Scene) -> Dashboard {
        if round.status().is_over() {
            return self.result(round, scene);
        }
        if scene.revealed.is_some()
            && !round.setup.is_survey()
            && let Some(figures) = round.figures()
        {
            let mut counters = speed_figures(figures, scene.clock);
            counters.extend(estimate(figures, scene.clock));
            return Dashboard { counters, ..Dashboard::default() };
        }
        let field = &round.field;
        let preset = round.setup.preset;
        let mut counters = vec![("Moves", round.moves as usize), ("Open", field.opened())];
        if preset.shows_count {
            let hidden = field.grid().area() - field.opened();
            counters.extend([
                ("Hidden", hidden),
                ("Flags", field.flags()),
                ("Mines", field.shape.mines.into()),
            ]);
        }
        if round.setup.occasion == Occasion::Coop {
            counters = vec![("Lives", round.setup.lives() - field.blown().len())];
        }
        let question = self.entry.question(round);
        let standing = match preset.goal {
            Goal::ClearAndFlag if field.is_clear() => {
                Some("Every safe cell is open. Now flag the rest of the mines.")
            }
            Goal::Survey if field.is_clear() => {
                Some("Every safe cell is open. Flag the mines, then submit.")
            }
            _ if round.moves > 0 => None,
            _ if field.is_laid() => Some("Start at the cell marked +."),
            _ if self.is_zoomed_in => {
                Some("You have zoomed in. Zoom out to see more of the board.")
            }
            _ => Some(preset.blurb),
        };
        let hints =
            if round.setup.is_survey() { self.entry.hints() } else { self.keys(round.setup) };
        Dashboard {
            counters: counters
                .into_iter()
                .map(|(label, count)| (label, count.to_string()))
                .collect(),
            asking: question.is_some(),
            note: question.or_else(|| self.coach.note(round)).or(standing.map(String::from)),
            hints,
            ..Dashboard::default()
        }
    }

    fn result(&self, round: &Round, scene: &Scene) -> Dashboard {
        let Some(figures) = self.figures.filter(|_| scene.revealed.is_some()) else {
            return Dashboard::default();
        };
        let field = &round.field;
        let moves = ("Moves", round.moves.to_string());
        let (counters, details) = match round.points_and_score() {
            Some((points, score)) => (
                vec![("Score", score.to_string()), ("Points", points.to_string()), moves],
                Vec::new(),
            ),
            None => {
                // Rounded down, so that only a cleared board says 100%.
                let cleared = format!("{}%", 100 * field.opened() / field.shape.safe());
                let estimate = estimate(figures, scene.clock);
                let mut counters =
                    vec![("Time", format::time(scene.clock)), ("Cleared", cleared), moves];
                counters.extend(estimate.clone());
                let mut details = speed_figures(figures, scene.clock);
                details.extend(estimate);
                details.extend(self.zini.map(|zini| ("ZiNi", zini.to_string())));
                details.push(("Style", if round.flags_placed > 0 { "flags" } else { "NF" }.into()));
                (counters, details)
            }
        };
        let next_step = self.coach.has_several_pages().then_some((controls::NEXT_NUMBER, "why"));
        let same_board = round.disclosed().map(|_| (controls::SAME_BOARD, "same board"));
        Dashboard {
            counters,
            details,
            note: self.coach.note(round),
            hints: next_step.into_iter().chain(same_board).collect(),
            ..Dashboard::default()
        }
    }

    /// Only those that work at this level.
    fn keys(&self, setup: Setup) -> Vec<Hint> {
        let mut keys = vec![(controls::OPEN, "open"), (controls::MARK, "flag")];
        if setup.has_coach() {
            keys.push((
                controls::HINT,
                if self.coach.has_several_pages() { "next step" } else { "hint" },
            ));
        }
        if setup.has_coach() && setup.preset.shows_count {
            keys.push((controls::ODDS, "odds"));
        }
        keys
    }
}

/// What a speed player goes by, at any point of a game whose mines are no secret.
fn speed_figures(figures: Figures, clock: Duration) -> Vec<(&'static str, String)> {
    let Figures { bbbv, solved, clicks } = figures;
    vec![
        ("3BV", if solved == bbbv { bbbv.to_string() } else { format!("{solved}/{bbbv}") }),
        ("3BV/s", figures.bbbv_per_second(clock).map_or("-".into(), |rate| format!("{rate:.2}"))),
        ("Efficiency", format::percent(figures.efficiency())),
        ("Clicks", clicks.to_string()),
    ]
}

/// `None` for a board that is cleared.
fn estimate(figures: Figures, clock: Duration) -> Option<(&'static str, String)> {
    let time = match figures.estimate(clock) {
        None => "-".into(),
        // With its hundredths it would crowd its label out.
        Some(time) if time.as_secs() >= 1000 => time.as_secs().to_string(),
        Some(time) => format::short_time(time),
    };
    (figures.solved < figures.bbbv).then_some(("Est. time", time))
}
