//! The tray in characters, for a terminal without pixels. Programs read it in the `ascii` theme, so
//! its layout stays as it is.

use ratatui::{
    layout::{Rect, Size},
    style::Style,
};

use super::motion::ShownTile;
use crate::{
    games::twenty48::rules::SIDE,
    ui::{Canvas, centred},
};

/// From the smallest to the largest.
const TILE_SIZES: [Size; 4] =
    [Size::new(6, 1), Size::new(8, 3), Size::new(12, 5), Size::new(20, 9)];
const GAP: Size = Size::new(2, 1);

fn tray_size(tile: Size) -> Size {
    let span = |tile, gap| SIDE as u16 * (tile + gap) + gap;
    Size::new(span(tile.width, GAP.width), span(tile.height, GAP.height))
}

/// Gives the place of the tray.
pub fn draw(canvas: &mut Canvas, area: Rect, tiles: &[ShownTile]) -> Rect {
    let theme = canvas.theme;
    let fits =
        |&tile: &Size| tray_size(tile).width <= area.width && tray_size(tile).height <= area.height;
    let size = TILE_SIZES.into_iter().rfind(fits).unwrap_or(TILE_SIZES[0]);
    let tray = centred(area, tray_size(size));
    let place = |column: f64, row: f64| {
        let x = tray.x + GAP.width + (column * f64::from(size.width + GAP.width)).round() as u16;
        let y = tray.y + GAP.height + (row * f64::from(size.height + GAP.height)).round() as u16;
        Rect::new(x, y, size.width, size.height)
    };
    canvas.fill(tray, Style::new().bg(theme.tiles[0]));
    let hollow = canvas.tile(".", Style::new().fg(theme.dim).bg(theme.floor));
    for square in 0..SIDE * SIDE {
        canvas.stamp(place((square % SIDE) as f64, (square / SIDE) as f64), &hollow);
    }
    for tile in tiles {
        let style = if theme.plain {
            theme.selected
        } else {
            Style::new().fg(theme.on_fill).bg(tile.colour(theme))
        };
        canvas.stamp(place(tile.column, tile.row), &canvas.tile(&tile.value.to_string(), style));
    }
    tray
}
