//! Who is who in a room, as the viewer sees them.

use ratatui::style::Style;

use crate::{
    rooms::{MemberView, RoomState},
    screens::{avatar::Avatar, screen::Context},
    term::Theme,
    ui::format,
};

pub fn is_own(seat: &MemberView, cx: &Context) -> bool {
    seat.player == Some(cx.visitor.player.id)
}

pub fn own<'a>(state: &'a RoomState, cx: &Context) -> Option<&'a MemberView> {
    state.seats.iter().find(|seat| is_own(seat, cx))
}

pub fn is_host(state: &RoomState, cx: &Context) -> bool {
    state.host == Some(cx.visitor.player.id)
}

pub fn host_name(state: &RoomState) -> &str {
    state.seats.iter().find(|seat| seat.player == state.host).map_or("", |seat| &seat.name)
}

/// The leader first, each with the number of their seat.
pub fn ranked(state: &RoomState) -> Vec<(usize, &MemberView)> {
    let mut seats: Vec<_> = state.seats.iter().enumerate().collect();
    seats.sort_by_key(|(_, seat)| seat.standing());
    seats
}

pub fn avatar(seat: &MemberView) -> Avatar {
    if seat.player.is_some() { Avatar::of(&seat.name) } else { Avatar::BOT }
}

pub fn name_style(theme: &Theme, seat: &MemberView, cx: &Context) -> Style {
    if is_own(seat, cx) {
        Style::new().fg(theme.accent).bold()
    } else if seat.is_present {
        Style::new().fg(theme.hue(avatar(seat).hue)).bold()
    } else {
        theme.dim.into()
    }
}

/// A racer's time, or how far they came.
pub fn result(seat: &MemberView) -> String {
    match seat.finished_in {
        Some(time) => format!("{} s", format::time(time)),
        None if seat.is_out => format!("out at {}", format::percent(seat.share)),
        None => format!("at {}", format::percent(seat.share)),
    }
}
