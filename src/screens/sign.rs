//! The poster and large name at the head of a page, and the arcade's own name.

use ratatui::layout::{Alignment, Rect};

use crate::{
    term::Hue,
    ui::{Artwork, Canvas, Card, Font, Pixels, below, indented, inset, kit, top},
};

/// The arcade's name in the colours of the rainbow, as large as the area holds. Gives its width, or
/// `None` if it cannot be drawn in pixels.
pub fn logo(canvas: &mut Canvas, area: Rect, title: &str) -> Option<u16> {
    const RAINBOW: [Hue; 6] =
        [Hue::Coral, Hue::Orange, Hue::Amber, Hue::Mint, Hue::Sky, Hue::Violet];
    const ROWS: u16 = 4;
    const SPACING: u16 = 2;
    let has_glyphs = title.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == ' ');
    let width = Font::Large.zoomed(1).size(title).width + (SPACING - 1) * title.len() as u16;
    let zoom = (area.width / width.max(1)).min(area.height / ROWS);
    if !canvas.has_pixels || !has_glyphs || zoom == 0 {
        return None;
    }
    let theme = canvas.theme;
    let lettering = Font::Large.zoomed(zoom);
    let mut pixels = Pixels::new(canvas, area);
    let mut x = 0;
    for (letter, hue) in title.chars().map(String::from).zip(RAINBOW.into_iter().cycle()) {
        let [_, light, _, _, dark] = theme.ramp(hue);
        let face = theme.hue(hue);
        let colours = [light, light, face, face, face, face, dark];
        pixels.write((x.into(), zoom.into()), &letter, lettering, &colours);
        x += lettering.size(&letter).width + SPACING * zoom;
    }
    Some(width * zoom)
}

/// Draws a poster at the left, as large as the area's height allows, and gives the area beside it.
pub fn poster(canvas: &mut Canvas, area: Rect, art: Artwork) -> Rect {
    let zoom = if canvas.has_pixels { (area.height / Card::POSTER_ROWS).max(1) } else { 1 };
    let width = (zoom * Card::SIZE.width).min(area.width);
    let place = top(Rect { width, ..area }, zoom * Card::POSTER_ROWS);
    art.draw_poster_centred(canvas, place, zoom);
    indented(area, width + 1 + zoom)
}

/// Takes a sign of so many rows off the top of the area, and a blank row, and gives the rest.
pub fn draw(canvas: &mut Canvas, area: Rect, rows: u16, art: Artwork, name: &str) -> Rect {
    let rows = if canvas.has_pixels { rows } else { rows.min(Card::POSTER_ROWS) };
    if rows == 0 {
        return area;
    }
    let beside = poster(canvas, top(area, rows), art);
    kit::big(canvas, inset(beside, 0, 1), name, art.hue, Alignment::Left);
    below(area, rows + 1)
}
