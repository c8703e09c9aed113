//! The page at the end of a round: the podium, and at its side the tally and the next round.

use std::time::Duration;

use ratatui::layout::{Alignment, Constraint, Layout, Rect};

use super::{next_round::NextRound, notes, podium::Podium, seats, standings, tally, waiting};
use crate::{
    rooms::RoomView,
    screens::{screen::Context, stage::Stage},
    term::Hue,
    ui::{Canvas, below, format, inset, kit},
};

const RATING_ROWS: u16 = 6;
const CODE_ROWS: u16 = 5;

pub fn side_width(body: Rect) -> u16 {
    match body.width {
        120.. => 44,
        76.. => 28,
        _ => 0,
    }
}

/// `age` is how long it has been on show.
pub fn draw(canvas: &mut Canvas, body: Rect, view: &RoomView, age: Duration, cx: &Context) {
    let columns = [Constraint::Fill(1), Constraint::Length(side_width(body))];
    let [area, side] = Layout::horizontal(columns).areas(body);
    Podium::new(view, cx).draw(canvas, area, age);
    if !side.is_empty() {
        draw_side(canvas, side, view, cx);
    }
}

/// A narrow window has this as a page of its own.
pub fn draw_side(canvas: &mut Canvas, side: Rect, view: &RoomView, cx: &Context) {
    let side = inset(below(side, 1), 1, 0);
    let stage = Stage { area: Rect::ZERO, side, strip: Rect::ZERO };
    if view.state.party.is_some() && !view.state.is_quick_match {
        draw_party(canvas, stage, view, cx);
    } else {
        draw_results(canvas, stage, view, cx);
    }
}

fn draw_party(canvas: &mut Canvas, mut stage: Stage, view: &RoomView, cx: &Context) {
    let state = &*view.state;
    let next = NextRound::of(view, cx);
    let room = stage.side.height.saturating_sub(NextRound::LEAST_ROWS + 1);
    tally::draw(canvas, stage.take(tally::rows(state).min(room)), state, cx);
    let rows = if next.rows() <= stage.side.height { next.rows() } else { NextRound::LEAST_ROWS };
    next.draw(canvas, stage.take(rows), cx);
    if stage.side.height >= CODE_ROWS && canvas.has_pixels {
        waiting::draw_code(canvas, stage.side, state, 6);
    }
}

/// Of a quick match, where the rating counts and not the tally.
fn draw_results(canvas: &mut Canvas, mut stage: Stage, view: &RoomView, cx: &Context) {
    let Some(own) = seats::own(&view.state, cx) else { return };
    if !own.is_late && !view.level.is_coop() {
        let (words, style) = notes::headline(canvas, view, own, view.state.outcome(own));
        kit::ribbon(canvas, stage.take(1), &words, style);
    }
    let spare = NextRound::LEAST_ROWS + 1 + if own.rating.is_some() { RATING_ROWS } else { 0 };
    standings::draw(canvas, &mut stage, spare, view, cx);
    if let Some((before, after)) = own.rating.filter(|_| stage.side.height >= RATING_ROWS - 1) {
        let area = stage.take(if canvas.has_pixels { RATING_ROWS - 1 } else { 2 });
        let change = format::change(before, after);
        let inside = kit::heading(canvas, area, "Rating", Hue::Violet, &change);
        kit::big(canvas, inside, &after.to_string(), Hue::Violet, Alignment::Center);
    }
    NextRound::of(view, cx).draw(canvas, stage.side, cx);
}
