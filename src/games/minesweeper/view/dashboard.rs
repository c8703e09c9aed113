//! The counters, the note and the keys that go with the board.

use super::{MinesweeperView, controls};
use crate::{
    cabinet::{Dashboard, Scene},
    games::minesweeper::rules::{Figures, Goal, Occasion, Round, Setup},
    ui::{Hint, format},
};

impl MinesweeperView {
    /// What goes beside and under the board.
    pub fn counters_and_keys(&self, round: &Round, scene: &Scene) -> Dashboard {
        if round.status().is_over() {
            return self.result(round, scene);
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
            _ if self.plan.scale.width > self.plan.fitting.width => {
                Some("You have zoomed in. Zoom out to see more of the board.")
            }
            _ => Some(preset.blurb),
        };
        let hints = if round.setup.is_survey() { self.entry.hints() } else { keys(round.setup) };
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
                (
                    vec![("Time", format::time(scene.clock)), ("Cleared", cleared), moves],
                    expert_figures(round, figures, scene),
                )
            }
        };
        let wrong_flag = round.fatal_flag().map(|flag| {
            let (x, y) = round.field.grid().xy(flag);
            format!(
                "The wrong flag at row {}, col {} made your chord set off a mine.",
                y + 1,
                x + 1
            )
        });
        Dashboard {
            counters,
            details,
            note: wrong_flag.or_else(|| self.coach.note(round)),
            hints: round
                .disclosed()
                .map(|_| (controls::SAME_BOARD, "same board"))
                .into_iter()
                .collect(),
            ..Dashboard::default()
        }
    }
}

/// Only those that work at this level.
fn keys(setup: Setup) -> Vec<Hint> {
    let mut keys = vec![(controls::OPEN, "open"), (controls::MARK, "flag")];
    if setup.has_coach() {
        keys.push((controls::HINT, "hint"));
    }
    if setup.has_coach() && setup.preset.shows_count {
        keys.push((controls::ODDS, "odds"));
    }
    keys
}

fn expert_figures(round: &Round, figures: Figures, scene: &Scene) -> Vec<(&'static str, String)> {
    let Figures { bbbv, solved, zini, clicks } = figures;
    vec![
        ("3BV", if solved == bbbv { bbbv.to_string() } else { format!("{solved}/{bbbv}") }),
        ("3BV/s", figures.pace(scene.clock).map_or("-".into(), |pace| format!("{pace:.2}"))),
        ("Efficiency", format::percent(figures.efficiency())),
        ("ZiNi", zini.to_string()),
        ("Clicks", clicks.to_string()),
        ("Style", if round.used_flags { "flags" } else { "NF" }.into()),
    ]
}
