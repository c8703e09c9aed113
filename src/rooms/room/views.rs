//! What a room shows of itself: to its members, to the lobbies and to the roster.

use std::{sync::Arc, time::Instant};

use super::{Access, Room};
use crate::rooms::{
    member::Member,
    members::MOST_MEMBERS,
    view::{Glimpses, PartyState, Phase, RoomState, RoomView},
};
use crate::{
    cabinet::LevelId,
    cluster::RoomEntry,
    presence::{OpenRoom, WayIn},
};

impl Room {
    /// Its level, while it is a quick match that takes more racers.
    pub fn seeking(&self) -> Option<LevelId> {
        (self.access == Access::Quick && self.is_waiting() && self.members.all.len() < MOST_MEMBERS)
            .then(|| self.level.id.clone())
    }

    /// What the roster is to say of it.
    pub fn entry(&self, now: Instant) -> RoomEntry {
        RoomEntry { seeking: self.seeking(), seated: self.seated(now) }
    }

    /// What the lobbies are to say of it, if anybody may enter.
    pub fn advert(&self, now: Instant) -> Option<OpenRoom> {
        let code = self.code.to_string();
        let way_in = match self.access {
            _ if self.members.is_full(now) => return None,
            Access::Quick if self.is_waiting() => WayIn::QuickRace(code),
            Access::Listed => WayIn::Party(code),
            Access::Quick | Access::Private => return None,
        };
        let host = self.members.present().next()?;
        Some(OpenRoom {
            way_in,
            level: self.next.id.clone(),
            host: host.seat.player?,
            host_name: OpenRoom::name_of(&host.seat.name, &host.player.as_ref()?.settings),
            members: self.members.here(),
            rounds_played: self.rounds_played,
            is_playing: !self.phase.is_between_rounds(),
        })
    }

    pub fn state(&self) -> RoomState {
        let ended = self.shared().filter(|_| self.phase == Phase::Over);
        let party = PartyState {
            shared_outcome: ended.map(|play| play.status().outcome()),
            rounds_played: self.rounds_played,
            next: self.next.id.clone(),
            is_listed: self.access == Access::Listed,
            is_fixed: self.members.has_earlier_release(),
            last_call: self.round.as_ref().and_then(|round| round.last_call),
            remarks: self.remarks.to_vec(),
        };
        RoomState {
            code: self.code,
            is_quick_match: self.access == Access::Quick,
            phase: self.phase,
            host: self.members.host(),
            bot: self.bot,
            trouble: self.trouble,
            fault: self.fault,
            seats: self.members.all.iter().map(|member| member.seat.clone()).collect(),
            party: Some(party),
        }
    }

    /// Gives each member their view, if it has changed. This never waits for anybody.
    pub fn publish(&mut self) {
        self.settle_watchers();
        let state = Arc::new(self.state());
        for game in self.round.iter_mut().flat_map(|round| &mut round.games) {
            game.refresh(self.revealed_at);
        }
        let has_begun = matches!(self.phase, Phase::Playing | Phase::Over);
        let round = self.round.as_ref().filter(|_| has_begun);
        let live_of = |member: &Member| round?.game_of(member)?.live.clone();
        let glimpse_of =
            |member: &Member| Some((member.seat.number, round?.game_of(member)?.glimpse.clone()?));
        let glimpses: Arc<Glimpses> =
            Arc::new(self.members.all.iter().filter_map(glimpse_of).collect());
        for member in &self.members.all {
            let Some(view) = &member.view else { continue };
            let is_watched = |other: &&Member| Some(other.seat.number) == member.seat.watching;
            let board = live_of(member);
            let watched = self.members.all.iter().find(is_watched).and_then(live_of);
            view.send_if_modified(|view| {
                let is_same = |old: &RoomView| {
                    old.state == state
                        && old.board == board
                        && old.watched == watched
                        && old.glimpses == glimpses
                };
                let is_new = !view.as_ref().is_some_and(is_same);
                if is_new {
                    let level = self.level.clone();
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
    fn settle_watchers(&mut self) {
        if self.members.all.iter().all(|member| member.seat.watching.is_none()) {
            return;
        }
        let state = self.state();
        for Member { seat, .. } in &mut self.members.all {
            let allowed = state.watchable_by(seat);
            seat.watching.take_if(|number| allowed.iter().all(|other| other.number != *number));
        }
    }
}
