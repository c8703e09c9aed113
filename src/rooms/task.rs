//! The task that owns a room: it takes messages in order, deals, and keeps the store up to date.

use std::{
    collections::HashMap,
    sync::Arc,
    time::{Duration, Instant},
};

use futures_util::{FutureExt, future::BoxFuture};
use tokio::{
    sync::{mpsc, watch},
    time::{timeout, timeout_at},
};

use super::{
    error::JoinError,
    listings::Listings,
    message::{RoomMessage, Ticket},
    room::Room,
    services::Services,
    view::{MemberView, Phase, RoomView, Trouble, result_id},
};
use crate::{
    cabinet::{Entry, Outcome, Seed},
    leaderboards::RatingChange,
    players::{Player, PlayerId},
    pool::Requester,
    presence::Advert,
    referee::Finished,
    store::{self, RetryQueue, RoomResults, SavedRoom},
    support::limits::Address,
};

const SAVE_EVERY: Duration = Duration::from_secs(1);

struct RoomTask {
    room: Room,
    services: Services,
    listings: Listings,
    /// Its founder's. A host on another node has none here for the pool to go by.
    address: Address,
    /// How much of a co-op's log the store has been given, and when.
    saved: (usize, Instant),
    /// The held seats that the store has been given.
    saved_seats: Vec<PlayerId>,
    saving: Option<BoxFuture<'static, store::Result<()>>>,
    /// Results that the store has not yet confirmed.
    recording: Option<BoxFuture<'static, store::Result<Vec<RatingChange>>>>,
    advert: Advert,
    /// The number of each member's latest ticket.
    tickets: HashMap<PlayerId, u64>,
    is_superseded: bool,
}

/// Runs a room until it is abandoned or closed, or the server stops.
pub async fn run(
    room: Room,
    address: Address,
    mut messages: mpsc::Receiver<RoomMessage>,
    services: Services,
    listings: Listings,
) {
    let closing = services.closing.clone();
    let mut owner = RoomTask {
        advert: services.presence.advert(),
        room,
        services,
        listings,
        address,
        saved: (0, Instant::now()),
        saved_seats: Vec::new(),
        saving: None,
        recording: None,
        tickets: HashMap::new(),
        is_superseded: false,
    };
    while !owner.is_superseded {
        let next = timeout_at(owner.room.next_tick(Instant::now()).into(), messages.recv());
        let Some(message) = closing.run_until_cancelled(next).await else { break };
        let now = Instant::now();
        match message {
            Ok(Some(RoomMessage::Join(player, ticket, view, answer))) => {
                let admitted = owner.admit(*player, ticket, view, now);
                answer.send(admitted).ok();
            }
            Ok(Some(RoomMessage::RoomCommand(player, command))) => {
                owner.room.obey(player, command, now)
            }
            Ok(Some(RoomMessage::Fault(player, fault))) => owner.room.record_fault(player, fault),
            Ok(Some(RoomMessage::Superseded)) => owner.is_superseded = true,
            Ok(Some(RoomMessage::Close)) => break,
            _ => {}
        }
        owner.step(now).await;
        if owner.room.is_abandoned(now) && messages.is_empty() {
            break;
        }
    }
    if let Some((room, log)) = owner.unfinished(0, Instant::now()) {
        // Before anybody is sent to look for it.
        timeout(RetryQueue::PATIENCE, owner.services.retry_queue.save_room(room, log)).await.ok();
    }
    owner.room.trouble = Some(Trouble::Unreachable);
    owner.room.publish();
}

impl RoomTask {
    fn admit(
        &mut self,
        player: Player,
        ticket: Ticket,
        view: watch::Sender<Option<RoomView>>,
        now: Instant,
    ) -> Result<(), JoinError> {
        let id = player.id;
        if ticket.is_return && self.tickets.get(&id).is_some_and(|&latest| latest != ticket.number)
        {
            return Err(JoinError::Taken);
        }
        self.room.join(player, view, now)?;
        self.tickets.retain(|seated, _| {
            self.room.members.iter().any(|member| member.seat.player == Some(*seated))
        });
        self.tickets.insert(id, ticket.number);
        Ok(())
    }

    async fn step(&mut self, now: Instant) {
        if self.room.tick(now) {
            self.record(now).await;
        }
        if let Some(result) = self.recording.as_mut().and_then(FutureExt::now_or_never) {
            self.recorded(&result);
        }
        if std::mem::take(&mut self.room.wants_board) {
            self.deal().await;
        }
        if let Some(result) = self.saving.as_mut().and_then(FutureExt::now_or_never) {
            self.is_superseded |= result == Err(store::Error::Superseded);
            self.room.trouble = result.is_err().then_some(Trouble::NotSaved);
            self.saving = None;
            self.saved.0 = result.map_or(0, |()| self.saved.0);
        }
        let length = self.room.shared.as_ref().map_or(0, |board| board.play.log().len());
        let has_changed = length > self.saved.0 || self.room.seated() != self.saved_seats;
        let may_save = self.saving.is_none() || self.is_delayed(now);
        if may_save && has_changed && now >= self.saved.1 + SAVE_EVERY {
            self.save(now);
        }
        self.room.publish();
        self.list();
    }

    async fn deal(&mut self) {
        let Some(host) = self.room.state().host else { return };
        let requester = Requester { player: host, address: self.address };
        let deal = self.room.level.deal.clone();
        let seed: Seed = rand::random();
        let services = &self.services;
        let dealt = tokio::select! {
            dealt = services.pool.run(requester, move || deal(seed)) => dealt,
            () = self.room.until_empty() => return,
            () = services.closing.cancelled() => return,
        };
        let Ok(Some(opening)) = dealt else {
            self.room.trouble = Some(Trouble::NotDealt);
            // A public race tries again after its usual wait.
            if let Phase::Waiting { starts_at } = &mut self.room.phase {
                *starts_at = None;
            }
            return;
        };
        self.room.begin(opening, seed, Instant::now());
        self.room.tick(Instant::now());
        self.saved.0 = 0;
        self.recording = None;
        self.room.trouble = None;
    }

    /// A co-op board that is still being played, with its log from this place on.
    fn unfinished(&self, from: usize, now: Instant) -> Option<(SavedRoom, Vec<Entry>)> {
        let room = &self.room;
        let play = &room.shared.as_ref().filter(|_| room.phase == Phase::Playing)?.play;
        let seat = |seat: &MemberView| Some((seat.player?, seat.name.parse().ok()?, seat.share));
        let seats = room.members.iter().filter_map(|member| seat(&member.seat)).collect();
        Some((
            SavedRoom {
                code: room.code.to_string(),
                save: play.save(now),
                seats,
                held: room.seated(),
            },
            play.log()[from..].to_vec(),
        ))
    }

    fn save(&mut self, now: Instant) {
        let is_delayed = self.is_delayed(now);
        let from = if is_delayed { 0 } else { self.saved.0 };
        let Some((room, entries)) = self.unfinished(from, now) else { return };
        self.saved = (from + entries.len(), now);
        self.saved_seats.clone_from(&room.held);
        self.saving = Some(if is_delayed {
            self.room.trouble = Some(Trouble::NotSaved);
            self.services.retry_queue.save_room(room, entries).boxed()
        } else {
            self.services.store.save_room(room, from, entries).boxed()
        });
    }

    /// While the store is away, each save is whole and waits on this node's disk.
    fn is_delayed(&self, now: Instant) -> bool {
        self.room.trouble == Some(Trouble::NotSaved)
            || self.saving.is_some() && now > self.saved.1 + RetryQueue::SAVE_PATIENCE
    }

    async fn record(&mut self, now: Instant) {
        let retry_queue = self.services.retry_queue.clone();
        let state = self.room.state();
        let shared = self
            .room
            .shared
            .as_ref()
            .map(|board| (board.play.finish(now, 0), Arc::from(board.play.log())));
        // The results take the place of any save that is still waiting.
        self.saving = None;
        let mut games = Vec::new();
        let mut places = Vec::new();
        for member in &self.room.members {
            let own = member.play.as_ref().map(|board| {
                let mut game = board.play.finish(now, 0);
                game.summary.outcome = state.outcome_of_race(&member.seat);
                game.summary.figures.insert("place".into(), state.place(&member.seat) as f64);
                (game, Arc::from(board.play.log()))
            });
            // A race that the servers spoiled is nobody's loss.
            let own = own.filter(|(game, _)| game.summary.outcome != Outcome::Abandoned);
            let took_part = member.is_here() || member.seat.share > 0.0;
            let Some((player, (game, log))) =
                member.player.clone().zip(own.or(shared.clone().filter(|_| took_part)))
            else {
                continue;
            };
            let mut game = Finished { id: result_id(game.id, player.id), ..game };
            game.summary.figures.insert("share".into(), member.seat.share);
            places.push(state.place(&member.seat));
            games.push((player, game, log));
        }
        let code = self.room.code.to_string();
        let board = shared.map(|(game, _)| game.id);
        let places = (state.is_rated() && state.fault.is_none()).then_some(places);
        let mut recording =
            retry_queue.finish_room(RoomResults { code, board, games, places }).boxed();
        match timeout(RetryQueue::PATIENCE, &mut recording).await {
            Ok(result) => self.recorded(&result),
            Err(_) => {
                self.recording = Some(recording);
                self.room.trouble = Some(Trouble::NotSaved);
            }
        }
    }

    fn recorded(&mut self, result: &store::Result<Vec<RatingChange>>) {
        for change in result.iter().flatten() {
            self.room.show_rating(change);
        }
        self.is_superseded |= *result == Err(store::Error::Superseded);
        self.recording = None;
        self.room.revealed_at = result.is_ok().then(Instant::now);
        self.room.trouble = result.is_err().then_some(Trouble::NotSaved);
    }

    fn list(&mut self) {
        let room = &self.room;
        self.listings.update(room.code, room.entry(), room.is_spent());
        self.advert.show(room.advert());
    }
}

impl Drop for RoomTask {
    fn drop(&mut self) {
        self.listings.remove(self.room.code);
    }
}
