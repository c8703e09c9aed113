//! How far each member has come.

use ratatui::{
    layout::{Alignment, Rect},
    style::{Color, Style},
};

use super::{cheers, seats};
use crate::{
    rooms::{MemberView, Phase, RoomView},
    screens::{avatar::Avatar, screen::Context, stage::Stage},
    term::{Hue, Theme},
    ui::{Canvas, below, format, kit, row, top},
};

/// An avatar and a whole name, with room to breathe.
const WIDTH_FOR_AVATARS: u16 = 28;
const FIGURE_WIDTH: u16 = 7;

/// How one member is shown, from the roomiest.
#[derive(Clone, Copy)]
enum Form {
    /// An avatar with the name and the bar beside it.
    Wide,
    /// An avatar and a large place, over the name and the bar.
    Tall,
    Bar,
    Line,
}

impl Form {
    fn rows(self) -> u16 {
        match self {
            Self::Wide => 5,
            Self::Tall => 7,
            Self::Bar => 2,
            Self::Line => 1,
        }
    }

    fn fitting(canvas: &Canvas, width: u16, rows: u16, is_race: bool) -> Self {
        let suits = |form: &Self| match form {
            Self::Wide => canvas.has_pixels && width >= WIDTH_FOR_AVATARS,
            Self::Tall => canvas.has_pixels && is_race,
            _ => true,
        };
        let mut forms = [Self::Wide, Self::Tall, Self::Bar].into_iter().filter(suits);
        forms.find(|form| form.rows() <= rows).unwrap_or(Self::Line)
    }
}

/// Takes a section off the side, and leaves `spare` rows of it if the members have a row each.
pub fn draw(canvas: &mut Canvas, stage: &mut Stage, spare: u16, view: &RoomView, cx: &Context) {
    let title = match view.state.phase {
        _ if view.level.is_coop() => "Shares",
        Phase::Over => "Podium",
        _ if view.level.is_race() => "Racers",
        _ => "Players",
    };
    let mut ranked = seats::ranked(&view.state);
    let count = ranked.len() as u16;
    let room = stage.side.height.saturating_sub(1 + spare);
    let form = Form::fitting(canvas, stage.side.width, room / count.max(1), view.level.is_race());
    let rows = form.rows();
    let area = stage.section(canvas, title, Hue::Amber, count * rows);

    seats::keep_own_in_view(&mut ranked, usize::from(area.height / rows), cx);
    for (y, (number, seat)) in (0..).step_by(rows.into()).zip(ranked) {
        let whole = top(below(area, y), rows);
        let place = match form {
            Form::Wide => {
                let beside = seats::avatar(seat).draw_at_left(canvas, below(whole, 1), 1);
                top(below(beside, 1), 2)
            }
            Form::Tall => {
                let picture = top(below(whole, 1), Avatar::size(1).height);
                let beside = seats::avatar(seat).draw_at_left(canvas, picture, 1);
                if let Some(rank) = view.state.shown_place(seat) {
                    let hue = if rank == 1 { Hue::Amber } else { Hue::Silver };
                    kit::big(canvas, beside, &rank.to_string(), hue, Alignment::Center);
                }
                below(whole, 1 + picture.height)
            }
            Form::Bar | Form::Line => whole,
        };
        draw_member(canvas, place, number, seat, view, cx);
    }
}

/// A second row is for a bar, and leaves the first to the name.
fn draw_member(
    canvas: &mut Canvas,
    area: Rect,
    number: usize,
    seat: &MemberView,
    view: &RoomView,
    cx: &Context,
) {
    let theme = canvas.theme;
    let (figure, colour) = figure(theme, seat, view);
    let last = row(area, area.height.saturating_sub(1));
    let before_figure = canvas.right(last, &format!(" {figure}"), Style::new().fg(colour).bold());
    let mut rest = before_figure;
    if let Some(place) = view.state.shown_place(seat).filter(|_| view.level.is_race()) {
        rest = canvas.text(rest, &format!("{place} "), theme.dim);
    }
    let mut name = rest;
    if area.height > 1 {
        // Of one length for all, whatever their figures.
        let width = (last.right() - rest.x).saturating_sub(FIGURE_WIDTH).min(rest.width);
        let hue = if seats::is_own(seat, cx) { Hue::Amber } else { seats::avatar(seat).hue };
        match (cheers::of(seat, &view.state), &seat.pairing) {
            (Some(words), _) => _ = canvas.text(rest, words, theme.safe),
            (_, Some(pairing)) => {
                let rival = format!("vs {}", pairing.rival);
                canvas.text(rest, &format::shortened(&rival, rest.width.into()), theme.dim);
            }
            _ => canvas.progress(Rect { width, ..rest }, seat.share, theme.hue(hue)),
        }
        name = row(area, 0);
    }
    let mut style = seats::name_style(theme, seat, cx);
    if view.level.is_coop() && seat.is_present && !seats::is_own(seat, cx) {
        // The colour of their cursor on the board.
        style = theme.player(number);
    }
    if view.level.is_coop() && seat.mishaps > 0 {
        let lost =
            format!(" -{} {}", seat.mishaps, if seat.mishaps == 1 { "life" } else { "lives" });
        let fits = seat.name.len() + lost.len() <= name.width.into();
        let lost = if fits { lost } else { format!(" -{}", seat.mishaps) };
        name = canvas.right(name, &lost, theme.bad);
    }
    if seats::watched(&view.state, cx).is_some_and(|watched| watched.number == seat.number) {
        name = canvas.text(name, "▸", theme.accent);
    }
    canvas.text(name, &format::shortened(&seat.name, name.width.into()), style);
}

fn figure(theme: &Theme, seat: &MemberView, view: &RoomView) -> (String, Color) {
    let is_playing = view.state.phase == Phase::Playing;
    match seat.finished_in {
        _ if seat.is_out => ("out".into(), theme.bad),
        Some(time) => (format::time(time), theme.good),
        None if seat.pairing.is_some() && !seat.is_playing() => {
            (seats::result(seat, &view.level), theme.text)
        }
        None if is_playing && !seat.is_present => ("away".into(), theme.dim),
        None if is_playing && seat.frozen_until.is_some() => ("frozen".into(), theme.bad),
        None if seat.pairing.is_some() || view.level.is_battle() => (String::new(), theme.dim),
        None => (format::honest_percent(seat.share), theme.text),
    }
}
