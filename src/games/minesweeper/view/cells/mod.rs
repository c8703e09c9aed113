//! Drawing one cell, in a way for each size.

mod flat;
mod glyphs;
mod large;
mod medium;
mod small;

pub use glyphs::FLAG;
use ratatui::layout::Position;

use super::{look::Look, scale::Scale, viewport::Viewport};
use crate::ui::{Canvas, Tile};

/// A look that is ready to be drawn in any number of cells.
#[derive(Clone, Copy)]
pub enum Brush {
    Flat(Tile),
    /// One tile for each of the two characters.
    Small([Tile; 2]),
    Medium(Look),
    Large(Look),
}

impl Brush {
    pub fn new(canvas: &Canvas, scale: Scale, look: Look) -> Self {
        match scale {
            _ if !canvas.has_pixels => Self::Flat(flat::tile(canvas, scale, look)),
            Scale::SMALL => Self::Small(small::tiles(canvas, look)),
            Scale::MEDIUM => Self::Medium(look),
            _ => Self::Large(look),
        }
    }

    /// Draws the visible cell in this column and row.
    pub fn draw(&self, canvas: &mut Canvas, viewport: &Viewport, at: Position) {
        let place = viewport.place(at);
        match self {
            Self::Flat(tile) => canvas.stamp(place, tile),
            Self::Small(tiles) => canvas.stamp_each(place.as_position(), tiles),
            Self::Medium(look) => medium::draw(canvas, place, *look),
            Self::Large(look) => large::draw(canvas, viewport.area, viewport.patch(at), *look),
        }
    }
}

#[cfg(test)]
mod tests {
    use unicode_width::UnicodeWidthStr;

    #[test]
    fn the_boards_glyphs_are_narrow_in_every_terminal() {
        for glyph in [super::FLAG, super::glyphs::MINE, super::glyphs::POINTER, super::small::LIP] {
            let as_emoji = format!("{glyph}\u{fe0f}");
            assert_eq!((glyph.width(), glyph.width_cjk(), as_emoji.width()), (1, 1, 1));
        }
    }
}
