//! The counters, the note and the keys that go with the board.

use super::{MinesweeperView, controls};
use crate::{
    cabinet::{Dashboard, Scene},
    games::minesweeper::rules::{Figures, Goal, Occasion, Round},
    ui::format,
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
            _ => Some(preset.blurb),
        };
        let hints = match preset.goal {
            Goal::Survey => self.entry.hints(),
            _ if !round.setup.has_coach() => {
                vec![(controls::OPEN, "open"), (controls::MARK, "flag")]
            }
            _ => vec![
                (controls::OPEN, "open"),
                (controls::MARK, "flag"),
                (controls::HINT, "hint"),
                (controls::ODDS, "odds"),
            ],
        };
        Dashboard {
            counters: counters
                .into_iter()
                .map(|(label, count)| (label, count.to_string()))
                .collect(),
            asking: question.is_some(),
            note: question.or_else(|| self.coach.note(round)).or(standing.map(String::from)),
            hints,
        }
    }

    fn result(&self, round: &Round, scene: &Scene) -> Dashboard {
        let Some(figures @ Figures { bbbv, solved, zini, clicks }) =
            self.figures.filter(|_| scene.revealed.is_some())
        else {
            return Dashboard::default();
        };
        let counters = match round.points_and_score() {
            Some((points, score)) => vec![
                ("Score", score.to_string()),
                ("Points", points.to_string()),
                ("Moves", round.moves.to_string()),
                ("Open", round.field.opened().to_string()),
            ],
            None => vec![
                ("Time", format::time(scene.clock)),
                ("3BV", if solved == bbbv { bbbv.to_string() } else { format!("{solved}/{bbbv}") }),
                (
                    "3BV/s",
                    figures.pace(scene.clock).map_or("-".into(), |pace| format!("{pace:.2}")),
                ),
                ("Eff", format::percent(figures.efficiency())),
                ("ZiNi", zini.to_string()),
                ("Clicks", clicks.to_string()),
                ("Style", if round.used_flags { "flags" } else { "NF" }.into()),
            ],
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
