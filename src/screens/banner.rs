//! The large words at the end of a game, in the room that its board leaves.

use std::time::Duration;

use ratatui::{
    layout::{Alignment, Margin, Rect, Size},
    style::Style,
};

use super::art;
use crate::{
    cabinet::Outcome,
    term::Hue,
    ui::{Canvas, Font, Lettering, below, centred, kit, top},
};

/// The tallest that a line of it gets, in rows.
const MOST_ROWS: u16 = 8;

pub struct Banner<'a> {
    /// Two or three words at most.
    pub words: &'a str,
    pub hue: Hue,
    /// Such as the time or the score.
    pub figure: Option<String>,
    /// How long ago the game ended, if that is to be celebrated.
    pub celebrated: Option<Duration>,
}

/// The room that a board and its frame leave.
#[derive(Clone, Copy)]
struct Margins {
    above: Rect,
    under: Rect,
    left: Rect,
}

impl Margins {
    fn of(canvas: &Canvas, area: Rect) -> Option<Self> {
        let board = canvas.drawn.board.filter(|_| canvas.has_pixels)?;
        // A board that fills the area may have no frame above it.
        let frame_rows = u16::from(board.y > area.y + 1);
        let taken = board.outer(Margin::new(2, 1)).intersection(area);
        if taken.is_empty() {
            return None;
        }
        Some(Self {
            above: top(area, board.y.saturating_sub(area.y + frame_rows)),
            under: below(area, taken.bottom() - area.y),
            left: Rect { width: taken.x - area.x, ..area },
        })
    }
}

impl Banner<'_> {
    pub fn of(outcome: Outcome) -> Self {
        let (words, hue) = match outcome {
            Outcome::Won => ("You win", Hue::Amber),
            Outcome::Lost => ("Game over", Hue::Coral),
            Outcome::Drawn => ("Draw", Hue::Silver),
            Outcome::Submitted => ("Done", Hue::Sky),
            Outcome::Abandoned => ("No result", Hue::Silver),
        };
        Self { words, hue, figure: None, celebrated: None }
    }

    /// Call it after the game has been drawn in `area`. Without room for pixel letters it is a ribbon
    /// above the board. Gives its place, or `None` if there is not even that, or no pixels.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Option<Rect> {
        let margins = Margins::of(canvas, area)?;
        let Some((height, place)) = self.best_place(margins) else {
            return self.draw_ribbon(canvas, top(margins.above, 1));
        };
        canvas.fill(place, Style::new());
        if place == margins.left {
            self.draw_stacked(canvas, place, height);
        } else {
            self.draw_in_line(canvas, place, height.div_ceil(2));
        }
        Some(place)
    }

    pub fn fits_in_pixels(&self, canvas: &Canvas, area: Rect) -> bool {
        Margins::of(canvas, area).and_then(|margins| self.best_place(margins)).is_some()
    }

    /// With the height of its letters there, in pixels.
    fn best_place(&self, Margins { above, under, left }: Margins) -> Option<(u16, Rect)> {
        let in_line =
            |place: Rect| Some((height_of(self.words, place.width, place.height)?, place));
        let longest_word = self
            .words
            .split(' ')
            .max_by_key(|word| Font::Small.zoomed(1).size(word).width)
            .unwrap_or_default();
        let stacked = height_of(longest_word, left.width.saturating_sub(2), left.height / 3)
            .map(|height| (height, left));
        // Of equals the last is taken.
        [in_line(under), stacked, in_line(above)]
            .into_iter()
            .flatten()
            .max_by_key(|&(height, _)| height)
    }

    fn draw_ribbon(&self, canvas: &mut Canvas, line: Rect) -> Option<Rect> {
        if line.is_empty() {
            return None;
        }
        let theme = canvas.theme;
        let mut text = self.words.to_uppercase();
        if let Some(figure) = &self.figure {
            text = format!("{text}  {figure}");
        }
        if self.celebrated.is_some() {
            text = format!("★ {text} ★");
        }
        kit::ribbon(
            canvas,
            line,
            &text,
            if self.hue == Hue::Coral { theme.danger } else { theme.selected },
        );
        Some(line)
    }

    fn draw_in_line(&self, canvas: &mut Canvas, place: Rect, rows: u16) {
        let line = centred(place, Size::new(place.width, rows));
        let room = Size::new(line.width, 2 * rows);
        // Prefers smaller letters, if the figure then fits beside the words.
        let with_figure = self
            .figure
            .as_ref()
            .and_then(|figure| Lettering::fitting(&format!("{}  {figure}", self.words), room));
        let Some(lettering) = with_figure.or_else(|| Lettering::fitting(self.words, room)) else {
            return;
        };
        let words = lettering.size(self.words).width;
        let gap = 4 * lettering.zoom;
        let figure_room = Size::new(line.width.saturating_sub(words + gap), room.height);
        let figure = self.figure.as_deref().and_then(|figure| {
            Some((figure, Lettering::fitting(figure, figure_room)?.size(figure).width))
        });
        let line =
            centred(line, Size::new(words + figure.map_or(0, |(_, width)| gap + width), rows));
        self.celebrate(canvas, place, line);
        kit::big(canvas, Rect { width: words, ..line }, self.words, self.hue, Alignment::Left);
        if let Some((figure, width)) = figure {
            kit::big(
                canvas,
                Rect { x: line.right() - width, width, ..line },
                figure,
                Hue::Teal,
                Alignment::Right,
            );
        }
    }

    fn draw_stacked(&self, canvas: &mut Canvas, place: Rect, height: u16) {
        // A pixel more, so that the lines do not touch.
        let rows = (height + 1).div_ceil(2);
        let inside = place.inner(Margin::new(1, 0));
        let words: Vec<&str> = self.words.split(' ').collect();
        let words_rows = words.len() as u16 * rows;
        let figure_rows = if self.figure.is_some() { rows + 1 } else { 0 };
        let spare = place.height.saturating_sub(words_rows + figure_rows);
        let art_rows =
            if self.celebrated.is_some() && spare >= 6 { spare.min(rows + 3) } else { 0 };
        let block = centred(inside, Size::new(inside.width, art_rows + words_rows + figure_rows));
        self.celebrate(canvas, place, block);
        kit::picture(canvas, top(block, art_rows), art::TROPHY, 2);
        let mut rest = below(block, art_rows);
        // The longest word sets the size of all.
        let room = Size::new(inside.width, height);
        let sizes = words.iter().filter_map(|word| Lettering::fitting(word, room));
        let Some(lettering) = sizes.min_by_key(|lettering| lettering.size("A").width) else {
            return;
        };
        for word in words {
            let line =
                centred(top(rest, rows), Size::new(lettering.size(word).width, height.div_ceil(2)));
            kit::big(canvas, line, word, self.hue, Alignment::Center);
            rest = below(rest, rows);
        }
        if let Some(figure) = &self.figure {
            kit::big(canvas, below(rest, 1), figure, Hue::Teal, Alignment::Center);
        }
    }

    /// Confetti in the place, but not where it could pass for part of the words.
    fn celebrate(&self, canvas: &mut Canvas, place: Rect, words: Rect) {
        // A strip has no room for any to fall.
        if let Some(age) = self.celebrated.filter(|_| place.height > 4) {
            kit::confetti(canvas, place, age);
            canvas.fill(words.outer(Margin::new(1, 1)).intersection(place), Style::new());
        }
    }
}

/// In pixels, of the largest letters in which the text fits so many columns and rows.
fn height_of(text: &str, columns: u16, rows: u16) -> Option<u16> {
    let room = Size::new(columns, 2 * rows.min(MOST_ROWS));
    Lettering::fitting(text, room).map(|lettering| lettering.size(text).height)
}
