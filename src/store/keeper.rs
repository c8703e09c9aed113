//! Writes that must not be lost: they are tried until the store takes them, even after their visit.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use tokio::time::{sleep, timeout};
use tokio_util::task::TaskTracker;

use crate::{
    games::{Entry, LevelId},
    limits::Gate,
    metrics::METRICS,
    play::{Finished, GameId},
    store::{
        Error, Lease, Placing, Player, PlayerId, Progress, RatingChange, Reply, Result,
        RoomResults, SavedRoom, Store, Taken,
    },
    sync::lock,
};

const RETRY_EVERY: Duration = Duration::from_secs(1);
const LINES: usize = 64;
const MOST_WAITING: usize = 20_000;

/// For an answer that a visitor is waiting for.
pub async fn promptly<T>(reply: impl Future<Output = Result<T>>) -> Result<T> {
    timeout(Duration::from_secs(5), reply)
        .await
        .unwrap_or(Err(Error::Unavailable("no answer".into())))
}

#[derive(Clone)]
pub struct Keeper {
    store: Store,
    tasks: TaskTracker,
    waiting: Arc<Gate>,
    /// One owner's writes wait in the same line, since a streak depends on the order of results.
    lines: Arc<[tokio::sync::Mutex<()>; LINES]>,
    /// Games that have ended, but whose saves may still be in the store.
    ended: Arc<Mutex<HashMap<GameId, PlayerId>>>,
    /// Whole saves that the store may not have yet.
    unsaved: Arc<Mutex<HashMap<(PlayerId, LevelId), Progress>>>,
}

impl Keeper {
    pub fn new(store: Store, tasks: TaskTracker) -> Self {
        Self {
            store,
            tasks,
            waiting: Arc::new(Gate::new(MOST_WAITING)),
            lines: Arc::new(std::array::from_fn(|_| Default::default())),
            ended: Arc::default(),
            unsaved: Arc::default(),
        }
    }

    /// After this, an outcome is shown as not saved yet.
    pub const PATIENCE: Duration = Duration::from_secs(1);

    /// Takes a save, as it will be once all waiting writes are done. An error if the store is away
    /// and nothing waits.
    pub async fn take(&self, player: &Player, level: &LevelId) -> Result<Taken> {
        let waiting = lock(&self.unsaved).get(&(player.id, level.clone())).cloned();
        let will_stand = |waiting: &Progress, stored: &Taken| match waiting.lease {
            Lease::Held(_) => waiting.lease == stored.lease,
            Lease::Unclaimed(_) => stored.saved.is_none(),
        };
        let mut taken = match (promptly(self.store.take(player, level.clone())).await, waiting) {
            (Ok(stored), Some(waiting)) if will_stand(&waiting, &stored) => {
                Taken { saved: Some((waiting.save, waiting.entries)), ..stored }
            }
            (Err(_), Some(waiting)) => {
                Taken { lease: waiting.lease, saved: Some((waiting.save, waiting.entries)) }
            }
            (stored, _) => stored?,
        };
        taken.saved.take_if(|(save, _)| lock(&self.ended).contains_key(&save.id));
        Ok(taken)
    }

    pub fn waiting(&self) -> usize {
        lock(&self.unsaved).len() + lock(&self.ended).len()
    }

    /// Whether a last save or a result of the player's is still on its way to the store.
    pub fn has_waiting(&self, player: PlayerId, level: LevelId) -> bool {
        lock(&self.unsaved).contains_key(&(player, level))
            || lock(&self.ended).values().any(|own| *own == player)
    }

    pub fn finish(
        &self,
        player: Player,
        game: Finished,
        log: Vec<Entry>,
    ) -> impl Reply<Option<Placing>> + use<> {
        let (id, ended) = (game.id, self.ended.clone());
        lock(&ended).insert(id, player.id);
        METRICS.finished(&game.level.0, game.summary.outcome.name());
        self.insist(
            player.id.0,
            move |store| store.finish(&player, game.clone(), log.clone()),
            move || _ = lock(&ended).remove(&id),
        )
    }

    /// `progress` must hold the whole log.
    pub fn save(&self, player: Player, progress: Progress) -> impl Reply<()> + use<> {
        let (place, save, unsaved) =
            ((player.id, progress.save.level.clone()), progress.save.clone(), self.unsaved.clone());
        lock(&unsaved).insert(place.clone(), progress.clone());
        let done = move || {
            let mut unsaved = lock(&unsaved);
            if unsaved.get(&place).is_some_and(|latest| latest.save == save) {
                unsaved.remove(&place);
            }
        };
        self.insist(player.id.0, move |store| store.save(&player, progress.clone()), done)
    }

    pub fn save_room(&self, room: SavedRoom, log: Vec<Entry>) -> impl Reply<()> + use<> {
        self.insist(
            room.save.id.0,
            move |store| store.save_room(room.clone(), 0, log.clone()),
            || (),
        )
    }

    pub fn finish_room(&self, results: RoomResults) -> impl Reply<Vec<RatingChange>> + use<> {
        for (_, game, _) in &results.games {
            METRICS.finished(&game.level.0, game.summary.outcome.name());
        }
        let (owner, results) = (results.board.map_or(0, |board| board.0), Arc::new(results));
        self.insist(owner, move |store| store.finish_room(results.clone()), || ())
    }

    fn insist<T, R, W, D>(&self, owner: u64, write: W, done: D) -> impl Reply<T> + use<T, R, W, D>
    where
        T: Send + 'static,
        R: Reply<T>,
        W: Fn(&Store) -> R + Send + 'static,
        D: FnOnce() + Send + 'static,
    {
        // The first try joins the queue now, to keep its place among this visit's other writes.
        let (first, store, waiting) =
            (write(&self.store), self.store.clone(), self.waiting.clone());
        let lines = self.lines.clone();
        let task = self.tasks.spawn(async move {
            let is_away = |result: &Result<T>| matches!(result, Err(Error::Unavailable(_)));
            let mut result = first.await;
            if is_away(&result)
                && let Some(_place) = waiting.enter()
            {
                let _turn = lines[owner as usize % LINES].lock().await;
                result = write(&store).await;
                while is_away(&result) {
                    sleep(RETRY_EVERY).await;
                    result = write(&store).await;
                }
            }
            done();
            result.inspect_err(|error| match error {
                Error::Superseded => {
                    tracing::info!("a late write was dropped, as its game has gone on elsewhere")
                }
                _ => tracing::error!(%error, "a game could not be stored"),
            })
        });
        async { task.await.unwrap_or_else(|error| Err(Error::Unavailable(error.to_string()))) }
    }
}
