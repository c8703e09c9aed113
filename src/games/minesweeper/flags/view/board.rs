//! The cells and their frame.

use ratatui::{layout::Rect, style::Style};

use super::layout::FlagsLayout;
use crate::{
    games::minesweeper::{
        flags::rules::{FlagsCell, FlagsGame, GRID, is_in_blast},
        rules::Cell,
        view::{
            cells::Brush,
            look::{Look, Sign, Tint},
            palette::Palette,
            scale::Scale,
            viewport::Viewport,
        },
    },
    term::{Direction, Theme},
    ui::{Canvas, Input, kit},
};

/// What one viewer's picture has besides the cells as they are.
#[derive(Clone, Copy)]
pub struct Highlights {
    pub cursor: Option<Cell>,
    /// The middle of a blast's square.
    pub square: Option<Cell>,
    /// Those that nobody found.
    pub shows_mines: bool,
}

pub fn draw(
    canvas: &mut Canvas,
    layout: &FlagsLayout,
    viewport: &Viewport,
    game: &FlagsGame,
    highlights: Highlights,
) {
    let theme = canvas.theme;
    if viewport.area.is_empty() {
        return;
    }
    let mut well = viewport.area;
    if layout.scale == Scale::MEDIUM && well.x > layout.room.x {
        // These cells have a gap at their right, so the first column gets one at its left.
        well = Rect { x: well.x - 1, width: well.width + 1, ..well };
    }
    if canvas.has_pixels {
        canvas.fill(well, Style::new().bg(theme.floor));
    }
    if !theme.plain {
        let colour = if canvas.has_pixels { Palette::of(theme).frame.face } else { theme.frame };
        kit::frame(canvas, well, layout.room, colour);
    }
    draw_more(canvas, viewport, layout.room);
    for at in viewport.visible.positions() {
        let cell = GRID.nearest(at.x.into(), at.y.into());
        let look = look(game, theme, cell, highlights);
        Brush::new(canvas, layout.scale, look).draw(canvas, viewport, at);
    }
}

/// A clickable sign above or below a board that has more rows there.
fn draw_more(canvas: &mut Canvas, viewport: &Viewport, room: Rect) {
    let cells = viewport.area;
    let style = if canvas.theme.plain { canvas.theme.accent.into() } else { canvas.theme.selected };
    let edges =
        [(Direction::Up, "▴", cells.y.saturating_sub(1)), (Direction::Down, "▾", cells.bottom())];
    for (direction, arrow, y) in edges {
        let hidden = viewport.beyond(GRID, direction);
        if hidden > 0 {
            let edge = Rect { y, height: 1, ..cells }.intersection(room);
            canvas.centre(edge, &format!(" {arrow} {hidden} more {arrow} "), style);
            canvas.button(edge, Input::Nudge(0, direction));
        }
    }
}

fn look(game: &FlagsGame, theme: &Theme, cell: Cell, highlights: Highlights) -> Look {
    let Highlights { cursor, square, shows_mines } = highlights;
    let is_in_square = square.is_some_and(|middle| is_in_blast(middle, cell));
    let sign = match game.plot(cell) {
        FlagsCell::Hidden if shows_mines && game.hides_mine(cell) => Sign::Mine,
        FlagsCell::Hidden if square == Some(cell) && !theme.plain => Sign::Ping,
        FlagsCell::Hidden if is_in_square && !theme.plain => Sign::Start,
        FlagsCell::Hidden => Sign::Covered,
        FlagsCell::Number(0) => Sign::Empty,
        FlagsCell::Number(number) => Sign::Number(number),
        FlagsCell::Found(seat) => Sign::Found(seat),
    };
    let is_latest = game.digs().last().is_some_and(|dig| dig.cell == cell);
    let tint = match sign {
        // Without colours the square is reversed, and its middle underlined.
        _ if is_in_square && theme.plain && square == Some(cell) => Some(Tint::Latest),
        _ if is_in_square && theme.plain => Some(Tint::Cursor),
        _ if cursor == Some(cell) => Some(Tint::Cursor),
        _ if is_in_square => Some(Tint::Heat(1)),
        _ if is_latest => Some(Tint::Latest),
        Sign::Covered if shows_mines => Some(Tint::Spent),
        _ => None,
    };
    let (x, y) = GRID.xy(cell);
    Look { sign, tint, is_odd: (x + y) % 2 == 1 }
}
