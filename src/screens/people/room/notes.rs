//! How things stand in a room, in words.

use std::time::{Duration, Instant};

use ratatui::style::Style;

use super::seats;
use crate::{
    cabinet::{Outcome, Sharing},
    rooms::{Fault, Phase, RoomState, RoomView},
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

/// A room that the servers cut short was not given up by anybody.
pub fn headline(canvas: &Canvas, outcome: Outcome) -> (&'static str, Style) {
    match outcome {
        Outcome::Abandoned => ("No result", canvas.theme.selected),
        outcome => stage::headline(canvas, outcome, true),
    }
}

pub fn race(canvas: &mut Canvas, view: &RoomView, cx: &Context) -> Option<String> {
    let state = &*view.state;
    let Some(Sharing::Race { penalty }) = view.level.room else { return None };
    let own = seats::own(state, cx)?;
    let place = format!("Place {} of {}.", state.place(own), state.seats.len());
    match (state.phase, own.frozen_until, own.rating) {
        (Phase::Over, _, Some((before, after))) => {
            Some(format!("{place} Your rating goes from {before} to {after}."))
        }
        (Phase::Over, ..) if state.fault == Some(Fault::CutShort) => {
            Some("A racer's server has stopped, so this race has ended unrated.".into())
        }
        (Phase::Over, ..) if state.fault.is_some() => {
            Some(format!("{place} The servers lost touch, so this race is unrated."))
        }
        (Phase::Over, ..) if state.is_rated() => {
            Some(format!("{place} Your rating follows once the race is saved."))
        }
        (Phase::Over, ..) => Some(format!("{place} This race was not rated.")),
        (_, Some(until), _) => Some(format!(
            "{} You are frozen for {} s.",
            penalty?.cause,
            seconds_until(canvas, until, cx.now)
        )),
        _ => (!own.is_racing()).then(|| format!("{place} Waiting for the others.")),
    }
}

/// The standings, for a window that has no side for them.
pub fn shares(state: &RoomState) -> String {
    let ranked = seats::ranked(state).into_iter();
    let shares = ranked.map(|(_, seat)| format!("{} {}", seat.name, format::percent(seat.share)));
    shares.collect::<Vec<_>>().join(", ")
}

/// Whether there can be another game in this room.
#[derive(Default)]
pub struct Rematch {
    /// The viewer can ask for it.
    pub is_offered: bool,
    pub note: Option<String>,
}

impl Rematch {
    pub fn of(view: &RoomView, cx: &Context) -> Self {
        let state = &*view.state;
        let present = || state.seats.iter().filter(|seat| seat.is_present);
        let count = present().count();
        if state.phase != Phase::Over || view.level.is_race() && count < 2 {
            return Self::default();
        }
        if state.is_rated() {
            let willing = present().filter(|seat| seat.wants_rematch).count();
            let note = (willing > 0).then(|| format!("{willing} of {count} want a rematch."));
            return Self { is_offered: true, note };
        }
        let is_host = seats::is_host(state, cx);
        let note = (!is_host).then(|| format!("{} can call a rematch.", seats::host_name(state)));
        Self { is_offered: is_host, note }
    }
}
