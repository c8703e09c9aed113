//! Cards in rows, one of them selected.

use std::time::Duration;

use ratatui::layout::{Rect, Size};

use crate::{
    term::{Direction, Key},
    ui::{Canvas, Card, Input, centred, keys, row, settings::Settings},
};

/// From one card to the next, with the gutter in which the selection's ring goes.
const PITCH: Size = Size::new(Card::SIZE.width + 2, Card::SIZE.height + 1);
const SMALL_PITCH: Size = Size::new(Card::SMALL_SIZE.width + 1, Card::SMALL_SIZE.height);
const MOST_COLUMNS: u16 = 5;
/// A poster takes about 750 bytes. The cards past this many follow the first picture, so that on a
/// slow link a large lobby can be used as soon as a small one.
const FIRST_POSTERS: u16 = 10;
const LATER_POSTERS_AFTER: Duration = Duration::from_millis(30);
/// The list whose items are the cards that a click on "more" scrolls to.
const OUT_OF_SIGHT: &str = "out of sight";

#[derive(Default)]
pub struct Wall {
    pub selected: usize,
    /// Of the latest picture.
    columns: usize,
    first_row: usize,
}

impl Wall {
    /// What full-sized cards take of this room: as many rows as fit, but no fewer than two.
    pub fn size(count: usize, room: Size) -> Size {
        let columns = (room.width / PITCH.width).clamp(1, MOST_COLUMNS);
        let fitting_rows = (room.height.saturating_sub(1) / PITCH.height).max(2);
        let rows = (count as u16).div_ceil(columns).min(fitting_rows);
        Size::new(columns * PITCH.width, rows * PITCH.height + 1)
    }

    /// Moves the selection. True if the input chose it.
    pub fn input(&mut self, input: &Input, settings: &Settings, count: usize) -> bool {
        let columns = if self.columns == 0 { MOST_COLUMNS.into() } else { self.columns };
        let at = self.selected;
        let last = count - 1;
        self.selected = match (input, settings.direction(input)) {
            (&Input::Pick(card) | &Input::PickIn(OUT_OF_SIGHT, card), _) => card,
            (Input::Key(Key::Far(Direction::Up | Direction::Left)), _) => 0,
            (Input::Key(Key::Far(_)), _) => last,
            (_, Some(Direction::Left)) => (at + last) % count,
            (_, Some(Direction::Right)) => (at + 1) % count,
            (_, Some(Direction::Up)) => at.checked_sub(columns).unwrap_or(at),
            (_, Some(Direction::Down)) if at / columns < last / columns => at + columns,
            _ => at,
        }
        .min(last);
        matches!(input, Input::Pick(_)) || settings.asks(input, keys::SELECT)
    }

    /// With small cards where not even six large ones fit.
    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, cards: &[Card]) {
        let is_large = area.width >= 3 * PITCH.width && area.height > 2 * PITCH.height;
        let (pitch, gutter) = if is_large { (PITCH, 1) } else { (SMALL_PITCH, 0) };
        let columns = ((area.width + 1 - gutter) / pitch.width).clamp(1, MOST_COLUMNS);
        let is_first_picture = self.columns == 0;
        self.columns = columns.into();
        let all_rows = cards.len().div_ceil(self.columns);
        let rows_under = |margin| usize::from(area.height.saturating_sub(margin) / pitch.height);
        // The sign that there is more above needs a row of its own.
        let margin = if rows_under(gutter) < all_rows { 1 } else { gutter };
        let rows = rows_under(margin).clamp(1, all_rows);
        let selected_row = self.selected / self.columns;
        self.first_row = self
            .first_row
            .min(selected_row)
            .max((selected_row + 1).saturating_sub(rows))
            .min(all_rows - rows);

        // Small cards have no gutter for the sign that there is more below.
        let foot = u16::from(!is_large && rows < all_rows);
        let height = margin + rows as u16 * pitch.height + foot;
        let wall = centred(area, Size::new(columns * pitch.width, height));
        let shown =
            cards.iter().enumerate().skip(self.first_row * self.columns).take(rows * self.columns);
        for (place, (index, card)) in (0..).zip(shown) {
            let x = wall.x + gutter + place % columns * pitch.width;
            let y = wall.y + margin + place / columns * pitch.height;
            let size = if is_large { Card::SIZE } else { Card::SMALL_SIZE };
            let poster_waits = is_first_picture && canvas.has_pixels && place >= FIRST_POSTERS;
            let place = Rect::new(x, y, size.width, size.height).intersection(area);
            if is_large && poster_waits {
                canvas.stale_in(LATER_POSTERS_AFTER);
            } else if is_large {
                card.draw(canvas, place, index == self.selected);
            } else {
                card.draw_small(canvas, place, index == self.selected);
            }
            canvas.button(place, Input::Pick(index));
        }
        let mut draw_more = |y, text, card_row: usize| {
            let place = canvas.centre(row(wall, y), text, canvas.theme.accent);
            canvas.button(place, Input::PickIn(OUT_OF_SIGHT, card_row * self.columns));
        };
        if self.first_row > 0 {
            draw_more(0, " ▴ more ▴ ", self.first_row.saturating_sub(rows));
        }
        if self.first_row + rows < all_rows {
            let last_row = (self.first_row + 2 * rows).min(all_rows) - 1;
            draw_more(wall.height.saturating_sub(1), " ▾ more ▾ ", last_row);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use ratatui::layout::Position;

    use super::*;
    use crate::{
        screens::art,
        term::{Picture, Theme},
    };

    #[test]
    fn with_ten_cabinets_each_tap_on_more_turns_a_page_and_covers_no_name() {
        let card = |number| Card {
            art: art::RACE,
            name: format!("Cabinet-{number:02}"),
            status: String::new(),
            status_hue: None,
        };
        let cards: Vec<Card> = (0..16).map(card).collect();
        let settings = Settings::default();
        // What windows of 80x24 and 40x20 leave.
        for size in [Size::new(80, 21), Size::new(40, 15)] {
            let mut wall = Wall::default();
            let mut seen = BTreeSet::new();
            for sign in ['▾', '▴', '▾'] {
                let mut picture = Picture::new(size);
                let mut canvas = Canvas::new(&mut picture, Theme::ALL[0], &settings);
                wall.draw(&mut canvas, Rect::from((Position::ORIGIN, size)), &cards);
                let drawn = canvas.drawn;
                let text = picture.text();
                for at in picture.area().positions() {
                    if let Some(&Input::Pick(index)) = drawn.button_at(at) {
                        assert!(text.contains(&cards[index].name), "{text}");
                        seen.insert(index);
                    }
                }
                let y = text.lines().position(|line| line.contains(sign)).expect(&text);
                let tap = drawn.button_at(Position::new(size.width / 2, y as u16)).unwrap();
                assert!(!wall.input(tap, &settings, cards.len()));
            }
            assert_eq!(seen.len(), cards.len(), "at {size}");
        }
    }
}
