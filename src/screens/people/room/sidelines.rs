//! What a latecomer sees of a round that began without them.

use ratatui::layout::{Alignment, Constraint, Layout, Rect, Size};

use super::{standings, tally};
use crate::{
    rooms::RoomView,
    screens::{screen::Context, stage::Stage},
    term::Hue,
    ui::{Canvas, below, centred, inset, kit, top},
};

pub fn draw(canvas: &mut Canvas, body: Rect, view: &RoomView, cx: &Context) {
    let mut page = centred(inset(body, 1, 0), Size::new(110, 34));
    if canvas.has_pixels && page.height >= 18 {
        kit::big(canvas, inset(top(page, 6), 0, 1), "Up next", Hue::Mint, Alignment::Center);
        page = below(page, 6);
    }
    kit::ribbon(canvas, page, "You play the next round", canvas.theme.selected);
    let page = below(page, 2);
    let has_tally = view.state.rounds_played() > 0 && page.width >= 70;
    let shares = [Constraint::Fill(1), Constraint::Fill(has_tally.into())];
    let [left, right] = Layout::horizontal(shares).spacing(3 * u16::from(has_tally)).areas(page);
    let mut stage = Stage { area: Rect::ZERO, side: left, strip: Rect::ZERO };
    standings::draw(canvas, &mut stage, 0, view, cx);
    if has_tally {
        tally::draw(canvas, right, &view.state, cx);
    }
}
