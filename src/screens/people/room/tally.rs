//! The party's points so far, with what the last rounds gave.

use ratatui::{layout::Rect, style::Style};

use super::seats;
use crate::{
    rooms::{MemberView, Points, RoomState},
    screens::screen::Context,
    term::Hue,
    ui::{Canvas, below, format, kit, row},
};

const PLACE_WIDTH: u16 = 3;
const ROUND_WIDTH: u16 = 4;
const TOTAL_WIDTH: u16 = 4;
const LEAST_BAR_WIDTH: u16 = 6;

/// How a row's width is shared.
#[derive(Clone, Copy)]
struct TallyColumns {
    name: u16,
    rounds: u16,
}

impl TallyColumns {
    fn fitting(width: u16, state: &RoomState) -> Self {
        let room = width.saturating_sub(PLACE_WIDTH + TOTAL_WIDTH);
        let longest = state.seats.iter().map(|seat| seat.name.len()).max().unwrap_or(0) as u16;
        let name = longest.min(room.saturating_sub(ROUND_WIDTH));
        let played = state.rounds_played().min(Points::ROUNDS_KEPT as u32) as u16;
        Self { name, rounds: played.min((room - name) / ROUND_WIDTH) }
    }

    fn round(self, line: Rect, rounds_ago: u16) -> Rect {
        let x = line.x + PLACE_WIDTH + self.name + (self.rounds - 1 - rounds_ago) * ROUND_WIDTH;
        Rect { x, width: ROUND_WIDTH, ..line }.intersection(line)
    }
}

/// The rows in which everybody is listed.
pub fn rows(state: &RoomState) -> u16 {
    2 + state.seats.len() as u16
}

pub fn draw(canvas: &mut Canvas, area: Rect, state: &RoomState, cx: &Context) {
    if area.height < 3 {
        return;
    }
    let theme = canvas.theme;
    let played = state.rounds_played();
    let note = format::plural(played as usize, "round");
    let inside = kit::heading(canvas, area, "Tonight", Hue::Amber, &note);
    let columns = TallyColumns::fitting(inside.width, state);
    let header = row(inside, 0);
    canvas.right(header, "all", theme.dim);
    for rounds_ago in 0..columns.rounds {
        let label = format!("R{}", played - u32::from(rounds_ago));
        canvas.right(columns.round(header, rounds_ago), &label, theme.dim);
    }

    let lines = below(inside, 1);
    let mut tally = state.tally();
    let most = tally.first().map_or(0, |(_, seat)| seat.points.total).max(1);
    seats::keep_own_in_view(&mut tally, lines.height.into(), cx);
    for (line, (place, seat)) in lines.rows().zip(tally) {
        let place = if seat.points.total == 0 { "-".into() } else { place.to_string() };
        let rest = canvas.text(line, &format!("{place:<2} "), theme.dim);
        let name = format::shortened(&seat.name, columns.name.into());
        canvas.text(rest, &name, seats::name_style(theme, seat, cx));
        draw_points(canvas, line, columns, seat);
        let taken = PLACE_WIDTH + columns.name + columns.rounds * ROUND_WIDTH + 1;
        let width = line.width.saturating_sub(taken + TOTAL_WIDTH);
        if width >= LEAST_BAR_WIDTH {
            let hue = if seats::is_own(seat, cx) { Hue::Amber } else { seats::avatar(seat).hue };
            let share = f64::from(seat.points.total) / f64::from(most);
            canvas.progress(Rect { x: line.x + taken, width, ..line }, share, theme.hue(hue));
        }
    }
}

fn draw_points(canvas: &mut Canvas, line: Rect, columns: TallyColumns, seat: &MemberView) {
    let theme = canvas.theme;
    canvas.right(line, &seat.points.total.to_string(), Style::new().fg(theme.text).bold());
    for rounds_ago in 0..columns.rounds {
        let (text, style) = match seat.points.gain(rounds_ago.into()) {
            Some(gain) if rounds_ago == 0 => {
                (format!("+{gain}"), Style::new().fg(theme.good).bold())
            }
            Some(gain) => (gain.to_string(), theme.dim.into()),
            None => ("-".into(), theme.dim.into()),
        };
        canvas.right(columns.round(line, rounds_ago), &text, style);
    }
}
