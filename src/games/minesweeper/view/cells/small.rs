//! Cells of two characters. A tile's shadow is a half block at its right and an underline.

use ratatui::style::Style;

use super::{
    super::look::{Look, Sign, Tint},
    glyphs::text_and_pointer,
};
use crate::{
    games::minesweeper::view::palette::Palette,
    ui::{Canvas, Tile},
};

/// Of the blocks, this is one that no terminal draws wide, so it is sent without being placed.
pub const LIP: &str = "▐";

pub fn tiles(canvas: &Canvas, look: Look) -> [Tile; 2] {
    let theme = canvas.theme;
    let coat = look.coat(theme, theme.floor);
    let face = Style::new().bg(coat.bevel.face);
    // With one shadow for all tiles in play, the cursor moves for a single change of colour.
    let is_in_play = look.sign != Sign::Mine && !matches!(look.tint, Some(Tint::Spent | Tint::Won));
    let shade = if is_in_play { Palette::of(theme).groove } else { coat.bevel.shade };
    let shadow = face.fg(shade).underlined();
    let mut ink = face.fg(coat.ink).bold();
    if look.tint == Some(Tint::Proof) {
        ink = ink.underlined();
    }
    let text = text_and_pointer(look);
    let (first, second) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
    let is_bare = look.sign == Sign::Covered && look.is_raised();
    let right = match second {
        "" if look.is_raised() => canvas.tile(LIP, shadow),
        _ => canvas.tile(second, ink),
    };
    [canvas.tile(first, if is_bare { shadow } else { ink }), right]
}
