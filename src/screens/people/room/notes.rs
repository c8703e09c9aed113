//! How things stand in a room, in words.

use std::time::{Duration, Instant};

use ratatui::style::Style;

use super::seats;
use crate::{
    cabinet::{Outcome, Sharing},
    rooms::{Fault, MemberView, Phase, RoomState, RoomView},
    screens::{screen::Context, stage},
    ui::{Canvas, format},
};

pub const UNREACHABLE: &str =
    "The room is out of reach, and takes no moves until it is back. Trying again.";

/// Whole seconds, rounded up, and a redraw when they change.
pub fn seconds_until(canvas: &mut Canvas, until: Instant, now: Instant) -> u128 {
    let millis = (until - now).as_millis();
    if millis > 0 {
        canvas.stale_in(Duration::from_millis((millis % 1000) as u64 + 1));
    }
    millis.div_ceil(1000)
}

/// Like `seconds_until`, as minutes and seconds.
pub fn time_until(canvas: &mut Canvas, until: Instant, cx: &Context) -> String {
    format::clock(Duration::from_secs(seconds_until(canvas, until, cx.now) as u64))
}

/// An outcome in a room's words: a place or "Good game" instead of "You lose", and "No result"
/// instead of "Given up".
pub fn headline(
    canvas: &Canvas,
    view: &RoomView,
    seat: &MemberView,
    outcome: Outcome,
) -> (String, Style) {
    let words = match outcome {
        Outcome::Abandoned => "No result".into(),
        Outcome::Lost if seat.pairing.is_some() => "Good game".into(),
        Outcome::Lost if view.level.is_coop() => "Good try".into(),
        Outcome::Lost if seat.is_out && view.state.phase != Phase::Over => "You are out".into(),
        Outcome::Lost if seat.has_given_up => "You gave up".into(),
        Outcome::Lost if view.level.is_race() => {
            format!("{} place", seats::ordinal(view.state.place(seat)))
        }
        outcome => {
            let (words, style) = stage::headline(canvas, outcome, true);
            return (words.into(), style);
        }
    };
    (words, canvas.theme.selected)
}

/// While a round goes on. `of_game` is what the game on show has to say.
pub fn round(
    canvas: &mut Canvas,
    view: &RoomView,
    of_game: Option<String>,
    cx: &Context,
) -> Option<String> {
    let state = &*view.state;
    let own = seats::own(state, cx)?;
    if let (Some(until), Some(Sharing::Race { penalty: Some(penalty) })) =
        (own.frozen_until, view.level.room)
    {
        let seconds = seconds_until(canvas, until, cx.now);
        return Some(format!("{} You are frozen for {seconds} s.", penalty.cause));
    }
    let standing = match seats::watched(state, cx) {
        Some(seat) => Some(format!("Watching {}.", seat.name)),
        None if own.is_late => Some(format!("{} is under way.", view.level.full_name())),
        None if own.is_playing() => of_game,
        None if own.pairing.is_some() => {
            of_game.map(|verdict| format!("{verdict} Waiting for the others."))
        }
        None => Some(format!("{} Waiting for the others.", state.place_in_words(own))),
    };
    let call =
        state.last_call().map(|end| format!("Last call: {} left.", time_until(canvas, end, cx)));
    let parts: Vec<String> = if own.is_playing() {
        call.into_iter().chain(standing).collect()
    } else {
        standing.into_iter().chain(call).collect()
    };
    Some(parts.join(" "))
}

/// How the viewer's race went, once it is over.
pub fn result(view: &RoomView, cx: &Context) -> Option<String> {
    let state = &*view.state;
    let own = seats::own(state, cx)?;
    if own.is_late {
        return Some("You play the next round.".into());
    }
    if !view.level.is_race() {
        return None;
    }
    let place = state.place_in_words(own);
    Some(match (own.rating, state.fault) {
        (Some((before, after)), _) => format!("{place} Your rating goes from {before} to {after}."),
        (_, Some(Fault::CutShort)) => {
            "A racer's server has stopped, so this race has ended unrated.".into()
        }
        (_, Some(_)) => format!("{place} The servers lost touch, so this race is unrated."),
        _ if state.is_rated() => format!("{place} Your rating follows once the race is saved."),
        _ => format!("{place} This race was not rated."),
    })
}

/// The standings, for a window that has no side for them.
pub fn shares(state: &RoomState) -> String {
    let ranked = seats::ranked(state).into_iter();
    let shares =
        ranked.map(|(_, seat)| format!("{} {}", seat.name, format::honest_percent(seat.share)));
    shares.collect::<Vec<_>>().join(", ")
}
