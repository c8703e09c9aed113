//! What a room gives the store: an unfinished co-op board, and the results of a round.

use std::{sync::Arc, time::Instant};

use super::{
    member::Member,
    room::Room,
    view::{MemberView, Phase, RoomState},
};
use crate::{
    cabinet::{Entry, Outcome},
    referee::{Finished, Play},
    store::{RoomResults, SavedRoom, result_id},
};

/// A co-op board that is still being played, with its log from this place on.
pub fn unfinished(room: &Room, from: usize, now: Instant) -> Option<(SavedRoom, Vec<Entry>)> {
    let play = room.shared().filter(|_| room.phase == Phase::Playing)?;
    let seat = |seat: &MemberView| Some((seat.player?, seat.name.parse().ok()?, seat.share));
    let seats = room.members.all.iter().filter_map(|member| seat(&member.seat)).collect();
    let code = room.code.to_string();
    let saved = SavedRoom { code, save: play.save(now), seats, held: room.seated(now) };
    Some((saved, play.log()[from..].to_vec()))
}

/// Of the round that has just ended.
pub fn results(room: &Room, now: Instant) -> RoomResults {
    let state = room.state();
    // A shared board's log is long, and so is copied once for all.
    let shared = room.shared().map(|play| (play.finish(now, 0), Arc::from(play.log())));
    let mut games = Vec::new();
    let mut places = Vec::new();
    for member in &room.members.all {
        let played = match &shared {
            Some(shared) => (member.is_here() || member.seat.share > 0.0).then(|| shared.clone()),
            None => room.play_of(member).and_then(|play| own_result(member, play, &state, now)),
        };
        let Some((player, (mut game, log))) = member.player.clone().zip(played) else { continue };
        game.id = result_id(game.id, player.id);
        if member.seat.pairing.is_none() {
            game.summary.figures.insert("share".into(), member.seat.share);
        }
        places.push(state.place(&member.seat));
        games.push((player, game, log));
    }
    RoomResults {
        code: room.code.to_string(),
        board: shared.map(|(game, _)| game.id),
        games,
        places: (state.is_rated() && state.fault.is_none()).then_some(places),
    }
}

/// A member's result in a race or a match. `None` if a server fault ended it, which counts as no
/// loss.
fn own_result(
    member: &Member,
    play: &Play,
    state: &RoomState,
    now: Instant,
) -> Option<(Finished, Arc<[Entry]>)> {
    let mut game = play.finish(now, 0);
    if let Some(pairing) = &member.seat.pairing {
        game.summary = play.game.summary(pairing.seat, play.clock.read(now));
        game.leaderboards.clear();
        // The two share a game, and only one may be a program.
        game.marks.machine = member.is_machine;
    } else {
        game.summary.figures.insert(Finished::PLACE.into(), state.place(&member.seat) as f64);
    }
    // At these levels a score is a rating, which only the store may give.
    game.summary.score = None;
    game.summary.outcome = state.outcome(&member.seat);
    (game.summary.outcome != Outcome::Abandoned).then(|| (game, Arc::from(play.log())))
}
