//! Finished games' logs, loaded once for all their viewers.

use std::sync::{Arc, Mutex};

use tokio::sync::OnceCell;

use crate::{
    cabinet::{Label, Review, Seed},
    games::catalogue,
    players::Profile,
    pool::{Pool, Requester},
    referee::{GameId, ReplayLog, demo},
    store::{RECENT_REPLAYS, Recording, Store, with_timeout},
    support::sync::lock,
};

/// Kept although nobody is viewing them, so that opening one again and again costs nothing.
const MOST_UNUSED: usize = 8;

/// The same on every node, since a browser may get each part of a demo from another.
const DEMO_SEED: Seed = [1; 32];

/// Why a game cannot be replayed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayError {
    #[error("the store is not available")]
    StoreAway,
    #[error("no finished game has the id {0}")]
    NoSuchGame(GameId),
    #[error("a daily's replays open once you have won it, or its day is over")]
    OpenDaily,
    #[error(
        "only bests, recent wins and each player's last {RECENT_REPLAYS} games keep their replay"
    )]
    NotKept,
    #[error("this version does not have that game")]
    UnknownLevel,
    #[error("that replay cannot be opened just now; try again in a moment")]
    Busy,
    #[error("that replay is damaged")]
    Damaged,
}

type Loading = Arc<OnceCell<Arc<ReplayLog>>>;

pub struct Replays {
    store: Store,
    pool: Pool,
    /// The latest last.
    logs: Mutex<Vec<(GameId, Loading)>>,
    /// One for each cabinet, made when it is first wanted.
    demos: Vec<OnceCell<Arc<ReplayLog>>>,
}

impl Replays {
    pub fn new(store: Store, pool: Pool) -> Self {
        let demos = catalogue::CABINETS.iter().map(|_| OnceCell::new()).collect();
        Self { store, pool, logs: Mutex::default(), demos }
    }

    /// A game and its log. The error is a clause.
    pub async fn open(
        &self,
        id: GameId,
        viewer: &Profile,
        requester: Requester,
    ) -> Result<(Recording, Arc<ReplayLog>), String> {
        let recording = self.find(id).await.map_err(|why| why.to_string())?;
        let log = self.log_of(&recording, viewer, requester).await;
        Ok((recording, log.map_err(|why| why.to_string())?))
    }

    /// Only finished games are ever found here, so that no live mine can be given away.
    pub async fn find(&self, id: GameId) -> Result<Recording, ReplayError> {
        let recording = with_timeout(self.store.recording(id)).await;
        recording.map_err(|_| ReplayError::StoreAway)?.ok_or(ReplayError::NoSuchGame(id))
    }

    pub async fn log_of(
        &self,
        recording: &Recording,
        viewer: &Profile,
        requester: Requester,
    ) -> Result<Arc<ReplayLog>, ReplayError> {
        if !viewer.may_see(&recording.game.level, catalogue::today()) {
            return Err(ReplayError::OpenDaily);
        }
        if !recording.has_log {
            return Err(ReplayError::NotKept);
        }
        let id = recording.game.public_id();
        let level = catalogue::level(&recording.game.level).ok_or(ReplayError::UnknownLevel)?;
        let load = async || {
            if !self.pool.has_share(requester.player) {
                return Err(ReplayError::Busy);
            }
            let entries = with_timeout(self.store.finished_log(id)).await;
            let entries = entries.map_err(|_| ReplayError::StoreAway)?;
            let checked = self.pool.run(requester, || ReplayLog::new(level, entries)).await;
            let checked = checked.map_err(|_| ReplayError::Busy)?;
            checked.map(Arc::new).map_err(|_| ReplayError::Damaged)
        };
        self.loading(id).get_or_try_init(load).await.cloned()
    }

    /// `None` for a game that has none, or while the pool has no room for it.
    pub async fn review(&self, log: Arc<ReplayLog>, requester: Requester) -> Option<Review> {
        log.level.review.as_ref()?;
        self.pool.run(requester, move || log.review()).await.ok()?
    }

    /// A game of the cabinet's that its bot has played.
    pub async fn demo(&self, cabinet: Label, requester: Requester) -> Option<Arc<ReplayLog>> {
        let index = catalogue::CABINETS.iter().position(|own| own.label() == cabinet)?;
        let play = move || {
            let level = catalogue::CABINETS[index].demo_level()?;
            let entries = demo(&level, DEMO_SEED)?;
            ReplayLog::new(level, entries).ok().map(Arc::new)
        };
        let make = async || self.pool.run(requester, play).await.ok().flatten().ok_or(());
        self.demos[index].get_or_try_init(make).await.ok().cloned()
    }

    fn loading(&self, id: GameId) -> Loading {
        let mut logs = lock(&self.logs);
        if let Some((_, loading)) = logs.iter().find(|(own, _)| *own == id) {
            return loading.clone();
        }
        let is_unused = |(_, loading): &mut (GameId, Loading)| {
            Arc::strong_count(loading) == 1
                && loading.get().is_none_or(|log| Arc::strong_count(log) == 1)
        };
        let older = logs.len().saturating_sub(MOST_UNUSED);
        logs.extract_if(..older, is_unused).for_each(drop);
        let loading = Loading::default();
        logs.push((id, loading.clone()));
        loading
    }
}
