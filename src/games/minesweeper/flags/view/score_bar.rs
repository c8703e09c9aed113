//! The two scores, as bars that race from the ends to the goal in the middle.

use ratatui::{
    layout::{Alignment, Rect},
    style::{Color, Style},
};

use crate::{
    cabinet::Seat,
    games::minesweeper::{
        flags::rules::{FlagsGame, TO_WIN},
        view::palette::side_style,
    },
    ui::{Canvas, Patch, Pixels, indented, row},
};

/// A seat's letter in three columns.
pub fn badge(seat: Seat) -> &'static str {
    match seat {
        Seat::First => " A ",
        Seat::Second => " B ",
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, game: &FlagsGame) {
    let theme = canvas.theme;
    let line = row(area, area.height / 2);
    let [first, second] = Seat::BOTH;
    let figure = Style::new().fg(theme.text).bold();
    let rest = canvas.text(line, badge(first), side_style(theme, first));
    let rest = canvas.text(rest, &format!("{:>2} ", game.score(first)), figure);
    let rest = canvas.right(rest, badge(second), side_style(theme, second));
    let rest = canvas.right(rest, &format!(" {:<2}", game.score(second)), figure);
    let goal = canvas.centre(rest, &format!(" {TO_WIN} "), Style::new().fg(theme.accent).bold());

    let left = Rect { width: goal.x.saturating_sub(rest.x), ..rest };
    let right = indented(rest, left.width + goal.width);
    for (seat, track, from) in [(first, left, Alignment::Left), (second, right, Alignment::Right)] {
        let filled = track.width * game.score(seat).min(TO_WIN) / TO_WIN;
        let colour = side_style(theme, seat).bg.unwrap_or(theme.text);
        if area.height >= 3 {
            let track = Rect { y: area.y, height: area.height, ..track };
            draw_thick(canvas, track, filled, from, colour);
        } else {
            draw_thin(canvas, track, filled, from, colour);
        }
    }
}

fn draw_thin(canvas: &mut Canvas, track: Rect, filled: u16, from: Alignment, colour: Color) {
    canvas.text(track, &"─".repeat(track.width.into()), canvas.theme.border);
    let bar = if canvas.has_pixels { "█" } else { "━" }.repeat(filled.into());
    match from {
        Alignment::Right => canvas.right(track, &bar, colour),
        _ => canvas.text(track, &bar, colour),
    };
}

fn draw_thick(canvas: &mut Canvas, track: Rect, filled: u16, from: Alignment, colour: Color) {
    let groove = canvas.theme.border;
    let x = if from == Alignment::Right { track.width - filled } else { 0 };
    let mut pixels = Pixels::new(canvas, track);
    pixels.fill(Patch::new(0, 2, track.width.into(), 2), groove);
    pixels.fill(Patch::new(x.into(), 1, filled.into(), 4), colour);
}
