//! A save has one owner at a time. The newer visit takes it over, once the older has saved.
//!
//! A seat is held under its player and level, and also under its game: linking a key or merging
//! accounts changes whose save it is, but not which game.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use tokio::{
    sync::{Notify, oneshot},
    time::timeout,
};

use crate::{games::LevelId, play::GameId, store::PlayerId, sync::lock};

const HANDOVER: Duration = Duration::from_secs(8);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Place {
    Level(PlayerId, LevelId),
    Game(GameId),
}

#[derive(Default)]
struct Holder {
    /// Each waits until its sender is dropped, which happens with the seat.
    newcomers: Mutex<Vec<oneshot::Sender<()>>>,
    claimed: Notify,
}

#[derive(Clone, Default)]
pub struct Seats(Arc<Mutex<HashMap<Place, Arc<Holder>>>>);

pub struct Seat {
    seats: Seats,
    holder: Arc<Holder>,
    level: Place,
    game: Option<GameId>,
}

impl Seats {
    pub async fn take(&self, player: PlayerId, level: LevelId) -> Seat {
        let level = Place::Level(player, level);
        let seat = Seat { seats: self.clone(), holder: Arc::default(), level, game: None };
        if let Some(handover) = seat.claim(seat.level.clone()) {
            timeout(HANDOVER, handover).await.ok();
        }
        seat
    }
}

impl Seat {
    /// True if another visit had the game, and so may have saved more of it.
    pub async fn take_game(&mut self, game: GameId) -> bool {
        let Some(handover) = self.claim_game(game) else { return false };
        timeout(HANDOVER, handover).await.ok();
        true
    }

    /// For a game that this visit has begun, before its first save lets anybody else find it.
    pub fn hold_game(&mut self, game: GameId) {
        self.claim_game(game);
    }

    fn claim_game(&mut self, game: GameId) -> Option<oneshot::Receiver<()>> {
        match self.game.replace(game) {
            Some(held) if held == game => return None,
            Some(earlier) => self.release(&Place::Game(earlier)),
            None => {}
        }
        self.claim(Place::Game(game))
    }

    /// Gives what to wait for, if somebody was there.
    fn claim(&self, place: Place) -> Option<oneshot::Receiver<()>> {
        let sitting = lock(&self.seats.0).insert(place, self.holder.clone())?;
        let (newcomer, handover) = oneshot::channel();
        lock(&sitting.newcomers).push(newcomer);
        sitting.claimed.notify_one();
        Some(handover)
    }

    fn release(&self, place: &Place) {
        let mut seats = lock(&self.seats.0);
        if seats.get(place).is_some_and(|holder| Arc::ptr_eq(holder, &self.holder)) {
            seats.remove(place);
        }
    }

    pub fn is_claimed(&self) -> bool {
        !lock(&self.holder.newcomers).is_empty()
    }

    /// False once a newcomer has given up waiting, and has loaded the save as it was.
    pub fn may_save(&self) -> bool {
        lock(&self.holder.newcomers).iter().all(|newcomer| !newcomer.is_closed())
    }

    pub async fn claimed(&self) {
        while !self.is_claimed() {
            self.holder.claimed.notified().await;
        }
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.release(&self.level);
        if let Some(game) = self.game {
            self.release(&Place::Game(game));
        }
    }
}
