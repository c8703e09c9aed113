//! What happens in a room, as sentences that are each said once.

use std::time::{Duration, Instant};

use crate::{
    cabinet::Game,
    friends::Circle,
    players::PlayerId,
    rooms::{MemberView, Remark, RemarkKind, RoomState, RoomView},
};

/// The time of a last call shifts a little whenever it crosses between nodes.
const CALL_JITTER: Duration = Duration::from_secs(1);

pub struct RoomNews {
    player: PlayerId,
    /// As it was on entering.
    circle: Circle,
    /// Said before anything else.
    opening: Vec<String>,
    /// The number of the latest remark that has been said.
    remarks_told: u64,
    /// The numbers of the members who have been said to be ready.
    ready_told: Vec<u32>,
    /// The end of the last call that has been announced.
    call_told: Option<Instant>,
}

impl RoomNews {
    pub fn new(player: PlayerId, circle: Circle, opening: Vec<String>) -> Self {
        Self { player, circle, opening, remarks_told: 0, ready_told: Vec::new(), call_told: None }
    }

    /// What is new since it was last asked. `game` is the one that a ping points into.
    pub fn take(&mut self, view: &RoomView, game: Option<&dyn Game>) -> Vec<String> {
        let mut news = std::mem::take(&mut self.opening);
        news.extend(self.take_remarks(&view.state, game));
        news.extend(self.take_ready(&view.state));
        news.extend(self.take_last_call(&view.state));
        news
    }

    fn take_remarks(&mut self, state: &RoomState, game: Option<&dyn Game>) -> Vec<String> {
        let is_news = |remark: &&Remark| {
            let is_own_arrival = remark.from == self.player && remark.kind == RemarkKind::Arrived;
            let is_muted = remark.kind.is_chosen() && self.circle.is_barred(remark.from);
            remark.number > self.remarks_told && !is_muted && !is_own_arrival
        };
        let remarks = state.remarks().iter().filter(is_news);
        let sentences = remarks.map(|remark| remark.sentence(game)).collect();
        // Not the highest ever told, since a room that moves to another node counts afresh.
        self.remarks_told = state.remarks().last().map_or(0, |remark| remark.number);
        sentences
    }

    /// A sentence for each member who has become ready, or stopped being so.
    fn take_ready(&mut self, state: &RoomState) -> Vec<String> {
        let ready = state.people().filter(|seat| seat.is_ready).map(|seat| seat.number).collect();
        let earlier: Vec<u32> = std::mem::replace(&mut self.ready_told, ready);
        // An earlier release numbers no seats, and a new round clears all marks at once.
        if state.party.is_none() || !state.phase.is_between_rounds() {
            return Vec::new();
        }
        let is_changed = |seat: &&MemberView| seat.is_ready != earlier.contains(&seat.number);
        let sentence = |seat: &MemberView| {
            format!("{} is {}.", seat.name, if seat.is_ready { "ready" } else { "not ready" })
        };
        state.people().filter(is_changed).map(sentence).collect()
    }

    /// `None` unless there is a new last call, or one has been brought forward.
    fn take_last_call(&mut self, state: &RoomState) -> Option<String> {
        let told = std::mem::replace(&mut self.call_told, state.last_call());
        let end = state.last_call()?;
        if told.is_some_and(|told| told <= end + CALL_JITTER) {
            return None;
        }
        let left = (end - Instant::now()).as_secs_f64().round();
        Some(format!("Last call: the round ends in {left} seconds."))
    }
}
