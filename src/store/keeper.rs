//! Writes that must not be lost: they are tried until the store takes them, even after their visit.

use std::{
    collections::HashSet,
    sync::{Arc, Mutex},
    time::Duration,
};

use tokio::time::{sleep, timeout};
use tokio_util::task::TaskTracker;

use crate::{
    games::Entry,
    limits::Gate,
    metrics::METRICS,
    play::{Finished, GameId},
    store::{Error, Placing, Player, Progress, Reply, Result, Store},
    sync::lock,
};

const RETRY_EVERY: Duration = Duration::from_secs(1);
const MOST_WAITING: usize = 20_000;

/// For an answer that a visitor is waiting for.
pub async fn promptly<T>(reply: impl Reply<T>) -> Result<T> {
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
}

impl Keeper {
    pub fn new(store: Store, tasks: TaskTracker) -> Self {
        Self { store, tasks, waiting: Arc::new(Gate::new(MOST_WAITING)), ended: Arc::default() }
    }

    pub fn has_ended(&self, game: GameId) -> bool {
        lock(&self.ended).contains(&game)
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

    pub fn save(&self, player: Player, progress: Progress) -> impl Reply<()> + use<> {
        self.insist(move |store| store.save(&player, progress.clone()), || ())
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
