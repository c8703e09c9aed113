//! Sending each member their view of the room, with no board that they may not see.

use std::sync::Arc;

use super::{
    member::Member,
    room::Room,
    view::{Glimpses, RoomView},
};

/// Gives each member their view, if it has changed. This never waits for anybody.
pub fn publish(room: &mut Room) {
    settle_watchers(room);
    let state = Arc::new(room.state());
    room.refresh_games();
    let round = room.round_on_show();
    let live_of = |member: &Member| round?.game_of(member)?.live.clone();
    let glimpse_of =
        |member: &Member| Some((member.seat.number, round?.game_of(member)?.glimpse.clone()?));
    let glimpses: Arc<Glimpses> =
        Arc::new(room.members.all.iter().filter_map(glimpse_of).collect());
    for member in &room.members.all {
        let Some(view) = &member.view else { continue };
        let is_watched = |other: &&Member| Some(other.seat.number) == member.seat.watching;
        let board = live_of(member);
        let watched = room.members.all.iter().find(is_watched).and_then(live_of);
        view.send_if_modified(|view| {
            let is_same = |old: &RoomView| {
                old.state == state
                    && old.board == board
                    && old.watched == watched
                    && old.glimpses == glimpses
            };
            let is_new = !view.as_ref().is_some_and(is_same);
            if is_new {
                let level = room.level.clone();
                *view = Some(RoomView {
                    level,
                    state: state.clone(),
                    board,
                    watched,
                    glimpses: glimpses.clone(),
                });
            }
            is_new
        });
    }
}

/// Stops all watching that is not allowed, before any board is sent.
fn settle_watchers(room: &mut Room) {
    if room.members.all.iter().all(|member| member.seat.watching.is_none()) {
        return;
    }
    let state = room.state();
    for Member { seat, .. } in &mut room.members.all {
        let allowed = state.watchable_by(seat);
        seat.watching.take_if(|number| allowed.iter().all(|other| other.number != *number));
    }
}
