//! Leaderboards, drawn in whatever room there is.

use ratatui::{
    layout::{Constraint, Layout, Rect},
    style::Style,
};

use super::context::Context;
use crate::{
    cabinet::{Column, Leaderboard, Level},
    leaderboards::{Ladder, Page, Row},
    ui::{Canvas, inset, row},
};

pub const TOP: usize = 10;

pub fn records_of(level: &Level) -> Option<(Ladder, usize)> {
    Some((Ladder::records(level.leaderboards.first()?), TOP))
}

/// A menu's place and a leaderboard's beside it. A narrow window has no room for the second.
pub fn split(area: Rect) -> (Rect, Rect) {
    if area.width < 70 {
        return (area, Rect::ZERO);
    }
    let [left, right] =
        Layout::horizontal([Constraint::Fill(1); 2]).spacing(1).areas(inset(area, 1, 0));
    (left, right)
}

/// A panel with a level's all-time top, and the viewer's own row.
pub fn draw_records(canvas: &mut Canvas, area: Rect, level: &Level, cx: &Context) {
    let inside = inset(
        canvas.panel(area, level.leaderboards.first().map_or(&level.title, |board| &board.title)),
        1,
        0,
    );
    let Some(board) = level.leaderboards.first() else {
        return canvas.paragraph(inside, "This level has no leaderboard.");
    };
    if let Some(page) = cx.page(&Ladder::records(board)) {
        let table = ScoreTable::new(board, page, inside.width);
        table.draw_heading(canvas, inside);
        draw_top(
            canvas,
            Rect { y: inside.y + 1, height: inside.height.saturating_sub(1), ..inside },
            page,
            |canvas, area, row, style| {
                table.draw_row(canvas, area, row, style);
            },
        );
    }
}

/// Names and results only, for the side of a game.
pub fn draw_brief(canvas: &mut Canvas, area: Rect, board: &Leaderboard, page: &Page) {
    draw_top(canvas, area, page, |canvas, area, row, style| {
        let result = row.game.result().map(|result| board.measure.show(result));
        let rest = canvas.right(area, &format!(" {}", result.unwrap_or_default()), style);
        canvas.text(rest, row.name.as_str(), style);
    });
}

fn draw_top(
    canvas: &mut Canvas,
    area: Rect,
    page: &Page,
    draw: impl Fn(&mut Canvas, Rect, &Row, Style),
) {
    if page.rows.is_empty() {
        canvas.text(area, "Nobody yet.", canvas.theme.dim);
    }
    let room = usize::from(area.height).min(TOP + 1);
    let own_below = page.own.as_ref().filter(|own| own.rank as usize > room.min(TOP));
    let top = page.rows.iter().take(room.saturating_sub(own_below.iter().len()).min(TOP));
    for (y, entry) in (0..).zip(top.chain(own_below)) {
        let style = style_of(canvas, page, entry);
        draw(canvas, row(area, y), entry, style);
    }
}

pub fn style_of(canvas: &Canvas, page: &Page, row: &Row) -> Style {
    match page.own.as_ref().is_some_and(|own| own.player == row.player) {
        true => Style::new().fg(canvas.theme.accent).bold(),
        false => canvas.theme.text.into(),
    }
}

pub struct ScoreTable {
    /// From the right, each with its width.
    columns: Vec<(&'static Column, u16)>,
    rank_width: usize,
}

impl ScoreTable {
    /// Leaves out columns from the left until the names have room.
    pub fn new(board: &Leaderboard, page: &Page, width: u16) -> Self {
        const ROOM_FOR_NAMES: u16 = 14;
        let rows = || page.rows.iter().chain(&page.own);
        let mut room = width.saturating_sub(ROOM_FOR_NAMES);
        let sized = board.columns.iter().rev().map(|column| {
            let values = rows().map(|row| (column.show)(&row.game.level, &row.game.summary).len());
            (column, 2 + values.fold(column.title.len(), usize::max) as u16)
        });
        let columns = sized.take_while(|(_, width)| {
            room.checked_sub(*width).inspect(|&left| room = left).is_some()
        });
        let rank_width = rows().map(|row| row.rank.to_string().len()).fold(2, usize::max);
        Self { columns: columns.collect(), rank_width }
    }

    pub fn draw_heading(&self, canvas: &mut Canvas, area: Rect) {
        let name = format!("{:w$}  name", "", w = self.rank_width);
        let style = canvas.theme.dim.into();
        self.draw_cells(canvas, area, &name, style, |column| column.title.into());
    }

    pub fn draw_row(&self, canvas: &mut Canvas, area: Rect, row: &Row, style: Style) {
        let name = format!("{:>w$}  {}", row.rank, row.name, w = self.rank_width);
        self.draw_cells(canvas, area, &name, style, |column| {
            (column.show)(&row.game.level, &row.game.summary)
        });
    }

    fn draw_cells(
        &self,
        canvas: &mut Canvas,
        mut area: Rect,
        name: &str,
        style: Style,
        cell: impl Fn(&Column) -> String,
    ) {
        for &(column, width) in &self.columns {
            area = canvas.right(area, &format!("{:>w$}", cell(column), w = width.into()), style);
        }
        canvas.text(area, name, style);
    }
}
