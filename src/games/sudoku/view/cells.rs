//! What a cell shows: its digit or its notes, and what the cursor, a conflict or a hint makes of it.

use ratatui::{
    layout::{Rect, Size},
    style::Style,
};

use crate::{
    cabinet::{Annotation, Meaning, puzzle::mark_style},
    games::sudoku::{
        grid::{Candidate, Digit, Grid},
        hints,
        places::{Cell, Cells, SIDE},
        sheet::Sheet,
    },
    term::{Hue, Theme},
    ui::{Canvas, Lettering, Pixels},
};

pub struct CellPainter<'a> {
    pub sheet: &'a Sheet,
    pub notes: Grid,
    pub conflicts: Cells,
    pub highlighted: Option<Digit>,
    pub cursor: Option<Cell>,
    pub marks: Option<&'a Annotation>,
    /// Without lines between them, only shades keep the notes of two cells apart.
    pub is_chequered: bool,
}

/// A hint that argues from candidates shows them all, whatever the player has noted.
pub fn notes_under(marks: Option<&Annotation>, sheet: &Sheet, own: Grid) -> Grid {
    let candidates = sheet.candidates();
    let is_marked = |own| marks.and_then(|marks| marks.meaning_at(hints::place_of(own))).is_some();
    if candidates.iter().any(is_marked) { candidates } else { own }
}

impl CellPainter<'_> {
    fn meaning(&self, place: u16) -> Option<Meaning> {
        self.marks?.meaning_at(place)
    }

    fn style(&self, theme: &Theme, cell: Cell, digit: Option<Digit>) -> Style {
        let shade = Some(cell.index() % 2).filter(|_| self.is_chequered);
        let own = match digit {
            Some(_) if self.sheet.givens.has(cell) => Style::new().fg(theme.text).bold(),
            Some(_) => Style::new().fg(theme.inks[0]),
            None if shade == Some(1) => Style::new().fg(theme.hue(Hue::Mint)),
            None => Style::new().fg(theme.dim),
        };
        let emphasis = match self.meaning(cell.index() as u16) {
            Some(meaning) => mark_style(theme, meaning),
            None if self.cursor == Some(cell) => theme.selected.not_bold(),
            None if self.conflicts.has(cell) => theme.danger,
            None if digit.is_some() && digit == self.highlighted => highlight(theme),
            None => Style::new(),
        };
        let style = own
            .bg(shade.map_or(theme.floor, |shade| [theme.bar, theme.background][shade]))
            .patch(emphasis);
        if self.sheet.givens.has(cell) { style.bold() } else { style }
    }

    pub fn draw(&self, canvas: &mut Canvas, place: Rect, cell: Cell) {
        let digit = self.sheet.digits.digit_at(cell);
        let style = self.style(canvas.theme, cell, digit);
        canvas.fill(place, style.not_underlined());
        match digit {
            Some(digit) => self.draw_digit(canvas, place, Candidate { cell, digit }, style),
            None => self.draw_notes(canvas, place, cell, style),
        }
    }

    fn draw_digit(&self, canvas: &mut Canvas, place: Rect, own: Candidate, style: Style) {
        let sign = own.digit.to_string();
        let room = Size::new(place.width - 2, 2 * place.height - 1);
        match Lettering::fitting(&sign, room).zip(style.fg).filter(|_| canvas.has_pixels) {
            Some((lettering, ink)) => {
                let mut pixels = Pixels::new(canvas, place);
                let corner = pixels.whole().centre(lettering.size(&sign));
                pixels.write(corner, &sign, lettering, &[ink]);
            }
            None => canvas.stamp(place, &canvas.tile(&sign, style)),
        }
        if self.conflicts.has(own.cell) {
            canvas.right(place, "!", style);
        }
    }

    fn draw_notes(&self, canvas: &mut Canvas, place: Rect, cell: Cell, style: Style) {
        let theme = canvas.theme;
        let emphasis = |digit: Digit| match self.meaning(hints::place_of(Candidate { cell, digit }))
        {
            Some(meaning) => Some(mark_style(theme, meaning)),
            None => (Some(digit) == self.highlighted).then(|| highlight(theme)),
        };
        let mut digits: Vec<Digit> = self.notes.digits_at(cell).collect();
        let room = place.area() as usize;
        if digits.is_empty() && (place.width < 5 || !canvas.has_pixels) {
            let dot = if canvas.has_pixels { "·" } else { "." };
            canvas.stamp(place, &canvas.tile(dot, style));
        }
        // Without colour, a lone note would pass for a digit.
        if theme.plain && digits.len() == 1 && room < SIDE {
            canvas.text(note_spot(place, 1), "?", style);
        }
        if digits.len() > room {
            digits.sort_by_key(|&digit| emphasis(digit).is_none());
            digits.truncate(room - 1);
            digits.sort_by_key(|digit| digit.index());
            canvas.right(place, "+", style);
        }
        for (rank, &digit) in digits.iter().enumerate() {
            let spot = note_spot(place, if room < SIDE { rank } else { digit.index() });
            canvas.text(spot, &digit.to_string(), style.patch(emphasis(digit).unwrap_or_default()));
        }
    }
}

fn highlight(theme: &Theme) -> Style {
    mark_style(theme, Meaning::Evidence)
}

/// Three rows of three where they fit, and else as many to a row as it holds.
fn note_spot(place: Rect, index: usize) -> Rect {
    let index = index as u16;
    if place.height < 3 {
        return Rect::new(place.x + index % place.width, place.y + index / place.width, 1, 1);
    }
    let x = place.x + place.width / 2 - 2 + 2 * (index % 3);
    Rect::new(x, place.y + (place.height - 3) / 2 + index / 3, 1, 1)
}
