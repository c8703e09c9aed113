//! A solved picture, in colour.

use ratatui::layout::{Rect, Size};

use crate::{
    games::nonogram::{
        board::{Board, Ink, Square},
        gallery::GalleryPicture,
    },
    ui::{Canvas, Patch, Pixels, centred},
};

/// As large as fits. One that is not from the gallery gets bands of colour. Gives the place that it took.
pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    board: &Board,
    picture: Option<&GalleryPicture>,
) -> Rect {
    let width = board.width() as u16;
    let height = board.height() as u16;
    let zoom = (area.width / width).min(2 * area.height / height).max(1);
    let place = centred(area, Size::new(zoom * width, (zoom * height).div_ceil(2)));
    if !canvas.has_pixels {
        draw_in_signs(canvas, place, board, zoom);
        return place;
    }
    let theme = canvas.theme;
    let bands = &theme.fills[2..];
    let mut pixels = Pixels::new(canvas, place);
    for square @ Square { row, column } in board.squares() {
        let band =
            (usize::from(row) + usize::from(column)) * bands.len() / usize::from(width + height);
        let colour = match picture.and_then(|picture| picture.paint(square)) {
            Some(paint) => theme.paint(paint),
            None if board.ink(square) == Ink::Filled => bands[band],
            None => theme.floor,
        };
        let zoom = i32::from(zoom);
        pixels
            .fill(Patch::new(i32::from(column) * zoom, i32::from(row) * zoom, zoom, zoom), colour);
    }
    place
}

/// A character stands for two pixels here too.
fn draw_in_signs(canvas: &mut Canvas, place: Rect, board: &Board, zoom: u16) {
    let is_filled = |x: u16, y: u16| {
        let square = Square { row: (y / zoom) as u8, column: (x / zoom) as u8 };
        board.has(square) && board.ink(square) == Ink::Filled
    };
    for (y, line) in (0..).step_by(2).zip(place.rows()) {
        let sign = |x: u16| match (is_filled(x, y), is_filled(x, y + 1)) {
            (true, true) => '#',
            (true, false) => '"',
            (false, true) => 'o',
            (false, false) => ' ',
        };
        canvas.text(line, &(0..line.width).map(sign).collect::<String>(), canvas.theme.accent);
    }
}
