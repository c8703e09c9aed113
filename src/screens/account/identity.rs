//! A player's avatar and name, at the head of their pages.

use ratatui::{
    layout::{Alignment, Rect},
    style::Style,
};

use crate::{
    games::catalogue,
    screens::{avatar::Avatar, screen::Context},
    term::Hue,
    ui::{Canvas, below, format, kit, row, top},
};

/// With a `zoom` above one, the name is in pixel letters.
pub fn draw(canvas: &mut Canvas, area: Rect, zoom: u16, cx: &Context) {
    let theme = canvas.theme;
    let name = cx.visitor.player.name.as_str();
    let mut words = Avatar::of(name).draw_at_left(canvas, area, zoom);
    if zoom > 1 && canvas.has_pixels {
        let letters = top(words, words.height.saturating_sub(3));
        kit::big(canvas, letters, name, Hue::Amber, Alignment::Left);
        words = below(words, letters.height);
    } else {
        canvas.text(words, name, Style::new().fg(theme.accent).bold());
    }
    canvas.text(row(words, 1), standing(cx), theme.dim);
    let streak = cx.visitor.profile.daily_streak(catalogue::today());
    if streak > 0 {
        let days = format!("▲ {} in a row", format::plural(streak, "day"));
        canvas.text(row(words, 2), &days, Style::new().fg(theme.hue(Hue::Orange)).bold());
    }
}

fn standing(cx: &Context) -> &'static str {
    match &cx.visitor {
        visitor if visitor.is_guest => "a guest",
        visitor if visitor.key.is_some() => "known by SSH key",
        _ => "known by code",
    }
}
