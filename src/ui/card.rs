//! A card on a wall: a picture, a name, and a line about how things stand.

use ratatui::{
    layout::{Rect, Size},
    style::Style,
};

use super::{
    area::{below, centred, indented, row, top},
    canvas::Canvas,
    kit,
    pixels::Pixels,
    sprite::Sprite,
};
use crate::term::Hue;

/// How a cabinet, or anything else that has a card, is shown.
#[derive(Clone, Copy, Debug)]
pub struct Artwork {
    /// 14x12 pixels.
    pub poster: Sprite,
    /// 7x5 pixels, for a phone and for lists.
    pub icon: Sprite,
    /// The poster in ASCII: six lines of up to 14 characters.
    pub plain: &'static str,
    /// Of its name.
    pub hue: Hue,
}

/// Makes an [`Artwork`] of the files `poster.txt`, `icon.txt` and `plain.txt` in a folder beside the caller.
macro_rules! artwork {
    ($folder:literal, $hue:expr) => {
        const {
            $crate::ui::Artwork {
                poster: $crate::ui::Sprite::new(include_str!(concat!($folder, "/poster.txt"))),
                icon: $crate::ui::Sprite::new(include_str!(concat!($folder, "/icon.txt"))),
                plain: include_str!(concat!($folder, "/plain.txt")),
                hue: $hue,
            }
        }
    };
}
pub(crate) use artwork;

pub struct Card {
    pub art: Artwork,
    pub name: String,
    pub status: String,
    /// For a status that calls for attention.
    pub status_hue: Option<Hue>,
}

impl Card {
    pub const SIZE: Size = Size::new(14, 8);
    /// With its icon at the left.
    pub const SMALL_SIZE: Size = Size::new(19, 3);
    /// Of a poster that is not enlarged.
    pub const POSTER_ROWS: u16 = 6;

    /// The status and its hue for a card where so many are `doing` something.
    pub fn busy_status(count: usize, doing: &str, idle: &str) -> (String, Option<Hue>) {
        match count {
            0 => (idle.into(), None),
            _ => (format!("● {count} {doing}"), Some(Hue::Mint)),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, is_selected: bool) {
        self.art.draw_poster(canvas, top(area, Self::POSTER_ROWS));
        let caption = below(area, Self::POSTER_ROWS);
        fill_caption(canvas, caption, is_selected);
        self.draw_words(canvas, indented(caption, 1), is_selected);
        if is_selected {
            kit::ring(canvas, area);
        }
    }

    pub fn draw_small(&self, canvas: &mut Canvas, area: Rect, is_selected: bool) {
        let icon_width = if canvas.has_pixels { self.art.icon.size.width } else { 0 };
        if canvas.has_pixels {
            Pixels::new(canvas, area).sprite((0, 0), self.art.icon, 1);
        }
        let caption = top(indented(area, icon_width), 2);
        fill_caption(canvas, caption, is_selected);
        let words = canvas.text(caption, if is_selected { "▸" } else { " " }, Style::new());
        self.draw_words(canvas, Rect { height: caption.height, ..words }, is_selected);
    }

    fn draw_words(&self, canvas: &mut Canvas, area: Rect, is_selected: bool) {
        let theme = canvas.theme;
        let first_word = self.name.split(' ').next().unwrap_or_default();
        let name = if self.name.len() > area.width.into() { first_word } else { &self.name };
        canvas.text(area, name, Style::new().bold());
        let colour = self.status_hue.map_or(theme.dim, |hue| theme.hue(hue));
        let style = if is_selected { Style::new().not_bold() } else { colour.into() };
        canvas.text(row(area, 1), &self.status, style);
    }
}

fn fill_caption(canvas: &mut Canvas, area: Rect, is_selected: bool) {
    let theme = canvas.theme;
    canvas.fill(area, if is_selected { theme.selected } else { Style::new().bg(theme.panel) });
}

impl Artwork {
    /// In the middle of the area, as large as fits up to `most_zoom`.
    pub fn draw_poster_centred(&self, canvas: &mut Canvas, area: Rect, most_zoom: u16) {
        if kit::picture(canvas, area, self.poster, most_zoom).is_none() {
            self.draw_poster(canvas, centred(area, Size::new(Card::SIZE.width, Card::POSTER_ROWS)));
        }
    }

    pub fn draw_poster(&self, canvas: &mut Canvas, area: Rect) {
        if canvas.has_pixels {
            return Pixels::new(canvas, area).sprite((0, 0), self.poster, 1);
        }
        let theme = canvas.theme;
        canvas.fill(area, Style::new().bg(theme.panel));
        for (line, text) in area.rows().zip(self.plain.lines()) {
            canvas.text(line, text, theme.hue(self.hue));
        }
    }
}
