//! Going through a game's review, from one moment to the next.

use ratatui::style::Style;

use crate::{
    cabinet::{Review, ReviewMoment},
    screens::stage::Stage,
    term::Hue,
    ui::{
        BalanceGraph, Canvas, Hint, Input, below, format,
        keys::{NEXT_MOMENT, PREVIOUS_MOMENT},
        settings::Settings,
    },
};

const KINDS: &str = "review";

pub struct ReviewPanel {
    review: Review,
    /// The moment that was gone to last.
    current: Option<usize>,
}

impl ReviewPanel {
    pub fn new(review: Review) -> Self {
        Self { review, current: None }
    }

    /// The moment to go to, if the input asks for one. A click on a kind goes to its next.
    pub fn input(&mut self, input: &Input, settings: &Settings) -> Option<&ReviewMoment> {
        let moments = &self.review.moments;
        let after = self.current.map_or(0, |current| current + 1);
        let mut onwards = (after..moments.len()).chain(0..after);
        let index = match (settings.action(input, &[NEXT_MOMENT, PREVIOUS_MOMENT]), input) {
            (Some(NEXT_MOMENT), _) => onwards.next(),
            (Some(_), _) => {
                onwards.rev().find(|&index| Some(index) != self.current).or(self.current)
            }
            (None, &Input::PickIn(KINDS, kind)) => {
                onwards.find(|&index| moments[index].kind == kind)
            }
            _ => None,
        }?;
        self.current = Some(index);
        moments.get(index)
    }

    /// With its index, while the replay stands at it.
    fn on_show(&self, moves_shown: usize) -> Option<(usize, &ReviewMoment)> {
        let index = self.current?;
        let moment = &self.review.moments[index];
        (moment.after_moves == moves_shown).then_some((index, moment))
    }

    pub fn draw(&self, canvas: &mut Canvas, stage: &mut Stage, moves_shown: usize) {
        let kinds = &self.review.kinds;
        let graph = BalanceGraph { shares: &self.review.balance, current: moves_shown };
        let graph_rows = if graph.shares.is_empty() { 0 } else { (stage.side.height / 4).max(4) };
        let inside = stage.section(canvas, "Review", Hue::Pink, kinds.len() as u16 + graph_rows);
        graph.draw(canvas, below(inside, kinds.len() as u16));
        let current = self.on_show(moves_shown).map(|(_, moment)| moment.kind);
        for (kind, (line, (label, count))) in inside.rows().zip(kinds).enumerate() {
            canvas.pair(line, label, &count.to_string());
            if current == Some(kind) {
                canvas.text(
                    line,
                    &format!("▸{label}"),
                    Style::new().fg(canvas.theme.accent).bold(),
                );
            }
            canvas.button(line, Input::PickIn(KINDS, kind));
        }
    }

    pub fn hints(&self) -> Vec<Hint> {
        if self.review.moments.is_empty() {
            return Vec::new();
        }
        vec![(PREVIOUS_MOMENT, ""), (NEXT_MOMENT, "review")]
    }

    pub fn note(&self, moves_shown: usize, is_at_end: bool) -> Option<String> {
        let Some((index, moment)) = self.on_show(moves_shown) else {
            return is_at_end.then(|| self.review.verdict.clone());
        };
        Some(format::numbered(&moment.annotation.words, index, self.review.moments.len()))
    }
}
