//! Writes that must not be lost: they are tried until the store takes them, even after their visit.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex},
    time::Duration,
};

use tokio::time::{sleep, timeout};
use tokio_util::task::TaskTracker;

use crate::{
    games::{Entry, LevelId},
    limits::Gate,
    metrics::METRICS,
    play::{Finished, GameId, Save},
    store::{Error, Placing, Player, PlayerId, Progress, Reply, Result, SavedRoom, Store},
    sync::lock,
};

const RETRY_EVERY: Duration = Duration::from_secs(1);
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
    /// Games that have ended, but whose saves may still be in the store.
    ended: Arc<Mutex<HashSet<GameId>>>,
    /// Whole saves that the store may not have yet.
    unsaved: Arc<Mutex<HashMap<(PlayerId, LevelId), Progress>>>,
}

impl Keeper {
    pub fn new(store: Store, tasks: TaskTracker) -> Self {
        Self {
            store,
            tasks,
            waiting: Arc::new(Gate::new(MOST_WAITING)),
            ended: Arc::default(),
            unsaved: Arc::default(),
        }
    }

    /// After this, an outcome is shown as not saved yet.
    pub const PATIENCE: Duration = Duration::from_secs(1);

    /// The save as it will be once all waiting writes are done.
    pub async fn load(
        &self,
        player: &Player,
        level: &LevelId,
    ) -> Result<Option<(Save, Vec<Entry>)>> {
        let waiting = lock(&self.unsaved).get(&(player.id, level.clone())).cloned();
        let saved = match waiting.filter(|progress| !progress.began_blind) {
            Some(progress) => Some((progress.save, progress.entries)),
            None => promptly(self.store.load(player, level.clone())).await?,
        };
        Ok(saved.filter(|(save, _)| !lock(&self.ended).contains(&save.id)))
    }

    pub fn finish(
        &self,
        player: Player,
        game: Finished,
        log: Vec<Entry>,
    ) -> impl Reply<Option<Placing>> + use<> {
        let (id, ended) = (game.id, self.ended.clone());
        lock(&ended).insert(id);
        METRICS.finished(&game.level.0, game.summary.outcome.name());
        self.insist(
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
        self.insist(move |store| store.save(&player, progress.clone()), done)
    }

    pub fn save_room(&self, room: SavedRoom, log: Vec<Entry>) -> impl Reply<()> + use<> {
        self.insist(move |store| store.save_room(room.clone(), 0, log.clone()), || ())
    }

    pub fn close_room(&self, code: String) -> impl Reply<()> + use<> {
        self.insist(move |store| store.close_room(code.clone()), || ())
    }

    fn insist<T, R, W, D>(&self, write: W, done: D) -> impl Reply<T> + use<T, R, W, D>
    where
        T: Send + 'static,
        R: Reply<T>,
        W: Fn(&Store) -> R + Send + 'static,
        D: FnOnce() + Send + 'static,
    {
        // The first try joins the queue now, to keep its place among this visit's other writes.
        let (first, store, waiting) =
            (write(&self.store), self.store.clone(), self.waiting.clone());
        let task = self.tasks.spawn(async move {
            let mut result = first.await;
            let place = result.is_err().then(|| waiting.enter()).flatten();
            while place.is_some() && matches!(result, Err(Error::Unavailable(_))) {
                sleep(RETRY_EVERY).await;
                result = write(&store).await;
            }
            done();
            result.inspect_err(|error| tracing::error!(%error, "a game could not be stored"))
        });
        async { task.await.unwrap_or_else(|error| Err(Error::Unavailable(error.to_string()))) }
    }
}
