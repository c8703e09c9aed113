//! The page at the end of a race: the podium, and at its side every result and the rematch.

use std::time::Duration;

use ratatui::{
    layout::{Alignment, Constraint, Layout, Rect},
    style::Style,
};

use super::{
    notes::{self, Rematch},
    podium::Podium,
    seats, standings,
};
use crate::{
    rooms::{MemberView, RoomView},
    screens::{chrome::Chrome, screen::Context, stage::Stage},
    term::Hue,
    ui::{Canvas, Input, below, inset, keys, kit, row},
};

const RATING_ROWS: u16 = 6;
const REMATCH_ROWS: u16 = 4;

/// `age` is how long it has been on show.
pub fn draw(
    canvas: &mut Canvas,
    body: Rect,
    view: &RoomView,
    age: Duration,
    cx: &Context,
) -> Chrome {
    let side_width = match body.width {
        120.. => 38,
        76.. => 28,
        _ => 0,
    };
    let [area, side] =
        Layout::horizontal([Constraint::Fill(1), Constraint::Length(side_width)]).areas(body);
    Podium::new(&view.state, cx).draw(canvas, area, age);
    if !side.is_empty() {
        let side = inset(below(side, 1), 1, 0);
        draw_side(canvas, Stage { area, side, strip: Rect::ZERO }, view, cx);
    }
    Chrome { note: notes::race(canvas, view, cx), ..Chrome::default() }
}

fn draw_side(canvas: &mut Canvas, mut stage: Stage, view: &RoomView, cx: &Context) {
    let Some(own) = seats::own(&view.state, cx) else { return };
    let (words, style) = notes::headline(canvas, view.state.outcome_of_race(own));
    kit::ribbon(canvas, stage.take(1), words, style);
    let spare = REMATCH_ROWS + if own.rating.is_some() { RATING_ROWS } else { 0 };
    standings::draw(canvas, &mut stage, spare, view, cx);
    if let Some((before, after)) = own.rating.filter(|_| stage.side.height >= RATING_ROWS - 1) {
        let area = stage.take(if canvas.has_pixels { RATING_ROWS - 1 } else { 2 });
        let change = format!("{:+}", i64::from(after) - i64::from(before));
        let inside = kit::heading(canvas, area, "Rating", Hue::Violet, &change);
        kit::big(canvas, inside, &after.to_string(), Hue::Violet, Alignment::Center);
    }
    draw_rematch(canvas, stage.side, view, own, cx);
}

fn draw_rematch(canvas: &mut Canvas, area: Rect, view: &RoomView, own: &MemberView, cx: &Context) {
    if area.height < 2 {
        return;
    }
    let theme = canvas.theme;
    let rematch = Rematch::of(view, cx);
    let inside = kit::heading(canvas, area, "Rematch", Hue::Mint, "");
    if !rematch.is_offered {
        let why = rematch.note.as_deref().unwrap_or("The others have left.");
        kit::wrapped(canvas, inside, why, theme.dim, Alignment::Left);
        return;
    }
    let is_asked = |seat: &&MemberView| view.state.is_rated() && seat.is_present;
    let others = view.state.seats.iter().filter(is_asked).filter(|seat| !seats::is_own(seat, cx));
    for (line, seat) in below(inside, 1).rows().zip(others) {
        draw_answer(canvas, line, seat, seats::name_style(theme, seat, cx));
    }
    if own.wants_rematch {
        draw_answer(canvas, row(inside, 0), own, seats::name_style(theme, own, cx));
    } else {
        let label = format!("{}  Race again", cx.settings().key_name(keys::NEW));
        kit::ribbon(canvas, inside, &label, theme.selected);
        canvas.button(row(inside, 0), Input::Act(keys::NEW));
    }
}

fn draw_answer(canvas: &mut Canvas, line: Rect, seat: &MemberView, name_style: Style) {
    let theme = canvas.theme;
    let (mark, answer, colour) = if seat.wants_rematch {
        ("✓ ", "ready", theme.good)
    } else {
        ("○ ", "not yet", theme.dim)
    };
    let rest = canvas.right(line, answer, colour);
    let rest = canvas.text(rest, mark, colour);
    canvas.text(rest, &seat.name, name_style);
}
