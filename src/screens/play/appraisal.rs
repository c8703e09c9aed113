//! How good a result was: its banner, its side and its note.

use std::{cmp::Ordering, time::Duration};

use ratatui::{layout::Rect, style::Style};

use crate::{
    cabinet::{Dashboard, Measure, Outcome},
    leaderboards::{Category, Placing},
    referee::Finished,
    screens::{
        banner::Banner,
        stage::{self, Stage},
    },
    term::Hue,
    ui::{Canvas, Input, below, keys, kit},
};

pub struct Appraisal<'a> {
    pub game: &'a Finished,
    pub placing: Option<Placing>,
    /// For the answer to a dare: `Greater` if it is the better.
    pub against_ghost: Option<Ordering>,
    /// For how long the result has been on disk.
    pub recorded_for: Option<Duration>,
}

enum Triumph {
    Best,
    /// The first place among unbroken games.
    Record,
    /// Better than the run that it answers.
    OverGhost,
}

impl Appraisal<'_> {
    /// `None` unless the result is a best, a record or a dare won.
    fn triumph(&self) -> Option<Triumph> {
        if self.against_ghost == Some(Ordering::Greater) {
            return Some(Triumph::OverGhost);
        }
        let Placing { view, rank, is_best, .. } = self.placing?;
        if !is_best || view == Category::Machine || self.game.achievement().is_none() {
            return None;
        }
        Some(if rank == 1 && view == Category::Unbroken { Triumph::Record } else { Triumph::Best })
    }

    /// A game for points always ends in a loss, so beside a best score the loss is dimmed.
    pub fn headline(&self, canvas: &Canvas) -> (&'static str, Style) {
        let has_won_dare = self.against_ghost == Some(Ordering::Greater);
        let outcome = if has_won_dare { Outcome::Won } else { self.game.summary.outcome };
        let (words, style) = stage::headline(canvas, outcome, true);
        let is_softened = outcome == Outcome::Lost && self.triumph().is_some();
        (words, if is_softened { canvas.theme.dim.into() } else { style })
    }

    pub fn draw_banner(&self, canvas: &mut Canvas, area: Rect) {
        let Finished { summary, measure, .. } = self.game;
        let mut banner = Banner::of(summary.outcome);
        let result = measure.of(summary).filter(|&result| measure.is_achievement(result));
        banner.figure = result.map(|result| measure.show_briefly(result));
        if let Some(triumph) = self.triumph() {
            banner.celebrated = self.recorded_for;
            banner.hue = Hue::Amber;
            banner.words = match triumph {
                Triumph::Record => words_for_record(canvas, area),
                Triumph::Best => "New best",
                Triumph::OverGhost => "Dare won",
            };
        }
        let place = banner.draw(canvas, area);
        // In a timed game a click on the banner starts again, since it covers the usual button. Not
        // in a game for points, where a late tap might hit it.
        if let Some(place) = place.filter(|_| *measure == Measure::Time) {
            canvas.button(place, Input::Act(keys::NEW));
        }
    }

    pub fn draw_side(&self, canvas: &mut Canvas, stage: &mut Stage, dashboard: &Dashboard) {
        let theme = canvas.theme;
        let headline = self.headline(canvas);
        stage.draw_strip(canvas, Some(headline), dashboard);
        let praise = self.triumph().map(|triumph| match triumph {
            Triumph::Record => "★ New record ★",
            Triumph::Best => "★ New best ★",
            Triumph::OverGhost => "★ Dare won ★",
        });
        let lines = praise.map(|words| (words.into(), Style::new().fg(theme.accent).bold()));
        let lines: Vec<(String, Style)> = lines
            .into_iter()
            .chain(self.comparison().map(|words| (words, theme.dim.into())))
            .collect();
        let place = stage.take(1 + lines.len() as u16);
        kit::ribbon(canvas, place, headline.0, headline.1);
        for (line, (words, style)) in below(place, 1).rows().zip(lines) {
            canvas.centre(line, &words, style);
        }
        let counters: Vec<_> = dashboard.score.iter().chain(&dashboard.counters).cloned().collect();
        stage.counters(canvas, "Result", &counters, None);
        let Some(Placing { rank, .. }) = self.placing else { return };
        // A histogram of tries needs the room.
        if self.game.achievement().is_some() && self.game.measure != Measure::Tries {
            stage.figure(canvas, "Rank", &rank.to_string(), Hue::Violet);
        } else {
            canvas.pair(stage.take(1), "Rank", &rank.to_string());
        }
    }

    /// With the player's best before this game.
    fn comparison(&self) -> Option<String> {
        let result = self.game.result()?;
        let (best, _) = self.placing?.before?;
        let measure = self.game.measure;
        let gap = measure.show(result.abs_diff(best));
        Some(match measure {
            _ if measure.order(result) >= measure.order(best) => {
                format!("best {}", measure.show(best))
            }
            Measure::Time => format!("{gap} s faster"),
            Measure::Tries => format!("was {}", measure.show(best)),
            _ => format!("{gap} more"),
        })
    }

    pub fn note(&self) -> Option<String> {
        let marks = self.game.marks;
        let Some(Placing { view, rank, is_best, .. }) = self.placing else {
            let note = if self.recorded_for.is_none() {
                "This result is not saved yet: saving is delayed until the store is back."
            } else if marks.practice {
                "A practice game is kept in your history, but does not rank."
            } else if marks.hinted {
                "A game with a hint is kept in your history, but does not rank."
            } else {
                return None;
            };
            return Some(note.into());
        };
        if !self.game.measure.is_achievement(self.game.result()?) {
            return Some("No points this time. Have another go!".into());
        }
        let standing = if is_best { "Your best yet! It ranks" } else { "Your best still ranks" };
        Some(match view {
            Category::Unbroken if self.game.measure == Measure::Score => {
                format!("{standing} {rank} of all time.")
            }
            Category::Unbroken => format!("{standing} {rank} among unbroken games."),
            Category::All => format!("This game was paused. {standing} {rank} among all games."),
            Category::Machine => {
                format!("Too fast for a person. {standing} {rank} among machines.")
            }
        })
    }
}

/// The first wording that fits in pixel letters, or else the one for a ribbon.
fn words_for_record(canvas: &Canvas, area: Rect) -> &'static str {
    const CHOICES: [&str; 2] = ["Record!", "Top spot"];
    let fits =
        |words: &&str| Banner { words, ..Banner::of(Outcome::Won) }.fits_in_pixels(canvas, area);
    CHOICES.into_iter().find(fits).unwrap_or("New record")
}
