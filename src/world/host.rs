//! The world on the node that owns it. Its lock orders all moves, and is never held across a wait.

use std::{
    sync::{Mutex, MutexGuard},
    time::{Duration, Instant},
};

use tokio::{sync::watch, time::timeout};
use tokio_util::sync::CancellationToken;

use super::{
    audience::Audience, chunk_cache::ChunkCache, messages::WorldTrouble, pacer::Pacer,
    residents::Residents, unsaved::UnsavedMoves,
};
use crate::{
    cabinet::{
        Refusal,
        world::{Chunk, ChunkId, MoveEffect, Point, REACH, Region, WorldMove, WorldRules},
    },
    players::PlayerId,
    store::{PlayerKind, Store, WorldNumber, WorldTotals, with_timeout},
    support::sync::lock,
};

/// Moves stop once the last save is this old, so a crash loses no more than this. It also keeps two
/// hosts from overlapping: a node is not taken for dead until well after that.
const MOST_UNSAVED: Duration = Duration::from_secs(2);
/// How long a move waits for a save that is late.
const WAIT_FOR_SAVE: Duration = Duration::from_secs(3);
/// A read is made again if chunks were let go meanwhile, which is every few seconds at most.
pub const MOST_READS: usize = 4;

pub struct HostState {
    pub cache: ChunkCache,
    pub audience: Audience,
    pub residents: Residents,
    pub unsaved: UnsavedMoves,
    /// Of all programs together.
    pub programs: Pacer,
    /// See `WorldTotals::east`.
    pub east: Point,
}

pub struct Host {
    pub world: WorldNumber,
    pub rules: &'static dyn WorldRules,
    pub store: Store,
    /// Every move before this moment is on disk, and the world was this node's at it.
    pub saved_until: watch::Sender<Instant>,
    /// Cancelled once it takes no more moves.
    pub closed: CancellationToken,
    seed: [u8; 32],
    state: Mutex<HostState>,
}

pub fn store_away() -> Refusal {
    Refusal::new(WorldTrouble::StoreAway.sentence())
}

impl Host {
    /// `claimed_at` is a moment before the store granted the claim.
    pub fn new(
        store: Store,
        rules: &'static dyn WorldRules,
        totals: &WorldTotals,
        seed: [u8; 32],
        claimed_at: Instant,
    ) -> Self {
        let state = HostState {
            cache: ChunkCache::default(),
            audience: Audience::default(),
            residents: Residents::default(),
            unsaved: UnsavedMoves::default(),
            programs: Pacer::default(),
            east: totals.east,
        };
        Self {
            world: totals.number,
            rules,
            store,
            saved_until: watch::Sender::new(claimed_at),
            closed: CancellationToken::new(),
            seed,
            state: Mutex::new(state),
        }
    }

    pub fn state(&self) -> MutexGuard<'_, HostState> {
        lock(&self.state)
    }

    /// Reads what is not in memory of the region, and then acts while all of it is.
    pub async fn with_land<T>(
        &self,
        region: Region,
        act: impl FnOnce(&mut HostState) -> T,
    ) -> Result<T, Refusal> {
        for _ in 0..=MOST_READS {
            let (missing, sweeps) = {
                let mut state = self.state();
                let missing = state.cache.touch(region, Instant::now());
                if missing.is_empty() {
                    return Ok(act(&mut state));
                }
                (missing, state.cache.sweeps)
            };
            let chunks = self.read(&missing).await?;
            let cache = &mut self.state().cache;
            if cache.sweeps == sweeps {
                for (id, chunk) in missing.into_iter().zip(chunks) {
                    cache.add(id, chunk, Instant::now());
                }
            }
        }
        Err(store_away())
    }

    async fn read(&self, ids: &[ChunkId]) -> Result<Vec<Chunk>, Refusal> {
        let stored = with_timeout(self.store.world_chunks(self.world, ids.into())).await;
        let unpack = |(&id, packed): (&ChunkId, Option<Vec<u8>>)| match packed {
            None => Ok(Chunk::untouched()),
            Some(packed) => self.rules.unpack(&self.seed, id, &packed).ok_or_else(|| {
                tracing::error!(?id, "a chunk of the world does not decode");
                Refusal::new("This part of the world cannot be read.")
            }),
        };
        ids.iter().zip(stored.map_err(|_| store_away())?).map(unpack).collect()
    }

    /// Waits for a save that makes `saved_until` late enough.
    pub async fn until_saved(
        &self,
        is_late_enough: impl Fn(&Instant) -> bool,
    ) -> Result<(), Refusal> {
        let mut saved_until = self.saved_until.subscribe();
        let saved = timeout(WAIT_FOR_SAVE, saved_until.wait_for(is_late_enough)).await;
        saved.map(drop).map_err(|_| store_away())
    }

    /// Acts when a move may be made at a point, with all the land that the move and its save need.
    pub async fn with_move_at<T>(
        &self,
        at: Point,
        act: impl FnOnce(&mut HostState) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let is_recent = |saved_until: &Instant| saved_until.elapsed() < MOST_UNSAVED;
        self.until_saved(is_recent).await?;
        // A save looks for edges in the chunks beside a change, and for that one cell beyond them.
        let needed = Region::around(at, REACH + 1 + ChunkId::SIDE as u16);
        let acted = self.with_land(needed, |state| {
            if self.closed.is_cancelled() {
                return Err(Refusal::new(WorldTrouble::Unreachable.sentence()));
            }
            if !is_recent(&self.saved_until.borrow()) {
                return Err(store_away());
            }
            act(state)
        });
        acted.await?
    }

    /// Within `with_move_at`. Without a player, the move is the world's own.
    pub fn play(
        &self,
        state: &mut HostState,
        step: &WorldMove,
        by: Option<(PlayerId, PlayerKind)>,
    ) -> Result<MoveEffect, Refusal> {
        let colour = by.map_or(0, |(player, _)| player.colour());
        let effect = self.rules.play(&self.seed, &state.cache.land, step, colour)?;
        for &(at, plot) in &effect.changes {
            state.cache.land.set(at, plot);
            if effect.gains.opened > 0 && at.x() > state.east.x() {
                state.east = at;
            }
        }
        state.unsaved.add_effect(&effect, by);
        state.audience.show_changes(&effect.changes, &state.cache.land);
        Ok(effect)
    }

    /// Has the world open a safe cell near this one.
    pub async fn give(&self, near: Point) -> Result<(), Refusal> {
        let find = |state: &mut HostState| self.rules.gift(&self.seed, &state.cache.land, near);
        let Some(gift) = self.with_land(Region::around(near, REACH), find).await? else {
            return Err(Refusal::new("No certain move has been found."));
        };
        // It is refused if a player has just opened that cell, which does as well.
        self.with_move_at(gift.at, |state| Ok(self.play(state, &gift, None).ok())).await.map(drop)
    }
}
