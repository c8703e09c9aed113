//! A game in its frame, with panels at its side: for playing, replaying and watching alike.

use ratatui::{
    layout::{Constraint, Layout, Rect, Size},
    style::Style,
};

use super::screen::Context;
use crate::{
    cabinet::{Dashboard, Game, Outcome},
    ui::{Canvas, centred, inset, row},
};

#[derive(Clone, Copy)]
pub struct Stage {
    /// Where the game goes.
    pub area: Rect,
    /// What is left of the side. Empty in a narrow window.
    pub side: Rect,
    pub shows_way_back: bool,
}

impl Stage {
    /// Gives up the side, and then the frame, where that lets the game be seen whole.
    pub fn set(canvas: &mut Canvas, body: Rect, game: &dyn Game, cx: &Context) -> Self {
        let wanted = game.size();
        let side_width = match body.width {
            100.. => 22,
            80.. => 16,
            width if width >= wanted.width + 20 => 16,
            _ => 0,
        };
        let [main, side] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(side_width)]).areas(body);
        let needs_all = |wanted: u16, room: u16| wanted <= room && wanted + 2 > room;
        if main.height < 12
            || needs_all(wanted.height, main.height)
            || needs_all(wanted.width, main.width)
        {
            return Self { area: main, side, shows_way_back: false };
        }
        let area = canvas.panel(main, "");
        let way_back =
            cx.way_back().map(|line| [format!(" To come back: {line} "), format!(" {line} ")]);
        let fitting =
            way_back.into_iter().flatten().find(|text| text.len() <= usize::from(area.width));
        if let Some(text) = &fitting {
            canvas.centre(row(main, main.height - 1), text, canvas.theme.dim);
        }
        Self { area, side, shows_way_back: fitting.is_some() }
    }

    pub fn holds(&self, game: &dyn Game) -> bool {
        let least = game.least_size();
        self.area.width >= least.width && self.area.height >= least.height
    }

    /// Stands where the game would be.
    pub fn curtain(&self, canvas: &mut Canvas, headline: &str, detail: &str) {
        let place = centred(self.area, Size::new(self.area.width, 3));
        canvas.centre(place, &format!(" {headline} "), canvas.theme.selected);
        canvas.centre(row(place, 2), detail, canvas.theme.dim);
    }

    /// Takes a panel with so many rows off the top of the side, and returns its inside.
    pub fn panel(&mut self, canvas: &mut Canvas, title: &str, rows: u16) -> Rect {
        let height = Constraint::Length(rows.saturating_add(2));
        let [panel, rest] = Layout::vertical([height, Constraint::Fill(1)]).areas(self.side);
        self.side = rest;
        if panel.height < 3 { Rect::ZERO } else { inset(canvas.panel(panel, title), 1, 0) }
    }

    /// The counters, under the outcome if there is one.
    pub fn dashboard(
        &mut self,
        canvas: &mut Canvas,
        title: &str,
        headline: Option<(&str, Style)>,
        dashboard: &Dashboard,
        progress: Option<f64>,
    ) {
        let progress = progress.filter(|_| headline.is_none());
        let first = u16::from(headline.is_some());
        let count = dashboard.counters.len() as u16;
        let inside = self.panel(canvas, title, first + count + u16::from(progress.is_some()));
        // A retouch finds the old values there.
        canvas.fill(inside, Style::new());
        if let Some((headline, style)) = headline {
            canvas.fill(row(inside, 0), style);
            canvas.centre(inside, headline, style);
        }
        for (y, (label, value)) in (first..).zip(&dashboard.counters) {
            canvas.pair(row(inside, y), label, value);
        }
        if let Some(progress) = progress {
            canvas.progress(row(inside, first + count), progress, canvas.theme.good);
        }
    }
}

/// An outcome in words; `own` if it is the viewer's.
pub fn headline(canvas: &Canvas, outcome: Outcome, own: bool) -> (&'static str, Style) {
    let theme = canvas.theme;
    match outcome {
        Outcome::Won => (if own { "You win" } else { "Won" }, theme.safe),
        Outcome::Lost => (if own { "You lose" } else { "Lost" }, theme.danger),
        Outcome::Drawn => ("Draw", theme.selected),
        Outcome::Submitted => ("Submitted", theme.selected),
        Outcome::Abandoned => ("Given up", theme.selected),
    }
}
