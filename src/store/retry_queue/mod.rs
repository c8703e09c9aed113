//! Writes that must not be lost: they are tried until the store takes them, even after their visit,
//! and wait on this node's disk in case it stops meanwhile.

mod backlog;
mod file;
mod patience;
mod spool;
mod spooler;
mod write;

use std::{
    path::Path,
    sync::{Arc, Mutex},
    time::Duration,
};

use futures_util::{TryFutureExt, future::join_all};
pub use patience::with_timeout;
use tokio::time::{sleep, timeout};
use tokio_util::task::TaskTracker;

use self::{
    backlog::Backlog,
    spool::Spool,
    spooler::Spooler,
    write::{NodeWrite, Slot, Stored, Write},
};
use super::{Error, Progress, Reply, Result, RoomResults, SavedRoom, Store, Taken, lease::Lease};
use crate::{
    cabinet::{Entry, LevelId},
    leaderboards::{Placing, RatingChange},
    players::{Player, PlayerId},
    referee::{Finished, GameId, Save},
    support::{limits::Gate, metrics::METRICS, sync::lock},
};

const RETRY_EVERY: Duration = Duration::from_secs(1);
const QUEUES: usize = 64;
const MOST_WAITING: usize = 20_000;
/// A start waits this long for the writes that the last run left.
const LEFT_OVER_WITHIN: Duration = Duration::from_secs(10);

/// The way to the store for writes that must outlast an outage.
#[derive(Clone)]
pub struct RetryQueue {
    store: Store,
    tasks: TaskTracker,
    retrying: Arc<Gate>,
    /// One owner's writes wait in the same queue, since a streak depends on the order of results.
    queues: Arc<[tokio::sync::Mutex<()>; QUEUES]>,
    backlog: Arc<Mutex<Backlog>>,
    /// `None` if the data folder cannot be written, which a node on PostgreSQL can do without.
    spooler: Option<Arc<Spooler>>,
}

impl RetryQueue {
    /// After this, an outcome is shown as not saved yet.
    pub const PATIENCE: Duration = Duration::from_secs(1);
    /// After this, a game's saves are taken to be delayed.
    pub const SAVE_PATIENCE: Duration = Duration::from_secs(3);

    pub async fn start(store: Store, tasks: TaskTracker, data_dir: &Path) -> Self {
        let backlog: Arc<Mutex<Backlog>> = Arc::default();
        let opened = Spool::open(data_dir).inspect_err(|error| {
            let folder = data_dir.display();
            tracing::warn!(%folder, %error, "writes that wait out an outage cannot be kept on disk");
        });
        let (spool, left_over) = opened.ok().unzip();
        let retry_queue = Self {
            store,
            tasks,
            retrying: Arc::new(Gate::new(MOST_WAITING)),
            queues: Arc::new(std::array::from_fn(|_| Default::default())),
            spooler: spool.map(|spool| Arc::new(Spooler::new(spool, backlog.clone()))),
            backlog,
        };
        let left_over = left_over.unwrap_or_default();
        if !left_over.is_empty() {
            tracing::info!(writes = left_over.len(), "storing what was waiting at the last stop");
        }
        let replies: Vec<_> = left_over.into_iter().map(|write| retry_queue.retry(write)).collect();
        if let Some(spooler) = &retry_queue.spooler {
            tokio::spawn(spooler.clone().run());
        }
        timeout(LEFT_OVER_WITHIN, join_all(replies)).await.ok();
        retry_queue
    }

    /// Leaves whatever still waits on disk, for the next start.
    pub async fn stop(&self) -> anyhow::Result<()> {
        let spooled = match &self.spooler {
            Some(spooler) => spooler.clone().write_if_waited(Duration::ZERO).await,
            None => Err(std::io::Error::other("the data folder cannot be written")),
        };
        match (self.waiting(), spooled) {
            (0, _) => {}
            (writes, Ok(())) => tracing::warn!(writes, "the next start will store what is waiting"),
            (writes, Err(error)) => anyhow::bail!("{writes} saves and results are lost: {error}"),
        }
        Ok(())
    }

    /// Takes a save, as it will be once all waiting writes are done. An error if the store is away
    /// and nothing waits.
    pub async fn take(&self, player: &Player, level: &LevelId) -> Result<Taken> {
        let waiting = match lock(&self.backlog).get(&Slot::Save(player.id, level.clone())) {
            Some(Write::Save(_, progress)) => Some(progress.clone()),
            _ => None,
        };
        let will_stand = |waiting: &Progress, stored: &Taken| match waiting.lease {
            Lease::Held(_) => waiting.lease == stored.lease,
            Lease::Unclaimed(_) => stored.saved.is_none(),
        };
        let mut taken = match (with_timeout(self.store.take(player, level.clone())).await, waiting)
        {
            (Ok(stored), Some(waiting)) if will_stand(&waiting, &stored) => {
                Taken { saved: Some((waiting.save, waiting.entries)), ..stored }
            }
            (Err(Error::Unavailable(_)), Some(waiting)) => {
                Taken { lease: waiting.lease, saved: Some((waiting.save, waiting.entries)) }
            }
            (stored, _) => stored?,
        };
        taken.saved.take_if(|(save, _)| lock(&self.backlog).get(&Slot::Result(save.id)).is_some());
        Ok(taken)
    }

    /// How many writes the store has not confirmed.
    pub fn waiting(&self) -> usize {
        lock(&self.backlog).writes().len()
    }

    /// Resolves once no save or result of this game, or of this player, is on its way to the store.
    pub async fn until_stored(&self, player: PlayerId, game: Option<GameId>) {
        let concerns = |write: &Write| {
            write.game().is_some_and(|own| Some(own) == game || write.owner() == player.0)
        };
        while lock(&self.backlog).writes().any(concerns) {
            sleep(Duration::from_millis(5)).await;
        }
    }

    /// Records a finished game.
    pub fn finish(
        &self,
        player: Player,
        game: Finished,
        log: Vec<Entry>,
    ) -> impl Reply<Option<Placing>> + use<> {
        METRICS.finished(&game.level.0, game.summary.outcome.name());
        self.write(Write::Result(player, game, log)).map_ok(|stored| stored.placing)
    }

    /// `progress` must hold the whole log.
    pub fn save(&self, player: Player, progress: Progress) -> impl Reply<()> + use<> {
        self.write(Write::Save(player, progress)).map_ok(drop)
    }

    /// Drops the save of a game that never got going.
    pub fn discard(&self, player: &Player, save: Save) -> impl Reply<()> + use<> {
        lock(&self.backlog).drop_save(&Slot::Save(player.id, save.level.clone()), save.id);
        self.wake_spooler();
        self.store.discard(player, save)
    }

    pub fn save_room(&self, room: SavedRoom, log: Vec<Entry>) -> impl Reply<()> + use<> {
        self.write(Write::Room(room, log)).map_ok(drop)
    }

    pub fn finish_room(&self, results: RoomResults) -> impl Reply<Vec<RatingChange>> + use<> {
        for (_, game, _) in &results.games {
            METRICS.finished(&game.level.0, game.summary.outcome.name());
        }
        self.write(Write::RoomResults(Arc::new(results))).map_ok(|stored| stored.ratings)
    }

    fn write(&self, write: Write) -> impl Reply<Stored> + use<> {
        self.retry(NodeWrite { node: self.store.node, write: Arc::new(write) })
    }

    fn wake_spooler(&self) {
        if let Some(spooler) = &self.spooler {
            spooler.changed.notify_one();
        }
    }

    fn retry(&self, waiting: NodeWrite) -> impl Reply<Stored> + use<> {
        let store = Store { node: waiting.node, ..self.store.clone() };
        let write = waiting.write.clone();
        let id = lock(&self.backlog).add(waiting);
        self.wake_spooler();
        // The first try joins the queue now, to keep its place among this visit's other writes.
        let first = write.send(&store);
        let retry_queue = self.clone();
        let task = self.tasks.spawn(async move {
            let mut result = first.await;
            if is_away(&result)
                && let Some(_place) = retry_queue.retrying.enter()
            {
                let retries = retry_queue.until_answered(&write, &store);
                // A later write has all that this one has.
                let Some(answer) = id.replaced.run_until_cancelled(retries).await else {
                    return result;
                };
                result = answer;
            }
            match &result {
                Ok(_) => {}
                Err(Error::Newer) => {
                    tracing::warn!("a write needs a newer version, and waits for the upgrade");
                    return result;
                }
                Err(Error::Superseded) => {
                    tracing::info!("a late write was dropped, as its game has gone on elsewhere")
                }
                Err(error) => tracing::error!(%error, "a game could not be stored"),
            }
            lock(&retry_queue.backlog).confirm(&write.slot(), &id);
            retry_queue.wake_spooler();
            result
        });
        async { task.await.unwrap_or_else(|error| Err(Error::Unavailable(error.to_string()))) }
    }

    async fn until_answered(&self, write: &Write, store: &Store) -> Result<Stored> {
        let _turn = self.queues[write.owner() as usize % QUEUES].lock().await;
        loop {
            let result = write.send(store).await;
            if !is_away(&result) {
                return result;
            }
            sleep(RETRY_EVERY).await;
        }
    }
}

fn is_away(result: &Result<Stored>) -> bool {
    matches!(result, Err(Error::Unavailable(_)))
}
