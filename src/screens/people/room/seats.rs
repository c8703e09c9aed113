//! Who is who in a room, as the viewer sees them.

use ratatui::style::Style;

use crate::{
    cabinet::{Level, Outcome, Rival, RivalState},
    rooms::{MemberView, RoomState, RoomView},
    screens::{avatar::Avatar, screen::Context},
    term::Theme,
    ui::format,
};

pub fn is_own(seat: &MemberView, cx: &Context) -> bool {
    seat.player == Some(cx.visitor.player.id)
}

pub fn own<'a>(state: &'a RoomState, cx: &Context) -> Option<&'a MemberView> {
    state.seat_of(cx.visitor.player.id)
}

/// The member whom the viewer watches.
pub fn watched<'a>(state: &'a RoomState, cx: &Context) -> Option<&'a MemberView> {
    state.watched_by(own(state, cx)?)
}

pub fn is_host(state: &RoomState, cx: &Context) -> bool {
    state.host == Some(cx.visitor.player.id)
}

pub fn host_name(state: &RoomState) -> &str {
    state.seats.iter().find(|seat| seat.player == state.host).map_or("", |seat| &seat.name)
}

/// Those in the round, the leader first, each with their index among all seats, which gives
/// their colour.
pub fn ranked(state: &RoomState) -> Vec<(usize, &MemberView)> {
    let mut seats: Vec<_> =
        state.seats.iter().enumerate().filter(|(_, seat)| !seat.is_late).collect();
    seats.sort_by_key(|(_, seat)| seat.standing());
    seats
}

/// Where only so many rows fit and the viewer's is not among them, theirs takes the last.
pub fn keep_own_in_view(list: &mut [(usize, &MemberView)], rows: usize, cx: &Context) {
    let last = rows.saturating_sub(1);
    let own = list.iter().position(|(_, seat)| is_own(seat, cx));
    if let Some(own) = own.filter(|&own| own > last) {
        list.swap(own, last);
    }
}

/// In a battle, all but this member.
pub fn rivals_of(view: &RoomView, own: &MemberView) -> Vec<Rival> {
    let rival = |seat: &MemberView| {
        let state = match seat {
            MemberView { is_out: true, .. } => RivalState::Out,
            MemberView { is_present: false, .. } => RivalState::Away,
            _ => RivalState::Playing,
        };
        let glimpse = view.glimpses.get(&seat.number)?.clone();
        Some(Rival { name: seat.name.clone(), hue: avatar(seat).hue, state, glimpse })
    };
    view.state.players().filter(|seat| seat.number != own.number).filter_map(rival).collect()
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

/// A racer's time, how far they came, or how their match went.
pub fn result(seat: &MemberView, level: &Level) -> String {
    let share = format::honest_percent(seat.share);
    match (&seat.pairing, seat.finished_in) {
        (Some(pairing), _) => match pairing.outcome {
            Some(Outcome::Won) => "won".into(),
            Some(Outcome::Drawn) => "drew".into(),
            Some(Outcome::Lost) => "beaten".into(),
            Some(_) => "no result".into(),
            None => "playing".into(),
        },
        (_, Some(_)) if level.is_battle() => "survived".into(),
        (_, Some(time)) => format!("{} s", format::time(time)),
        _ if level.is_coop() => share,
        _ if let Some(time) = seat.lasted => format!("out at {}", format::clock(time)),
        _ if level.is_battle() => "standing".into(),
        _ if seat.is_out => format!("out at {share}"),
        _ => format!("at {share}"),
    }
}

/// Right up to 20th, which is more than a room has seats.
pub fn ordinal(place: usize) -> String {
    let ending = match place {
        1 => "st",
        2 => "nd",
        3 => "rd",
        _ => "th",
    };
    format!("{place}{ending}")
}
