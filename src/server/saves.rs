//! Opening a level for one player, on a screen or as text: at its save, at the daily, or afresh.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use tokio::{sync::OnceCell, time::timeout};

use super::{
    dares, mistakes,
    save_lock::{SaveLock, SaveLocks},
};
use crate::{
    cabinet::{Actor, Daily, DailySeed, Entry, Level, LevelId, Refusal, Seed},
    cluster::Cut,
    friends::Chase,
    games::catalogue,
    players::{Player, PlayerId},
    pool::Requester,
    referee::{GameId, MOVES_AT_ONCE, Marks, Play, Save},
    rooms::Services,
    screens::UNRANKED,
    store::{Error, Lease, NodeId, Taken, with_timeout},
};

/// A node that takes longer over its last save is fenced off without it.
const LAST_SAVE_WITHIN: Duration = Duration::from_secs(2);

const NOT_DEALT: &str = "the board could not be dealt just now";
const DAILY_NEEDS_STORE: &str = "the daily needs the store, which is not available";

/// The first message of a stream about a save.
#[derive(Serialize, Deserialize)]
pub enum SaveRequest {
    /// The caller wants this save. Hanging up says that it is in the store.
    Yield(PlayerId, LevelId),
}

#[derive(Clone)]
pub struct Saves {
    locks: SaveLocks,
    /// Kept once it is read, so that a daily can be taken up again during an outage.
    secret: Arc<OnceCell<[u8; 32]>>,
    services: Services,
}

/// A level's save, which no other visit has now.
pub struct TakenSave {
    pub lock: SaveLock,
    pub lease: Lease,
    pub saved: Option<(Save, Vec<Entry>)>,
    /// The store could not be asked, so there may be a save after all.
    pub is_store_away: bool,
}

/// A game that is ready to be played.
pub struct Opened {
    pub play: Play,
    pub is_resumed: bool,
    /// What the player should be told.
    pub warning: Option<&'static str>,
    /// The dare that it answers.
    pub chase: Option<Box<Chase>>,
}

impl Saves {
    pub fn new(services: Services) -> Self {
        Self { locks: SaveLocks::default(), secret: Arc::default(), services }
    }

    /// Takes a level's save over from whichever visit has it, here or on another node.
    pub async fn take(&self, player: &Player, level: &LevelId) -> Result<TakenSave, String> {
        let retry_queue = &self.services.retry_queue;
        let mut lock = self.locks.take(player.id, level.clone()).await;
        self.recall(player, level).await;
        let mut taken = retry_queue.take(player, level).await;
        // A visit from before a key was linked has the game under another player's id.
        if let Ok(Taken { saved: Some((save, _)), .. }) = &taken
            && lock.take_game(save.id).await
        {
            timeout(LAST_SAVE_WITHIN, retry_queue.until_stored(player.id, Some(save.id)))
                .await
                .ok();
            taken = retry_queue.take(player, level).await;
        }
        match taken {
            Ok(Taken { lease, saved }) => {
                Ok(TakenSave { lock, lease, saved, is_store_away: false })
            }
            Err(newer @ Error::Newer) => Err(newer.to_string()),
            Err(_) => Ok(TakenSave {
                lock,
                lease: Lease::Unclaimed(Timestamp::now()),
                saved: None,
                is_store_away: true,
            }),
        }
    }

    /// Has the node that holds a save write its latest moves, and let go.
    async fn recall(&self, player: &Player, level: &LevelId) {
        let store = &self.services.store;
        if let Some(cluster) = &self.services.cluster
            && let Ok(holder) = with_timeout(store.holder(player, level.clone())).await
            && ![NodeId::ALONE, cluster.node].contains(&holder)
            && cluster.is_listed(holder).await != Ok(false)
        {
            let owner = with_timeout(store.id_of(player)).await.unwrap_or(player.id);
            let mut stream = cluster.call(holder, &SaveRequest::Yield(owner, level.clone()));
            // A stream breaks just after an outage, when the holder's waiting saves are about to land.
            let handed_over = async {
                if stream.receive::<()>().await == Err(Cut::Broken) {
                    std::future::pending().await
                }
            };
            timeout(LAST_SAVE_WITHIN, handed_over).await.ok();
        }
    }

    /// The other end of `recall`.
    pub async fn give_up(&self, player: PlayerId, level: LevelId) {
        let mut lock = self.locks.take(player, level.clone()).await;
        let game = with_timeout(self.services.store.saved_game(player, level)).await.ok().flatten();
        if let Some(game) = game {
            lock.take_game(game).await;
        }
        drop(lock);
        timeout(LAST_SAVE_WITHIN, self.services.retry_queue.until_stored(player, game)).await.ok();
    }

    /// May be slow. `None` for a daily at which the player has had their try, and may not practise.
    /// `dare` is the one to answer, at a level for dares.
    pub async fn open(
        &self,
        player: &Player,
        requester: Requester,
        level: Level,
        saved: Option<(Save, Vec<Entry>)>,
        dare: Option<GameId>,
    ) -> Result<Option<Opened>, String> {
        if level.is_dare() {
            return self.open_dare(player, requester, level, saved, dare).await.map(Some);
        }
        let level = catalogue::shared(level);
        let mut warning = None;
        if let Some((save, log)) = saved {
            match self.resume(requester, level.clone(), save, log).await? {
                Ok(mut play) => {
                    // Or else reconnecting would reroll what chance has yet to deal.
                    if level.daily.is_some() {
                        play.seed = Some(self.daily_seed(&level).await?);
                    }
                    return Ok(Some(Opened { play, is_resumed: true, warning, chase: None }));
                }
                Err(why) => tracing::error!(level = %level.id, %why, "a save does not replay"),
            }
            warning = Some("Sorry, your saved game was damaged; this is a new one.");
        }
        if let Some(from_loss) = level.lesson.as_ref().and_then(|lesson| lesson.from_loss) {
            let opening =
                mistakes::pose(&self.services, player, requester, &level, from_loss).await?;
            let play = Play::given(level, &opening, None, Marks::default());
            let play = play.map_err(|why| why.to_string())?;
            return Ok(Some(Opened { play, is_resumed: false, warning, chase: None }));
        }
        match level.daily {
            Some(daily) => {
                let dealt = self.deal_daily(player, requester, level, daily).await?;
                Ok(dealt.map(|dealt| Opened { warning: warning.or(dealt.warning), ..dealt }))
            }
            None => {
                let mut play = Play::new(level);
                self.deal_puzzle(requester, &mut play).await.map_err(|_| NOT_DEALT)?;
                Ok(Some(Opened { play, is_resumed: false, warning, chase: None }))
            }
        }
    }

    /// Does nothing to a game that waits for no deal.
    pub async fn deal_puzzle(&self, requester: Requester, play: &mut Play) -> Result<(), Refusal> {
        if let Some(work) = play.missing_deal()
            && let Some(deal) = self.services.pool.run(requester, work).await??
        {
            play.play(Actor::Chance, deal, Instant::now())?;
        }
        Ok(())
    }

    /// A level has one save, so a dare that has been begun there is finished before another.
    async fn open_dare(
        &self,
        player: &Player,
        requester: Requester,
        level: Level,
        saved: Option<(Save, Vec<Entry>)>,
        wanted: Option<GameId>,
    ) -> Result<Opened, String> {
        let chase = |id| dares::chase(&self.services, player, requester, &level, id);
        if let Some((save, log)) = saved {
            let is_wanted = wanted.is_none_or(|id| id == save.id);
            let chase = chase(save.id).await?.map(|(chase, _)| Box::new(chase));
            if (is_wanted || chase.is_some() && save.has_begun())
                && let Ok(mut play) =
                    self.resume(requester, level.clone().into(), save, log).await?
            {
                if let Some(chase) = &chase {
                    play.repeat_luck(chase.ghost.luck.clone());
                }
                let warning =
                    (!is_wanted).then_some("This dare was begun earlier, so it comes first.");
                return Ok(Opened { play, is_resumed: true, warning, chase });
            }
        }
        let id = wanted.ok_or(dares::NO_SUCH_DARE)?;
        let (chase, opening) = chase(id).await?.ok_or(dares::NO_SUCH_DARE)?;
        let play = Play::answering(id, level.clone(), &opening, chase.ghost.luck.clone());
        let play = play.map_err(|_| "that dare cannot be opened")?;
        Ok(Opened { play, is_resumed: false, warning: None, chase: Some(chase.into()) })
    }

    /// The inner error is for a damaged save.
    async fn resume(
        &self,
        requester: Requester,
        level: Arc<Level>,
        save: Save,
        log: Vec<Entry>,
    ) -> Result<Result<Play, Refusal>, String> {
        if log.len() <= MOVES_AT_ONCE {
            return Ok(Play::resume(level, &save, log));
        }
        let resumed =
            self.services.pool.run(requester, move || Play::resume(level, &save, log)).await;
        resumed
            .map_err(|_| "your saved game cannot be opened just now; try again in a moment".into())
    }

    async fn daily_seed(&self, level: &Level) -> Result<Seed, &'static str> {
        let read = || with_timeout(self.services.store.secret());
        let secret = self.secret.get_or_try_init(read).await.map_err(|_| DAILY_NEEDS_STORE)?;
        let name = match (level.daily_seed, level.daily) {
            (DailySeed::OfSeries, Some(daily)) => daily.series,
            _ => &level.id.0,
        };
        Ok(Sha256::new_with_prefix(secret).chain_update(name).finalize().into())
    }

    async fn deal_daily(
        &self,
        player: &Player,
        requester: Requester,
        level: Arc<Level>,
        daily: Daily,
    ) -> Result<Option<Opened>, String> {
        let store = &self.services.store;

        // Another connection may have had the try since this one came.
        let stored = with_timeout(store.profile(player)).await.map_err(|_| DAILY_NEEDS_STORE)?;
        let profile = stored.map(|(_, profile)| profile).unwrap_or_default();
        let seed = self.daily_seed(&level).await?;
        if profile.saves.iter().any(|save| save.level == level.id && !save.marks.practice) {
            return Err("your try at the daily cannot be opened just now".into());
        }
        let practice = profile.may_see(&level.id, catalogue::today());
        if !practice && profile.levels.contains_key(&level.id) {
            return Ok(None);
        }
        let is_unranked = !practice && !profile.overall.has_won_before(daily.day);
        let warning = is_unranked.then_some(UNRANKED);

        let deal = level.deal.clone();
        let dealt = self.services.pool.run(requester, move || deal(seed)).await;
        let opening = dealt.ok().flatten().ok_or(NOT_DEALT)?;
        let marks = Marks { practice, ..Marks::default() };
        let play =
            Play::given(level, &opening.moves, Some(seed), marks).map_err(|why| why.to_string())?;
        Ok(Some(Opened { play, is_resumed: false, warning, chase: None }))
    }
}
