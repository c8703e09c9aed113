//! A room before its first round: the code to join by, and who has come.

use ratatui::{
    layout::{Alignment, Rect, Size},
    style::Style,
};

use super::{
    actions::{BOT, GAME, READY, START},
    cheers,
    next_round::NextRound,
    notes, seats,
};
use crate::{
    rooms::{MOST_MEMBERS, MemberView, Phase, RoomState, RoomView},
    screens::{
        avatar::Avatar,
        chrome::Chrome,
        people::search::{self, Search},
        screen::Context,
    },
    term::{Hue, Theme},
    ui::{Action, Canvas, Input, below, centred, format, inset, kit, row, top},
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

/// `search` is given while the viewer waits alone for a quick match.
pub fn draw(
    canvas: &mut Canvas,
    body: Rect,
    view: &RoomView,
    search: Option<Search>,
    cx: &Context,
) -> Chrome {
    let state = &*view.state;
    let next = NextRound::of(view, cx);
    let plan = Plan::of(canvas, body);
    let width = body.width.saturating_sub(2).min(132);
    let invitation = format!("{} join {}", cx.venue.ssh_with_terminal(), state.code);
    let (status, action) = status(canvas, view, search, cx);
    let status_rows = kit::wrapped_rows(&status, width);
    let words_rows = kit::wrapped_rows(&invitation, width) + status_rows;
    let rows = 3 + plan.code + plan.people + words_rows + 3 * plan.gap;
    let page = centred(body, Size::new(width, rows));

    let mut rest = draw_code(canvas, page, state, plan.code);
    rest = below(rest, plan.gap);
    rest = kit::wrapped(canvas, rest, &invitation, canvas.theme.text, Alignment::Center);
    rest = below(rest, plan.gap);
    let status_line = below(rest, rest.height.saturating_sub(status_rows));
    let people = top(rest, rest.height.saturating_sub(status_rows + plan.gap + 1));
    draw_people(canvas, people, state, cx);
    let game_line = below(rest, rest.height.saturating_sub(status_rows + 1));
    let game = canvas.centre(
        game_line,
        &view.level.full_name(),
        Style::new().fg(canvas.theme.text).bold(),
    );
    if next.arranged().is_some() {
        canvas.button(row(game, 0), Input::Act(GAME));
    }
    match action {
        Some(action) if action != BOT && status_rows == 1 => {
            kit::button(canvas, status_line, &status, Input::Act(action))
        }
        _ => {
            let style = Style::new().fg(canvas.theme.accent).bold();
            kit::wrapped(canvas, status_line, &status, style, Alignment::Center);
            if let Some(action) = action {
                canvas.button(status_line, Input::Act(action));
            }
        }
    }

    let mut hints = next.hints();
    hints.extend(search.and_then(|_| search::hint(cx)));
    let rated = match (view.level.is_coop(), state.is_rated()) {
        (true, _) => "",
        (false, true) => " Rated.",
        (false, false) => " Unrated.",
    };
    let others = search.and_then(|_| search::note(cx));
    Chrome::new("", hints).noting(others.unwrap_or(format!("{}{rated}", view.level.blurb)))
}

/// What to do now, and what a click on those words does.
fn status(
    canvas: &mut Canvas,
    view: &RoomView,
    search: Option<Search>,
    cx: &Context,
) -> (String, Option<Action>) {
    let state = &*view.state;
    let next = NextRound::of(view, cx);
    if let Phase::Waiting { starts_at: Some(at) } = state.phase {
        let words = format!("Starting in {}", notes::seconds_until(canvas, at, cx.now));
        return (words, next.may_start().then_some(START));
    }
    let is_narrow = canvas.area().width < 50;
    let (words, action) = match search {
        Some(search) if search.shows_bot(canvas, cx.now) => {
            ("Nobody yet. Press Enter to race the bot.".into(), START)
        }
        Some(_) => ("Looking for a rival. Or press b to race the bot.".into(), BOT),
        None if view.lacks_rival() && is_narrow => {
            ("Share it, or tap here for the bot.".into(), BOT)
        }
        None if view.lacks_rival() => ("Share the code, or press b to race the bot.".into(), BOT),
        None if next.may_start() && next.asks_ready() && !is_narrow => {
            (format!("Press Enter to start. {}.", next.count()), START)
        }
        None if next.may_start() => ("Press Enter to start.".into(), START),
        None => {
            let words = format!("Waiting for {} to start.", seats::host_name(state));
            if next.is_ready() || !next.asks_ready() {
                return (words, None);
            }
            (format!("{words} Space says you are ready."), READY)
        }
    };
    (words, Some(action))
}

/// Gives the area under it.
pub fn draw_code(canvas: &mut Canvas, area: Rect, state: &RoomState, rows: u16) -> Rect {
    let code = state.code.to_string();
    let note = if state.is_listed() { format!("{code}, public") } else { code.clone() };
    let inside = kit::heading(canvas, area, "Join code", Hue::Sky, &note);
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
        let (role, style) = role(theme, state, seat, cx);
        canvas.centre(row(caption, 1), role, style);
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
        let (role, style) = role(theme, state, seat, cx);
        if role.len() + 2 <= rest.width.into() {
            canvas.text(rest, &format!("  {role}"), style);
        }
    }
}

fn role(
    theme: &Theme,
    state: &RoomState,
    seat: &MemberView,
    cx: &Context,
) -> (&'static str, Style) {
    if let Some(words) = cheers::of(seat, state) {
        return (words, theme.safe);
    }
    let words = match (seats::is_own(seat, cx), state.is_host(seat)) {
        _ if !seat.is_present => "away",
        _ if seat.is_ready || seat.player.is_none() => return ("✓ ready", theme.good.into()),
        (true, true) => "you, host",
        (true, false) => "you",
        (false, true) => "host",
        (false, false) => "here",
    };
    (words, theme.dim.into())
}
