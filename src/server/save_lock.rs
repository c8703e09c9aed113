//! A save has one owner at a time. The newer visit takes it over, once the older has saved.
//!
//! A lock is held under its player and level, and also under its game: linking a key or merging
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

use crate::{cabinet::LevelId, players::PlayerId, referee::GameId, support::sync::lock};

const HANDOVER: Duration = Duration::from_secs(8);

#[derive(Clone, PartialEq, Eq, Hash)]
enum LockKey {
    Level(PlayerId, LevelId),
    Game(GameId),
}

#[derive(Default)]
struct Holder {
    /// Each waits until its sender is dropped, which happens with the lock.
    newcomers: Mutex<Vec<oneshot::Sender<()>>>,
    claimed: Notify,
}

#[derive(Clone, Default)]
pub struct SaveLocks(Arc<Mutex<HashMap<LockKey, Arc<Holder>>>>);

pub struct SaveLock {
    save_locks: SaveLocks,
    holder: Arc<Holder>,
    level: LockKey,
    game: Option<GameId>,
}

impl SaveLocks {
    pub async fn take(&self, player: PlayerId, level: LevelId) -> SaveLock {
        let level = LockKey::Level(player, level);
        let save_lock =
            SaveLock { save_locks: self.clone(), holder: Arc::default(), level, game: None };
        if let Some(handover) = save_lock.claim(save_lock.level.clone()) {
            timeout(HANDOVER, handover).await.ok();
        }
        save_lock
    }
}

impl SaveLock {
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
            Some(earlier) => self.release(&LockKey::Game(earlier)),
            None => {}
        }
        self.claim(LockKey::Game(game))
    }

    /// Gives what to wait for, if somebody was there.
    fn claim(&self, place: LockKey) -> Option<oneshot::Receiver<()>> {
        let sitting = lock(&self.save_locks.0).insert(place, self.holder.clone())?;
        let (newcomer, handover) = oneshot::channel();
        lock(&sitting.newcomers).push(newcomer);
        sitting.claimed.notify_one();
        Some(handover)
    }

    fn release(&self, place: &LockKey) {
        let mut save_locks = lock(&self.save_locks.0);
        if save_locks.get(place).is_some_and(|holder| Arc::ptr_eq(holder, &self.holder)) {
            save_locks.remove(place);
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

impl Drop for SaveLock {
    fn drop(&mut self) {
        self.release(&self.level);
        if let Some(game) = self.game {
            self.release(&LockKey::Game(game));
        }
    }
}
