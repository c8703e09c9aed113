//! A match's two players and their clocks, in a row above the game.

use std::time::{Duration, Instant};

use ratatui::{
    layout::{Constraint, Layout, Rect, Size},
    style::Style,
};

use crate::{
    cabinet::{Game, Seat},
    referee::Scoreboard,
    ui::{Canvas, centred, format},
};

/// A clock with less than this left stands out.
const HURRY: Duration = Duration::from_secs(10);

const SHOWN_IN_MINUTES: Duration = Duration::from_mins(121);
/// The columns of the marker, the badge and the clock.
const BESIDES_NAME: u16 = 14;

/// Draws on the first row of the body, and returns the rest of it.
pub fn draw_scoreboard(
    canvas: &mut Canvas,
    body: Rect,
    scoreboard: &Scoreboard,
    game: &dyn Game,
    now: Instant,
) -> Rect {
    let [top, rest] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(body);
    let halves: [Rect; 2] = Layout::horizontal([Constraint::Fill(1); 2])
        .spacing(2)
        .areas(centred(top, Size::new(66, 1)));
    for (seat, area) in Seat::BOTH.into_iter().zip(halves) {
        let theme = canvas.theme;
        let is_to_move = scoreboard.turn == Some(seat);
        let style =
            if is_to_move { Style::new().fg(theme.accent).bold() } else { theme.text.into() };
        let name = &scoreboard.names[seat.index()];
        let mut area = area;
        if let Some(left) = scoreboard.time_left(seat, now) {
            // Beside its own name, and not the next one.
            area.width = area.width.min(name.len() as u16 + BESIDES_NAME);
            let is_running = is_to_move && scoreboard.running_since.is_some();
            let ink = if left < HURRY {
                theme.danger
            } else if is_running {
                theme.selected
            } else {
                theme.dim.into()
            };
            area = canvas.right(area, &format!(" {} ", format::time_left(left)), ink);
            if is_running && !left.is_zero() {
                let to_next_second = Duration::from_millis(u64::from(left.subsec_millis()) + 1);
                canvas.stale_in(if left > SHOWN_IN_MINUTES {
                    Duration::from_mins(1)
                } else {
                    to_next_second
                });
            }
        }
        let (badge, ink) = game.badge(theme, seat);
        let area = canvas.text(area, if is_to_move { "▸" } else { " " }, style);
        let area = canvas.text(area, badge, ink);
        canvas.text(area, &format!(" {name}"), style);
    }
    rest
}
