//! A room before its game: the code to join by, and who has come.

use ratatui::{
    layout::{Alignment, Rect, Size},
    style::Style,
};

use super::{
    actions::{BOT, START},
    notes, seats,
};
use crate::{
    rooms::{MOST_MEMBERS, MemberView, Phase, RoomState, RoomView},
    screens::{avatar::Avatar, chrome::Chrome, screen::Context},
    term::Hue,
    ui::{Canvas, Input, below, centred, format, inset, keys, kit, row, top},
};

const FREE_SEAT: &str = "free seat";

/// The rows of a page's parts.
struct Plan {
    code: u16,
    gap: u16,
    people: u16,
}

impl Plan {
    fn of(canvas: &Canvas, body: Rect) -> Self {
        match body.height {
            ..19 if !canvas.has_pixels => Self { code: 1, gap: 0, people: 8 },
            _ if !canvas.has_pixels => Self { code: 3, gap: 1, people: 8 },
            ..14 => Self { code: 1, gap: 0, people: 4 },
            14..20 => Self { code: 4, gap: 0, people: 5 },
            20..30 => Self { code: 7, gap: 1, people: 6 },
            30..42 => Self { code: 11, gap: 1, people: 12 },
            _ => Self { code: 15, gap: 2, people: 18 },
        }
    }
}

pub fn draw(canvas: &mut Canvas, body: Rect, view: &RoomView, cx: &Context) -> Chrome {
    let state = &*view.state;
    let is_alone = view.level.is_race() && state.seats.len() < 2;
    let is_host = seats::is_host(state, cx);
    let plan = Plan::of(canvas, body);
    let width = body.width.saturating_sub(2).min(132);
    let invitation = format!("{} join {}", cx.venue.ssh_with_terminal(), state.code);
    let status = status(canvas, state, is_alone, cx);
    let status_rows = kit::wrapped_rows(&status, width);
    let words_rows = kit::wrapped_rows(&invitation, width) + status_rows;
    let rows = 2 + plan.code + plan.people + words_rows + 3 * plan.gap;
    let page = centred(body, Size::new(width, rows));

    let mut rest = draw_code(canvas, page, state, plan.code);
    rest = below(rest, plan.gap);
    rest = kit::wrapped(canvas, rest, &invitation, canvas.theme.text, Alignment::Center);
    rest = below(rest, plan.gap);
    let status_line = below(rest, rest.height.saturating_sub(status_rows));
    let people = top(rest, rest.height.saturating_sub(status_rows + plan.gap));
    draw_people(canvas, people, state, cx);

    let may_start = is_host && !is_alone;
    if may_start {
        kit::button(canvas, status_line, &status, Input::Act(START));
    } else {
        let style = Style::new().fg(canvas.theme.accent).bold();
        kit::wrapped(canvas, status_line, &status, style, Alignment::Center);
    }
    if is_alone {
        canvas.button(status_line, Input::Act(BOT));
    }

    let mut hints = Vec::new();
    hints.extend(may_start.then_some((START, "start")));
    let may_have_bot = is_host && (is_alone || state.bot.is_some());
    hints.extend(may_have_bot.then_some((BOT, "bot and its pace")));
    hints.extend([(keys::HELP, "help"), (keys::BACK, "leave")]);
    let rated = match (view.level.is_race(), state.is_rated()) {
        (false, _) => "",
        (true, true) => " Rated.",
        (true, false) => " Unrated.",
    };
    Chrome::new("", hints).noting(format!("{}{rated}", view.level.blurb))
}

fn status(canvas: &mut Canvas, state: &RoomState, is_alone: bool, cx: &Context) -> String {
    let is_narrow = canvas.area().width < 50;
    if let Phase::Waiting { starts_at: Some(at) } = state.phase {
        format!("Starting in {}", notes::seconds_until(canvas, at, cx.now))
    } else if is_alone && state.is_public {
        "Looking for a rival. Or press b to race the bot.".into()
    } else if is_alone && is_narrow {
        "Share it, or tap here for the bot.".into()
    } else if is_alone {
        "Share the code, or press b to race the bot.".into()
    } else if seats::is_host(state, cx) {
        "Press Enter to start.".into()
    } else {
        format!("Waiting for {} to start.", seats::host_name(state))
    }
}

/// Gives the area under it.
fn draw_code(canvas: &mut Canvas, area: Rect, state: &RoomState, rows: u16) -> Rect {
    let code = state.code.to_string();
    let inside = kit::heading(canvas, area, "Join code", Hue::Sky, &code);
    let place = top(inside, rows);
    if canvas.has_pixels && rows > 1 {
        kit::big(canvas, place, &code, Hue::Sky, Alignment::Center);
    } else {
        let spaced = format::spaced(&code);
        let label = centred(place, Size::new(spaced.len() as u16 + 8, rows));
        canvas.fill(label, canvas.theme.selected);
        canvas.centre(row(label, rows / 2), &spaced, canvas.theme.selected);
    }
    below(inside, rows)
}

fn draw_people(canvas: &mut Canvas, area: Rect, state: &RoomState, cx: &Context) {
    let count = format!("{} of {MOST_MEMBERS}", state.seats.len());
    let inside = kit::heading(canvas, area, "Who is here", Hue::Mint, &count);
    let longest = state.seats.iter().map(|seat| seat.name.len()).fold(FREE_SEAT.len(), usize::max);
    let has_roles = inside.height > Avatar::size(1).height + 1;
    for zoom in [3, 2, 1].into_iter().filter(|_| canvas.has_pixels) {
        let avatar = Avatar::size(zoom);
        let width = (longest as u16 + 2).max(avatar.width + 2 * zoom);
        let tile = Size::new(width, avatar.height + 1 + u16::from(has_roles));
        let capacity = (inside.width / tile.width) * (inside.height / tile.height);
        if (1..=capacity.into()).contains(&state.seats.len()) {
            return draw_tiles(canvas, inside, tile, zoom, state, cx);
        }
    }
    draw_list(canvas, inside, state, cx);
}

/// Free seats fill a short row up, to show that others are welcome.
fn draw_tiles(
    canvas: &mut Canvas,
    area: Rect,
    tile: Size,
    zoom: u16,
    state: &RoomState,
    cx: &Context,
) {
    const SEATS_ON_SHOW: u16 = 4;
    let theme = canvas.theme;
    let most_columns = area.width / tile.width;
    let count = (state.seats.len() as u16).max(SEATS_ON_SHOW.min(most_columns));
    let lines = count.div_ceil(most_columns);
    let columns = count.div_ceil(lines);
    let grid = centred(area, Size::new(columns * tile.width, lines * tile.height));
    let avatar_rows = Avatar::size(zoom).height;
    for index in 0..count {
        let x = grid.x + index % columns * tile.width;
        let y = grid.y + index / columns * tile.height;
        let place = Rect::new(x, y, tile.width, tile.height);
        let seat = state.seats.get(usize::from(index));
        seat.map_or(Avatar::NOBODY, seats::avatar).draw(canvas, top(place, avatar_rows), zoom);
        let caption = below(place, avatar_rows);
        let Some(seat) = seat else {
            canvas.centre(caption, FREE_SEAT, theme.dim);
            continue;
        };
        canvas.centre(caption, &seat.name, seats::name_style(theme, seat, cx));
        canvas.centre(row(caption, 1), role(state, seat, cx), theme.dim);
    }
}

fn draw_list(canvas: &mut Canvas, area: Rect, state: &RoomState, cx: &Context) {
    let theme = canvas.theme;
    let rows = area.height.max(1);
    let columns = (state.seats.len() as u16).div_ceil(rows).max(1);
    let width = area.width / columns;
    for (index, seat) in (0..).zip(&state.seats) {
        let column = Rect { x: area.x + index / rows * width, width, ..area };
        let line = inset(row(column, index % rows), u16::from(columns == 1), 0);
        let line = Rect { width: line.width.saturating_sub(1), ..line };
        let mark = if seat.is_present { "● " } else { "○ " };
        let rest = canvas.text(line, mark, theme.good);
        let rest = canvas.text(rest, &seat.name, seats::name_style(theme, seat, cx));
        let role = role(state, seat, cx);
        if role.len() + 2 <= rest.width.into() {
            canvas.text(rest, &format!("  {role}"), theme.dim);
        }
    }
}

fn role(state: &RoomState, seat: &MemberView, cx: &Context) -> &'static str {
    let is_host = seat.player.is_some() && seat.player == state.host;
    match (seats::is_own(seat, cx), is_host) {
        _ if !seat.is_present => "away",
        (true, true) => "you, host",
        (true, false) => "you",
        (false, true) => "host",
        (false, false) => "ready",
    }
}
