//! A game with its figures at its side: for playing, replaying and watching alike.

use ratatui::{
    layout::{Alignment, Constraint, Layout, Rect, Size},
    style::Style,
};

use crate::{
    cabinet::{Dashboard, Game, Outcome, Scene},
    term::Hue,
    ui::{Canvas, below, centred, indented, kit, row, top},
};

/// The most that the bars round a screen and a strip of figures take.
const ROWS_ROUND_A_GAME: u16 = 6;

#[derive(Clone, Copy)]
pub struct Stage {
    /// Where the game goes.
    pub area: Rect,
    /// What is left of the side. Empty in a narrow window.
    pub side: Rect,
    /// A narrow window has this row above the game instead of a side.
    pub strip: Rect,
}

impl Stage {
    /// Gives up the side where that lets the game be seen whole.
    pub fn set(body: Rect, game: &dyn Game) -> Self {
        let side_width = match body.width {
            140.. => 32,
            100.. => 24,
            80.. => 18,
            width if width >= game.size().width + 20 => 18,
            _ => return Self::without_side(body, game),
        };
        let [area, side] =
            Layout::horizontal([Constraint::Fill(1), Constraint::Length(side_width)]).areas(body);
        let margin = if side_width > 18 { 2 } else { 1 };
        let side = Rect { x: side.x + 1, width: side.width - 1 - margin, ..below(side, margin) };
        Self { area, side, strip: Rect::ZERO }
    }

    pub fn without_side(body: Rect, game: &dyn Game) -> Self {
        // The game's own need comes first.
        let rows = u16::from(body.height > game.least_size().height);
        Self { area: below(body, rows), side: Rect::ZERO, strip: top(body, rows) }
    }

    pub fn holds(&self, game: &dyn Game) -> bool {
        let least = game.least_size();
        self.area.width >= least.width && self.area.height >= least.height
    }

    /// Draws the curtain for a game that the stage does not hold.
    pub fn ask_for_room(&self, canvas: &mut Canvas, headline: &str, game: &dyn Game) {
        let least = game.least_size();
        let needed = Size::new(least.width, least.height + ROWS_ROUND_A_GAME);
        let detail = size_needed(needed, canvas.area().as_size());
        self.curtain(canvas, headline, &detail);
    }

    /// Stands where the game would be.
    pub fn curtain(&self, canvas: &mut Canvas, headline: &str, detail: &str) {
        let detail_rows = kit::wrapped_rows(detail, self.area.width);
        let letter_rows = if canvas.has_pixels && self.area.height >= 10 {
            (self.area.height / 4).clamp(4, 8) + 1
        } else {
            0
        };
        let place = centred(self.area, Size::new(self.area.width, letter_rows + 2 + detail_rows));
        if letter_rows > 0 {
            kit::big(canvas, top(place, letter_rows - 1), headline, Hue::Sky, Alignment::Center);
        }
        let words = below(place, letter_rows);
        canvas.centre(words, &format!(" {headline} "), canvas.theme.selected);
        kit::wrapped(canvas, below(words, 2), detail, canvas.theme.dim, Alignment::Center);
    }

    /// Takes rows off the top of the side, and a blank one after them.
    pub fn take(&mut self, rows: u16) -> Rect {
        let taken = top(self.side, rows);
        self.side = below(self.side, rows.saturating_add(1));
        taken
    }

    /// Takes a section with so many rows off the top of the side, and gives those rows.
    pub fn section(&mut self, canvas: &mut Canvas, title: &str, hue: Hue, rows: u16) -> Rect {
        let area = self.take(rows.saturating_add(1));
        if area.height < 2 { Rect::ZERO } else { kit::heading(canvas, area, title, hue, "") }
    }

    /// Gives a game's panel the side but for its last rows; without a side, the room beside the board.
    pub fn panel(&mut self, canvas: &mut Canvas, game: &mut dyn Game, scene: &Scene, kept: u16) {
        if !game.has_panel() {
            return;
        }
        let area = match canvas.drawn.board {
            Some(board) if self.side.width == 0 => {
                indented(self.area, board.right().saturating_sub(self.area.x) + 1)
            }
            _ => self.take(self.side.height.saturating_sub(kept)),
        };
        game.draw_panel(canvas, area, scene);
    }

    /// The score and the counters, under the outcome if there is one.
    pub fn dashboard(
        &mut self,
        canvas: &mut Canvas,
        headline: Option<(&str, Style)>,
        dashboard: &Dashboard,
        progress: Option<f64>,
    ) {
        self.draw_strip(canvas, headline, dashboard);
        if let Some((words, style)) = headline {
            kit::ribbon(canvas, self.take(1), words, style);
        }
        if let Some((label, value)) = &dashboard.score {
            self.figure(canvas, label, value, Hue::Amber);
        }
        self.counters(
            canvas,
            "This game",
            &dashboard.counters,
            progress.filter(|_| headline.is_none()),
        );
    }

    /// How many rows `figure` would take now.
    pub fn figure_rows(&self, canvas: &Canvas) -> u16 {
        match self.side.height {
            _ if !canvas.has_pixels => 1,
            30.. => 9,
            10.. => 5,
            _ => 1,
        }
    }

    /// A section with one large figure.
    pub fn figure(&mut self, canvas: &mut Canvas, label: &str, value: &str, hue: Hue) {
        let area = self.take(self.figure_rows(canvas));
        // A retouch finds the old value there.
        canvas.fill(area, Style::new());
        if area.height <= 1 {
            return canvas.pair(area, label, value);
        }
        let inside = kit::heading(canvas, area, label, hue, value);
        kit::big(canvas, inside, &value.replace(',', ""), hue, Alignment::Center);
    }

    pub fn counters(
        &mut self,
        canvas: &mut Canvas,
        title: &str,
        counters: &[(&str, String)],
        progress: Option<f64>,
    ) {
        let count = counters.len() as u16;
        if count == 0 {
            return;
        }
        let inside = self.section(canvas, title, Hue::Sky, count + u16::from(progress.is_some()));
        canvas.fill(inside, Style::new());
        for (line, (label, value)) in inside.rows().zip(counters) {
            canvas.pair(line, label, value);
        }
        if let Some(progress) = progress {
            canvas.progress(row(inside, count), progress, canvas.theme.good);
        }
    }

    /// As many figures as fit.
    pub fn draw_strip(
        &self,
        canvas: &mut Canvas,
        headline: Option<(&str, Style)>,
        dashboard: &Dashboard,
    ) {
        let theme = canvas.theme;
        canvas.fill(self.strip, Style::new().bg(theme.panel));
        let mut rest = self.strip;
        if let Some((words, style)) = headline {
            rest = canvas.text(rest, &format!(" {words} "), style);
        }
        for (label, value) in dashboard.score.iter().chain(&dashboard.counters) {
            if label.len() + value.chars().count() + 2 > rest.width.into() {
                break;
            }
            rest = canvas.text(rest, &format!(" {label} "), theme.dim);
            rest = canvas.text(rest, &format!("{value} "), Style::new().fg(theme.text).bold());
        }
    }
}

/// Asks for a window that is large enough.
pub fn size_needed(needed: Size, window: Size) -> String {
    let Size { width, height } = needed;
    format!(
        "This needs a window of {width}x{height}, and yours is {}x{}.",
        window.width, window.height
    )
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
