//! The task that owns a room: it takes messages in order, deals, and keeps the store up to date.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use futures_util::{FutureExt, future::BoxFuture};
use tokio::{
    sync::{mpsc, watch},
    time::{sleep_until, timeout},
};

use super::{
    adverts::{advert, roster_entry},
    bot::{BotAnswer, BotQuestion},
    error::JoinError,
    listings::Listings,
    message::{RoomMessage, Ticket},
    publishing::publish,
    results::{results, unfinished},
    room::Room,
    services::Services,
    view::{RoomView, Trouble},
};
use crate::{
    cabinet::Seed,
    leaderboards::RatingChange,
    players::{Player, PlayerId},
    pool::Requester,
    presence::Advert,
    store::{self, RetryQueue},
    support::{limits::Address, sync::or_never},
};

const SAVE_EVERY: Duration = Duration::from_secs(1);

struct RoomTask {
    room: Room,
    services: Services,
    listings: Listings,
    /// The founder's address, for the pool's shares. A host on another node has no address here.
    address: Address,
    /// How much of a co-op's log the store has been given.
    saved_length: usize,
    saved_at: Instant,
    /// The held seats that the store has been given.
    saved_seats: Vec<PlayerId>,
    saving: Option<BoxFuture<'static, store::Result<()>>>,
    /// Results that the store has not yet confirmed.
    recording: Option<BoxFuture<'static, store::Result<Vec<RatingChange>>>>,
    /// The bot's next move, on the pool.
    thinking: Option<BoxFuture<'static, BotAnswer>>,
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
        saved_length: 0,
        saved_at: Instant::now(),
        saved_seats: Vec::new(),
        saving: None,
        recording: None,
        thinking: None,
        tickets: HashMap::new(),
        is_superseded: false,
    };
    while !owner.is_superseded {
        let next_tick = owner.room.next_tick(Instant::now());
        let message = tokio::select! {
            biased;
            () = closing.cancelled() => break,
            answer = or_never(owner.thinking.as_mut()) => {
                owner.thinking = None;
                owner.room.take_answer(answer, Instant::now());
                None
            }
            message = messages.recv() => message,
            () = sleep_until(next_tick.into()) => None,
        };
        let now = Instant::now();
        match message {
            Some(RoomMessage::Join(player, ticket, view, answer)) => {
                let admitted = owner.admit(*player, ticket, view, now);
                answer.send(admitted).ok();
            }
            Some(RoomMessage::RoomCommand(player, command)) => {
                owner.room.obey(player, command, now)
            }
            Some(RoomMessage::Fault(player, fault)) => owner.room.record_fault(player, fault),
            Some(RoomMessage::Superseded) => owner.is_superseded = true,
            Some(RoomMessage::Close) => break,
            None => {}
        }
        owner.step(now).await;
        if owner.room.is_abandoned(now) && messages.is_empty() {
            break;
        }
    }
    if let Some((room, log)) = unfinished(&owner.room, 0, Instant::now()) {
        // Saved before the members are told, since they then look for the room in the store.
        timeout(RetryQueue::PATIENCE, owner.services.retry_queue.save_room(room, log)).await.ok();
    }
    owner.room.trouble = Some(Trouble::Unreachable);
    publish(&mut owner.room);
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
        self.room.join(player, &ticket, view, now)?;
        self.tickets.retain(|seated, _| self.room.members.seat_of(*seated).is_some());
        self.tickets.insert(id, ticket.number);
        Ok(())
    }

    async fn step(&mut self, now: Instant) {
        if self.room.tick(now) {
            self.record(now).await;
        }
        if let Some(question) = self.room.run_bot(now) {
            self.think(question);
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
            if result.is_err() {
                self.saved_length = 0;
            }
        }
        let length = self.room.shared().map_or(0, |play| play.log().len());
        let has_changed = length > self.saved_length || self.room.seated(now) != self.saved_seats;
        let may_save = self.saving.is_none() || self.is_delayed(now);
        if may_save && has_changed && now >= self.saved_at + SAVE_EVERY {
            self.save(now);
        }
        publish(&mut self.room);
        self.list(now);
    }

    /// The pool counts a room's work as its host's.
    fn requester(&self) -> Option<Requester> {
        Some(Requester { player: self.room.members.host()?, address: self.address })
    }

    fn think(&mut self, question: BotQuestion) {
        let pool = self.services.pool.clone();
        let requester = self.requester();
        let pass = question.pass();
        let thinking = async move {
            let Some(requester) = requester else { return pass };
            pool.run(requester, || question.answer()).await.unwrap_or(pass)
        };
        self.thinking = Some(thinking.boxed());
    }

    async fn deal(&mut self) {
        let Some(requester) = self.requester() else { return };
        let deal = self.room.next.deal.clone();
        let seed: Seed = rand::random();
        let services = &self.services;
        let dealt = tokio::select! {
            dealt = services.pool.run(requester, move || deal(seed)) => dealt,
            () = self.room.until_empty() => return,
            () = services.closing.cancelled() => return,
        };
        let Ok(Some(opening)) = dealt else { return self.room.postpone() };
        self.room.begin(opening, seed, Instant::now());
        self.room.tick(Instant::now());
        self.saved_length = 0;
        self.thinking = None;
        self.recording = None;
        self.room.trouble = None;
    }

    fn save(&mut self, now: Instant) {
        let is_delayed = self.is_delayed(now);
        let from = if is_delayed { 0 } else { self.saved_length };
        let Some((room, entries)) = unfinished(&self.room, from, now) else { return };
        self.saved_length = from + entries.len();
        self.saved_at = now;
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
            || self.saving.is_some() && now > self.saved_at + RetryQueue::SAVE_PATIENCE
    }

    async fn record(&mut self, now: Instant) {
        // The results take the place of any save that is still waiting.
        self.saving = None;
        let mut recording = self.services.retry_queue.finish_room(results(&self.room, now)).boxed();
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

    fn list(&mut self, now: Instant) {
        let room = &self.room;
        self.listings.update(room.code, roster_entry(room, now), room.is_spent(now));
        self.advert.show(advert(room, now));
    }
}

impl Drop for RoomTask {
    fn drop(&mut self) {
        self.listings.remove(self.room.code);
    }
}
