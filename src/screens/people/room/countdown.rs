//! The seconds before a race or a match, as large as the window.

use std::time::Instant;

use ratatui::{
    layout::{Rect, Size},
    style::Style,
};

use super::{notes, seats};
use crate::{
    rooms::RoomView,
    screens::{avatar::Avatar, chrome::Chrome, screen::Context},
    term::Hue,
    ui::{Canvas, Font, Patch, Pixels, below, centred, kit, top},
};

/// For one, two and three seconds: a starting light's colour, and the digit where there are no pixels.
const LIGHTS: [(Hue, [&str; 5]); 3] = [
    (Hue::Mint, [".#.", "##.", ".#.", ".#.", "###"]),
    (Hue::Amber, ["###", "..#", "###", "#..", "###"]),
    (Hue::Coral, ["###", "..#", ".##", "..#", "###"]),
];

pub fn draw(
    canvas: &mut Canvas,
    body: Rect,
    view: &RoomView,
    until: Instant,
    cx: &Context,
) -> Chrome {
    let seconds = notes::seconds_until(canvas, until, cx.now).max(1) as usize;
    let (hue, plain_digit) = LIGHTS[seconds.min(LIGHTS.len()) - 1];
    let words = format!("Get ready: {seconds}");
    kit::ribbon(canvas, body, &words, canvas.theme.selected);
    let area = below(body, 1);
    if canvas.has_pixels {
        let line_rows = area.height / 18;
        let field = top(area, area.height - 2 * line_rows);
        draw_starting_line(canvas, below(area, field.height));
        let digit = draw_digit(canvas, field, &seconds.to_string(), hue);
        draw_racers(canvas, field, digit, view, cx);
    } else {
        draw_plain_digit(canvas, area, plain_digit);
    }
    let note = match seats::own(&view.state, cx).and_then(|own| own.pairing.as_ref()) {
        Some(pairing) => format!("You play {}, and move {}.", pairing.rival, pairing.seat.name()),
        None => view.level.blurb.into(),
    };
    Chrome::default().noting(note)
}

/// Gives its width.
fn draw_digit(canvas: &mut Canvas, area: Rect, digit: &str, hue: Hue) -> u16 {
    let font = Font::Large;
    let zoom = (2 * area.height.saturating_sub(1) / font.height()).min(area.width / 6).max(1);
    let lettering = font.zoomed(zoom);
    let theme = canvas.theme;
    let mut pixels = Pixels::new(canvas, area);
    let (x, y) = pixels.whole().centre(lettering.size(digit));
    pixels.write((x + 1, y + 1), digit, lettering, &[theme.border]);
    pixels.write((x, y), digit, lettering, &theme.ramp(hue));
    // The widest digit's, so that the racers stand still.
    lettering.size("3").width
}

fn draw_plain_digit(canvas: &mut Canvas, area: Rect, digit: [&str; 5]) {
    let rows = (area.height.saturating_sub(2) / 5).min(area.width / 6);
    let columns = 2 * rows;
    let place = centred(area, Size::new(3 * columns, 5 * rows));
    let block = "█".repeat(columns.into());
    for (y, line) in (0..).zip(place.rows()) {
        for (x, _) in digit[usize::from(y / rows)].match_indices('#') {
            let part = Rect { x: line.x + x as u16 * columns, width: columns, ..line };
            canvas.text(part, &block, Style::new().fg(canvas.theme.accent));
        }
    }
}

/// Two rows of chequers.
fn draw_starting_line(canvas: &mut Canvas, area: Rect) {
    let theme = canvas.theme;
    let side = i32::from(area.height);
    if side == 0 {
        return;
    }
    let mut pixels = Pixels::new(canvas, area);
    for column in 0..=pixels.whole().width / side {
        pixels.fill(Patch::new(column * side, column % 2 * side, side, side), theme.text);
    }
}

/// On both sides of the digit, as many as have room.
fn draw_racers(canvas: &mut Canvas, area: Rect, digit_width: u16, view: &RoomView, cx: &Context) {
    let racers: Vec<_> = view.state.players().collect();
    let width = area.width.saturating_sub(digit_width) / 2;
    let longest = racers.iter().map(|seat| seat.name.len()).max().unwrap_or(0) as u16;
    let on_a_side = (racers.len() as u16).div_ceil(2);
    let rows_at = |zoom| Avatar::size(zoom).height + 2;
    let fits = |&zoom: &u16| {
        Avatar::size(zoom).width.max(longest) + 2 <= width
            && on_a_side * rows_at(zoom) <= area.height
    };
    let Some(zoom) = (1..=(area.height / 9).max(1)).rfind(fits) else { return };
    let rows = rows_at(zoom);
    let lines = centred(area, Size::new(area.width, on_a_side * rows));
    for (index, seat) in (0..).zip(racers) {
        let x = if index % 2 == 0 { area.x } else { area.right() - width };
        let place = Rect::new(x, lines.y + index / 2 * rows, width, rows);
        seats::avatar(seat).draw(canvas, top(place, rows - 2), zoom);
        let style = seats::name_style(canvas.theme, seat, cx);
        canvas.centre(below(place, rows - 1), &seat.name, style);
    }
}
