//! Leaderboards, drawn in whatever room there is.

use ratatui::{
    layout::{Constraint, Layout, Rect, Size},
    style::Style,
    text::Line,
    widgets::{self, Table},
};

use super::{art, screen::Context};
use crate::{
    cabinet::{Column, Leaderboard, Level},
    games::catalogue,
    leaderboards::{Ladder, Page, Row},
    term::{Bevel, Hue, Theme},
    ui::{Canvas, Font, Patch, Pixels, below, centred, format, inset, kit, row, top},
};

/// How many rows a leaderboard has beside a menu or a game.
pub const TOP: usize = 10;
pub const PODIUM_ROWS: u16 = 9;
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
        Layout::horizontal([Constraint::Fill(1); 2]).spacing(3).areas(inset(area, 1, 0));
    (left, right)
}

/// A section with a level's all-time top, and the viewer's own row.
pub fn draw_records(canvas: &mut Canvas, area: Rect, level: &Level, cx: &Context) {
    let Some(board) = level.leaderboards.first() else {
        let inside = kit::heading(canvas, area, "Records", Hue::Amber, "");
        return kit::invitation(
            canvas,
            top(inside, 10),
            art::STAR,
            "This level has no leaderboard.",
        );
    };
    let inside = kit::heading(canvas, area, "Records", Hue::Amber, &board.title);
    let Some(page) = cx.page(&Ladder::records(board)) else { return };
    if page.rows.is_empty() {
        let is_closed = level.daily.is_some_and(|daily| daily.day < catalogue::today());
        let words =
            if is_closed { "Nobody won it on its day." } else { "Nobody yet. Be the first!" };
        return kit::invitation(canvas, top(inside, 10), art::TROPHY, words);
    }
    let theme = canvas.theme;
    let has_ranks = page.rows[0].rank.is_some();
    let podium_rows = if has_ranks && inside.height >= 22 && inside.width >= 36 && canvas.has_pixels
    {
        PODIUM_ROWS + 1
    } else {
        0
    };
    draw_podium(canvas, top(inside, podium_rows), board, page);
    let inside = below(inside, podium_rows);
    let scores = ScoreTable::new(board, page, inside.width);
    let rows = top_rows(page, inside.height.saturating_sub(1))
        .map(|row| scores.row(theme, page, row, None));
    canvas.widget(inside, scores.table().header(scores.heading().style(theme.dim)).rows(rows));
}

/// The first three on their steps, at the bottom of `PODIUM_ROWS`.
pub fn draw_podium(canvas: &mut Canvas, area: Rect, board: &Leaderboard, page: &Page) {
    /// From the left: whose step it is, its rows, and its colours.
    const STEPS: [(usize, u16, Bevel); 3] =
        [(1, 5, Bevel::SILVER), (0, 6, Bevel::GOLD), (2, 4, Bevel::BRONZE)];
    if area.height < PODIUM_ROWS {
        return;
    }
    let theme = canvas.theme;
    let width = (area.width / 3).min(18);
    let podium = centred(top(area, PODIUM_ROWS), Size::new(3 * width, PODIUM_ROWS));
    for (column, (place, rows, bevel)) in (0..).zip(STEPS) {
        let column = Rect { x: podium.x + column * width, width, ..podium };
        let step = below(column, PODIUM_ROWS - rows);
        let mut pixels = Pixels::new(canvas, step);
        let whole = pixels.whole();
        pixels.raise(Patch { height: whole.height + 1, ..whole }, bevel);
        let digit = Font::Medium.zoomed(1);
        let (x, _) = whole.centre(digit.size("1"));
        pixels.write(
            (x, whole.height - 8 + i32::from(rows == 4)),
            &(place + 1).to_string(),
            digit,
            &[bevel.shade],
        );
        let name = row(column, PODIUM_ROWS - rows - 1);
        let Some(holder) = page.rows.get(place).filter(|row| row.rank.is_some()) else {
            canvas.centre(name, if page.own.is_none() { "you?" } else { "" }, theme.dim);
            continue;
        };
        canvas.centre(name, &holder.shown_name(), style_of(theme, page, holder).bold());
        canvas.centre(
            row(step, rows - 1),
            &result_of(board, holder),
            Style::new().fg(theme.on_fill).bold(),
        );
        if place == 0 {
            kit::picture(canvas, top(column, 2), art::CROWN, 1);
        }
    }
}

fn result_of(board: &Leaderboard, row: &Row) -> String {
    board.result_of(&row.game.summary).map(|result| board.show(result)).unwrap_or_default()
}

/// Names and results only. This is drawn beside a game in play, so it uses no widget.
pub fn draw_brief(canvas: &mut Canvas, area: Rect, board: &Leaderboard, page: &Page) {
    let theme = canvas.theme;
    if page.rows.is_empty() {
        canvas.text(area, NOBODY, theme.dim);
    }
    let width_of = |row: &Row| {
        format!("{} {} {}", row.rank_text(), row.shown_name(), result_of(board, row))
            .chars()
            .count()
    };
    let is_cramped = top_rows(page, area.height).any(|row| width_of(row) > area.width.into());
    // A result goes under its name, rather than cut it short.
    let pitch = if is_cramped && area.height >= 2 { 2 } else { 1 };
    for (y, holder) in (0..).step_by(pitch.into()).zip(top_rows(page, area.height / pitch)) {
        let result = format!(" {}", result_of(board, holder));
        let rest = canvas.right(row(area, y + pitch - 1), &result, style_of(theme, page, holder));
        draw_holder(canvas, if pitch == 1 { rest } else { row(area, y) }, page, holder);
    }
}

/// Two lines for each, of which the second has the last three columns, or as many as fit whole.
pub fn draw_in_full(canvas: &mut Canvas, area: Rect, board: &Leaderboard, page: &Page) {
    let theme = canvas.theme;
    let holders: Vec<&Row> = top_rows(page, area.height.saturating_sub(1) / 2).collect();
    let value =
        |column: &Column, holder: &Row| (column.show)(&holder.game.level, &holder.game.summary);
    let width_of = |column: &Column| {
        let lengths = holders.iter().map(|holder| value(column, holder).len());
        lengths.fold(column.title.len(), usize::max)
    };
    let last_three = &board.columns[board.columns.len().saturating_sub(3)..];
    let mut columns: Vec<_> = last_three.iter().map(|column| (column, width_of(column))).collect();
    while columns.iter().map(|(_, width)| width + 1).sum::<usize>() > usize::from(area.width) + 1
        && let Some(minor) = columns.iter().rposition(|(column, _)| !board.ranks_by(column))
    {
        columns.remove(minor);
    }
    let line = |text: &dyn Fn(&Column) -> String| {
        let cells = columns.iter().map(|&(column, width)| format!("{:>width$}", text(column)));
        cells.collect::<Vec<_>>().join(" ")
    };
    canvas.right(area, &line(&|column| column.title.into()), theme.dim);
    for (y, holder) in (1..).step_by(2).zip(&holders) {
        draw_holder(canvas, row(area, y), page, holder);
        canvas.right(
            row(area, y + 1),
            &line(&|column| value(column, holder)),
            style_of(theme, page, holder),
        );
    }
}

/// The rank and the name. A name that is cut short says so.
fn draw_holder(canvas: &mut Canvas, line: Rect, page: &Page, row: &Row) {
    let theme = canvas.theme;
    let rest = canvas.text(line, &format!("{} ", row.rank_text()), medal(theme, row.rank));
    canvas.text(
        rest,
        &format::shortened(&row.shown_name(), rest.width.into()),
        style_of(theme, page, row),
    );
}

/// As many of the top as fit, and then the viewer's own row if it is not among them.
fn top_rows(page: &Page, height: u16) -> impl Iterator<Item = &Row> {
    let height = usize::from(height);
    let own_below = page.own_below(height.min(TOP));
    let count = height.saturating_sub(own_below.is_some().into()).min(TOP);
    page.rows.iter().take(count).chain(own_below)
}

fn medal(theme: &Theme, rank: Option<u32>) -> Style {
    match rank {
        None => Style::new().fg(theme.hue(Hue::Sky)),
        Some(1) => Style::new().fg(theme.hue(Hue::Amber)).bold(),
        Some(2) => Style::new().fg(theme.hue(Hue::Silver)).bold(),
        Some(3) => Style::new().fg(theme.hue(Hue::Orange)).bold(),
        _ => theme.dim.into(),
    }
}

/// The viewer's own row stands out.
fn style_of(theme: &Theme, page: &Page, row: &Row) -> Style {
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
    has_dates: bool,
}

impl ScoreTable {
    const SPACING: u16 = 2;
    const DATE_WIDTH: u16 = 10;

    /// Where the names would have no room, it keeps the result first, then the date, then the rest.
    pub fn new(board: &Leaderboard, page: &Page, width: u16) -> Self {
        let rows = || page.rows.iter().chain(&page.own);
        let rank_width = rows().map(|row| row.rank_text().len()).fold(2, usize::max) as u16;
        let name_width =
            rows().map(|row| row.shown_name().chars().count()).max().unwrap_or(0).min(14) as u16;
        let width_of = |column: &Column| {
            let values = rows().map(|row| (column.show)(&row.game.level, &row.game.summary).len());
            values.fold(column.title.len(), usize::max) as u16
        };
        let is_result = |column: &Column| board.ranks_by(column);
        let result_width: u16 = board
            .columns
            .iter()
            .filter(|column| is_result(column))
            .map(|column| Self::SPACING + width_of(column))
            .sum();
        let mut room = width.saturating_sub(rank_width + Self::SPACING + name_width + result_width);
        let mut take = |width: u16| {
            let fits = Self::SPACING + width <= room;
            room -= if fits { Self::SPACING + width } else { 0 };
            fits
        };
        let has_dates = take(Self::DATE_WIDTH);
        let columns = board.columns.iter().rev().map(|column| (column, width_of(column)));
        let mut columns: Vec<_> =
            columns.filter(|&(column, width)| is_result(column) || take(width)).collect();
        columns.reverse();
        Self { rank_width, columns, has_dates }
    }

    /// With no rows yet.
    pub fn table(&self) -> Table<'static> {
        let mut widths = vec![Constraint::Length(self.rank_width), Constraint::Fill(1)];
        widths.extend(self.columns.iter().map(|&(_, width)| Constraint::Length(width)));
        widths.extend(self.has_dates.then_some(Constraint::Length(Self::DATE_WIDTH)));
        Table::default().widths(widths).column_spacing(Self::SPACING)
    }

    pub fn heading(&self) -> widgets::Row<'static> {
        self.cells(Line::default(), "name".into(), |column| column.title.into(), "date".into())
    }

    /// `selected` is the style of a row that is.
    pub fn row(
        &self,
        theme: &Theme,
        page: &Page,
        row: &Row,
        selected: Option<Style>,
    ) -> widgets::Row<'static> {
        let rank = Line::styled(row.rank_text(), selected.unwrap_or(medal(theme, row.rank)));
        let date =
            Line::styled(format::day(row.game.ended_at), selected.unwrap_or(theme.dim.into()));
        let value = |column: &Column| (column.show)(&row.game.level, &row.game.summary);
        self.cells(rank, row.shown_name(), value, date)
            .style(selected.unwrap_or(style_of(theme, page, row)))
    }

    fn cells(
        &self,
        rank: Line<'static>,
        name: String,
        value: impl Fn(&Column) -> String,
        date: Line<'static>,
    ) -> widgets::Row<'static> {
        let mut cells = vec![rank.right_aligned(), Line::from(name)];
        cells.extend(
            self.columns.iter().map(|(column, _)| Line::from(value(column)).right_aligned()),
        );
        cells.extend(self.has_dates.then(|| date.right_aligned()));
        widgets::Row::new(cells)
    }
}
