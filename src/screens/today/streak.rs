//! The top of Today: the streak, a week, and the time to the next puzzle.

use std::time::Duration;

use jiff::{ToSpan, civil::Date};
use ratatui::{
    layout::{
        Alignment,
        Constraint::{Fill, Length},
        Flex, Layout, Rect,
    },
    style::Style,
};

use crate::{
    games::catalogue,
    players::Profile,
    screens::art,
    term::Hue,
    ui::{Canvas, Input, below, inset, kit, row, top},
};

/// The list whose items are the days of [`week_of`].
pub const WEEK: &str = "week";
const DAYS: u16 = 7;

/// The seven days round a chosen one, the latest first. They are counted back from today.
pub fn week_of(chosen: Date) -> impl Iterator<Item = Date> {
    let today = catalogue::today();
    let days_ago = (today - chosen).get_days();
    let last = today.checked_sub((days_ago - days_ago % i32::from(DAYS)).days()).unwrap_or(chosen);
    std::iter::successors(Some(last), |day| day.yesterday().ok()).take(DAYS.into())
}

/// `chosen` is the day on show.
pub fn draw(canvas: &mut Canvas, area: Rect, chosen: Date, profile: &Profile) {
    let area = inset(area, 0, u16::from(area.height > 5));
    let zoom = if area.height >= 8 { 2 } else { 1 };
    let is_wide = area.width >= 76 && area.height > 1;
    let count_width = if is_wide { 20 * zoom } else { 0 };
    let week_width = if is_wide { DAYS * (2 + 2 * zoom) } else { DAYS * 5 };
    let clock_width = if is_wide { 24 * zoom } else { 0 };
    let flex = if is_wide { Flex::SpaceBetween } else { Flex::Center };
    let [count, days, clock] =
        Layout::horizontal([count_width, week_width, clock_width].map(Length))
            .flex(flex)
            .areas(area);
    let streak = profile.daily_streak(catalogue::today());
    if is_wide {
        let [flame, figure] =
            Layout::horizontal([Length(8 * zoom), Fill(1)]).spacing(2).areas(below(count, 1));
        kit::picture(canvas, flame, art::FLAME, zoom);
        if canvas.has_pixels {
            kit::big(canvas, figure, &streak.to_string(), Hue::Amber, Alignment::Left);
        }
        draw_countdown(canvas, clock);
    }
    let words =
        if streak == 0 { "Win to start a streak".into() } else { format!("{streak}-day streak") };
    canvas.text(days, &words, Style::new().fg(canvas.theme.hue(Hue::Orange)).bold());
    if !is_wide {
        let left = time_to_midnight(canvas);
        canvas.right(days, &format!("new in {left}"), canvas.theme.dim);
    }
    draw_week(canvas, below(days, 1), chosen, profile);
}

/// In hours and minutes. It asks for a new picture when they change.
fn time_to_midnight(canvas: &mut Canvas) -> String {
    let left = catalogue::time_to_tomorrow().as_secs();
    canvas.stale_in(Duration::from_secs((left - 1) % 60 + 1));
    let minutes = left.div_ceil(60);
    format!("{}:{:02}", minutes / 60, minutes % 60)
}

fn draw_countdown(canvas: &mut Canvas, area: Rect) {
    canvas.right(area, "Hours to a new puzzle", canvas.theme.dim);
    let left = time_to_midnight(canvas);
    kit::big(canvas, below(area, 1), &left, Hue::Sky, Alignment::Right);
}

fn draw_week(canvas: &mut Canvas, area: Rect, chosen: Date, profile: &Profile) {
    let theme = canvas.theme;
    let pitch = area.width / DAYS;
    let tile_rows = area.height.saturating_sub(1).min(if pitch > 5 { 5 } else { 3 });
    let area = below(area, area.height.saturating_sub(tile_rows + 1) / 2);
    for (days_ago, day) in (0..DAYS).zip(week_of(chosen)) {
        let column = Rect {
            x: area.x + (DAYS - 1 - days_ago) * pitch,
            width: pitch.saturating_sub(1),
            ..area
        };
        let (sign, style) = if profile.has_won_daily(day) {
            ("✓", theme.safe)
        } else {
            ("·", Style::new().fg(theme.dim).bg(theme.bar))
        };
        canvas.stamp(top(column, tile_rows), &canvas.tile(sign, style));
        let name = day.strftime("%a").to_string();
        let label = if day == chosen { theme.selected } else { theme.dim.into() };
        kit::ribbon(canvas, row(column, tile_rows), &name, label);
        canvas.button(column, Input::PickIn(WEEK, days_ago.into()));
    }
}
