//! A match's two players and their clocks, in a row above the game.

use std::time::{Duration, Instant};

use ratatui::{
    layout::{Constraint, Layout, Rect, Size},
    style::Style,
};

use crate::{
    cabinet::{Game, Seat},
    referee::Scoreboard,
    ui::{Canvas, below, centred, format, top},
};

/// A clock with less than this left stands out.
pub const HURRY: Duration = Duration::from_secs(10);

const SHOWN_IN_MINUTES: Duration = Duration::from_mins(121);
const WIDEST: u16 = 60;

/// Draws on the first row of the body, and returns the rest of it.
pub fn draw_scoreboard(
    canvas: &mut Canvas,
    body: Rect,
    scoreboard: &Scoreboard,
    game: &dyn Game,
    now: Instant,
) -> Rect {
    draw_players(canvas, body, scoreboard, game, now);
    if let Some(wait) = clocks_change_in(scoreboard, now) {
        canvas.stale_in(wait);
    }
    below(body, 1)
}

/// `None` unless a clock is running.
pub fn clocks_change_in(scoreboard: &Scoreboard, now: Instant) -> Option<Duration> {
    scoreboard.running_since?;
    let left = scoreboard.time_left(scoreboard.turn?, now).filter(|left| !left.is_zero())?;
    let to_next_second = Duration::from_millis(u64::from(left.subsec_millis()) + 1);
    Some(if left > SHOWN_IN_MINUTES { Duration::from_mins(1) } else { to_next_second })
}

/// Like `draw_scoreboard`, but does not ask for the next frame.
pub fn draw_players(
    canvas: &mut Canvas,
    body: Rect,
    scoreboard: &Scoreboard,
    game: &dyn Game,
    now: Instant,
) {
    let line = centred(top(body, 1), Size::new(WIDEST, 1));
    let halves: [Rect; 2] = Layout::horizontal([Constraint::Fill(1); 2]).spacing(2).areas(line);
    let theme = canvas.theme;
    for (seat, area) in Seat::BOTH.into_iter().zip(halves) {
        let is_to_move = scoreboard.turn == Some(seat);
        let style =
            if is_to_move { Style::new().fg(theme.accent).bold() } else { theme.text.into() };
        canvas.fill(area, Style::new().bg(theme.panel));
        let rest = draw_clock(canvas, area, scoreboard, seat, now);
        let (badge, ink) = game.badge(theme, seat);
        let rest = canvas.text(rest, badge, ink);
        let rest = canvas.text(rest, if is_to_move { "▸" } else { " " }, style);
        let name = format::shortened(&scoreboard.names[seat.index()], rest.width.into());
        canvas.text(rest, &name, style);
    }
}

/// At the right of the area, if the seat has one. Gives the rest of the area.
fn draw_clock(
    canvas: &mut Canvas,
    area: Rect,
    scoreboard: &Scoreboard,
    seat: Seat,
    now: Instant,
) -> Rect {
    let Some(left) = scoreboard.time_left(seat, now) else { return area };
    let theme = canvas.theme;
    let is_running = scoreboard.turn == Some(seat) && scoreboard.running_since.is_some();
    let ink = if left < HURRY {
        theme.danger
    } else if is_running {
        theme.selected
    } else {
        Style::new().fg(theme.text).bg(theme.bar)
    };
    canvas.right(area, &format!(" {} ", format::time_left(left)), ink)
}
