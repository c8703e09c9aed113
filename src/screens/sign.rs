//! The poster and large name at the head of a page.

use ratatui::layout::{Alignment, Rect};

use crate::ui::{Artwork, Canvas, Card, below, indented, inset, kit, top};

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
