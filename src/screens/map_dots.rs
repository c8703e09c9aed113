//! The land of the shared world's map, in its clearers' colours.

use ratatui::{
    layout::{Position, Rect},
    style::Color,
};

use crate::{
    store::{MapDot, WorldMap},
    term::{Bevel, Theme},
    ui::{Canvas, Pixels},
};

/// With the dot in this column and row at the area's top left.
pub fn draw(canvas: &mut Canvas, area: Rect, map: &WorldMap, (left, top): (i32, i32)) {
    let theme = canvas.theme;
    for place in area.positions() {
        let x = i32::from(place.x - area.x);
        let y = 2 * i32::from(place.y - area.y);
        let dots = [y, y + 1].map(|y| map.dot(left + x, top + y).unwrap_or_default());
        if canvas.has_pixels {
            for (y, dot) in (y..).zip(dots).filter(|(_, dot)| dot.fill > 0) {
                Pixels::new(canvas, area).set(x, y, colour_of(theme, dot));
            }
        } else {
            draw_as_sign(canvas, place, dots);
        }
    }
}

/// Land that is less than half cleared is darker.
pub fn colour_of(theme: &Theme, dot: MapDot) -> Color {
    let own = dot.colour.and_then(|colour| theme.player(colour.into()).bg);
    match own {
        Some(own) if 2 * dot.fill < MapDot::FULL => Bevel::of(own).shade,
        Some(own) => own,
        None => theme.border,
    }
}

/// Two dots, one above the other, in a character.
fn draw_as_sign(canvas: &mut Canvas, place: Position, [upper, lower]: [MapDot; 2]) {
    let theme = canvas.theme;
    let sign = match upper.fill + lower.fill {
        0 => return,
        fill if fill < MapDot::FULL / 2 => ".",
        fill if fill < 3 * MapDot::FULL / 2 => ":",
        _ => "#",
    };
    let colour = upper.colour.or(lower.colour).filter(|_| !theme.plain);
    let style = colour.map_or(theme.text.into(), |colour| theme.player(colour.into()));
    canvas.text(Rect::new(place.x, place.y, 1, 1), sign, style);
}
