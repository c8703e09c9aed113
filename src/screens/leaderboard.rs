//! Leaderboards, drawn in whatever room there is.

use ratatui::{
    layout::{Constraint, Layout, Rect},
    style::Style,
    text::Line,
    widgets::{self, Table},
};

use super::screen::Context;
use crate::{
    cabinet::{Column, Leaderboard, Level},
    leaderboards::{Ladder, Page, Row},
    term::Theme,
    ui::{Canvas, inset, row},
};

/// How many rows a leaderboard has beside a menu or a game.
pub const TOP: usize = 10;
const NOBODY: &str = "Nobody yet.";

/// What a screen that shows a level's records has to ask for.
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
    let Some(page) = cx.page(&Ladder::records(board)) else { return };
    let theme = canvas.theme;
    let scores = ScoreTable::new(board, page, inside.width);
    let rows = top_rows(page, inside.height.saturating_sub(1));
    let rows = rows.map(|row| scores.row(row).style(style_of(theme, page, row)));
    canvas.widget(inside, scores.table().header(scores.heading().style(theme.dim)).rows(rows));
    if page.rows.is_empty() {
        canvas.text(row(inside, 1), NOBODY, theme.dim);
    }
}

/// Names and results only. This is drawn beside a game in play, so it uses no widget.
pub fn draw_brief(canvas: &mut Canvas, area: Rect, board: &Leaderboard, page: &Page) {
    if page.rows.is_empty() {
        canvas.text(area, NOBODY, canvas.theme.dim);
    }
    for (place, row) in area.rows().zip(top_rows(page, area.height)) {
        let style = style_of(canvas.theme, page, row);
        let result = row.game.result().map(|result| board.measure.show(result));
        let rest = canvas.right(place, &format!(" {}", result.unwrap_or_default()), style);
        canvas.text(rest, row.name.as_str(), style);
    }
}

/// As many of the top as fit, and then the viewer's own row if it is not among them.
fn top_rows(page: &Page, height: u16) -> impl Iterator<Item = &Row> {
    let height = usize::from(height);
    let own_below = page.own.as_ref().filter(|own| own.rank as usize > height.min(TOP));
    let count = height.saturating_sub(own_below.is_some().into()).min(TOP);
    page.rows.iter().take(count).chain(own_below)
}

/// The viewer's own row stands out.
pub fn style_of(theme: &Theme, page: &Page, row: &Row) -> Style {
    if page.own.as_ref().is_some_and(|own| own.player == row.player) {
        Style::new().fg(theme.accent).bold()
    } else {
        theme.text.into()
    }
}

/// The columns in which a page of a leaderboard is shown.
pub struct ScoreTable {
    rank_width: u16,
    /// Those after the name, each with its width.
    columns: Vec<(&'static Column, u16)>,
}

impl ScoreTable {
    const SPACING: u16 = 2;

    /// Leaves out columns from the left until the names have room.
    pub fn new(board: &Leaderboard, page: &Page, width: u16) -> Self {
        const ROOM_FOR_NAMES: u16 = 14;
        let rows = || page.rows.iter().chain(&page.own);
        let mut room = width.saturating_sub(ROOM_FOR_NAMES);
        let mut columns = Vec::new();
        for column in board.columns.iter().rev() {
            let values = rows().map(|row| (column.show)(&row.game.level, &row.game.summary).len());
            let width = values.fold(column.title.len(), usize::max) as u16;
            let Some(left) = room.checked_sub(Self::SPACING + width) else { break };
            room = left;
            columns.insert(0, (column, width));
        }
        let rank_width = rows().map(|row| row.rank.to_string().len()).fold(2, usize::max) as u16;
        Self { rank_width, columns }
    }

    /// With no rows yet.
    pub fn table(&self) -> Table<'static> {
        let mut widths = vec![Constraint::Length(self.rank_width), Constraint::Fill(1)];
        widths.extend(self.columns.iter().map(|&(_, width)| Constraint::Length(width)));
        Table::default().widths(widths).column_spacing(Self::SPACING)
    }

    pub fn heading(&self) -> widgets::Row<'static> {
        self.cells(String::new(), "name".into(), |column| column.title.into())
    }

    pub fn row(&self, row: &Row) -> widgets::Row<'static> {
        self.cells(row.rank.to_string(), row.name.to_string(), |column| {
            (column.show)(&row.game.level, &row.game.summary)
        })
    }

    fn cells(
        &self,
        rank: String,
        name: String,
        value: impl Fn(&Column) -> String,
    ) -> widgets::Row<'static> {
        let mut cells = vec![Line::from(rank).right_aligned(), Line::from(name)];
        cells.extend(
            self.columns.iter().map(|(column, _)| Line::from(value(column)).right_aligned()),
        );
        widgets::Row::new(cells)
    }
}
