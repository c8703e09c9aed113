//! Finding the world's owner, or becoming it.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::{sync::Mutex, time::timeout};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use super::{
    attendant::{Parting, WorldPaces, attend},
    host::Host,
    messages::{WorldEntrant, WorldTrouble},
    remote::{self, WorldCall},
    saver::WorldSaver,
    stay::{Stay, StayEnd},
};
use crate::{
    cabinet::world::WorldRules,
    cluster::{Cluster, PeerStream},
    store::{NodeId, Store, WorldClaim, with_timeout},
};

/// What the store has said of the owner holds for this long, so that a crowd asks only once.
const SEARCH_EVERY: Duration = Duration::from_millis(250);

#[derive(Clone)]
enum WorldOwner {
    Here(Arc<Host>),
    Elsewhere(NodeId),
    Unknown,
}

/// This node's way into the shared world.
#[derive(Clone)]
pub struct Worlds {
    store: Store,
    cluster: Option<Arc<Cluster>>,
    closing: CancellationToken,
    tasks: TaskTracker,
    paces: WorldPaces,
    search: Arc<Mutex<OwnerSearch>>,
}

#[derive(Default)]
struct OwnerSearch {
    latest: Option<(WorldOwner, Instant)>,
    /// Of this node's host, which has to make its last save before the next one reads.
    savers: TaskTracker,
}

impl Worlds {
    pub fn new(
        store: Store,
        cluster: Option<Arc<Cluster>>,
        closing: CancellationToken,
        tasks: TaskTracker,
        paces: WorldPaces,
    ) -> Self {
        Self { store, cluster, closing, tasks, paces, search: Arc::default() }
    }

    pub fn enter(&self, rules: &'static dyn WorldRules, entrant: WorldEntrant) -> Stay {
        let (stay, end) = Stay::open();
        tokio::spawn(self.clone().keep_connected(rules, entrant, end));
        stay
    }

    /// Attends to a stay on another node, if the world is still this one's.
    pub async fn answer(
        &self,
        rules: &'static dyn WorldRules,
        call: WorldCall,
        stream: PeerStream,
    ) {
        let WorldCall::EnterWorld(entrant) = call;
        let WorldOwner::Here(host) = self.find_owner(rules).await else { return };
        let (stay, mut end) = Stay::open();
        tokio::select! {
            _ = attend(&host, self.paces, &entrant, &mut end) => {}
            () = remote::serve(stay, stream) => {}
        }
    }

    async fn keep_connected(
        self,
        rules: &'static dyn WorldRules,
        entrant: WorldEntrant,
        mut end: StayEnd,
    ) {
        loop {
            let parting = match (self.find_owner(rules).await, &self.cluster) {
                (WorldOwner::Here(host), _) => attend(&host, self.paces, &entrant, &mut end).await,
                (WorldOwner::Elsewhere(node), Some(cluster)) => {
                    let call = WorldCall::EnterWorld(entrant.clone());
                    remote::relay(cluster.call(node, &call), &mut end).await
                }
                _ => Parting::HostLost,
            };
            if parting == Parting::VisitLeft {
                return;
            }
            end.sight.send_modify(|sight| sight.trouble = Some(WorldTrouble::Unreachable));
            // Dropping a request refuses it: a move must not be played long after it was meant.
            let refuse_all = async { while end.requests.recv().await.is_some() {} };
            if timeout(SEARCH_EVERY, refuse_all).await.is_ok() {
                return;
            }
        }
    }

    async fn find_owner(&self, rules: &'static dyn WorldRules) -> WorldOwner {
        let mut search = self.search.lock().await;
        match &search.latest {
            Some((WorldOwner::Here(host), _)) if !host.closed.is_cancelled() => {
                return WorldOwner::Here(host.clone());
            }
            Some((WorldOwner::Here(_), _)) | None => {}
            Some((owner, found_at)) if found_at.elapsed() < SEARCH_EVERY => return owner.clone(),
            Some(_) => {}
        }
        let owner = self.claim(rules, &search.savers).await.unwrap_or(WorldOwner::Unknown);
        search.latest = Some((owner.clone(), Instant::now()));
        owner
    }

    async fn claim(
        &self,
        rules: &'static dyn WorldRules,
        savers: &TaskTracker,
    ) -> Option<WorldOwner> {
        savers.close();
        timeout(SEARCH_EVERY, savers.wait()).await.ok()?;
        if self.closing.is_cancelled() {
            return None;
        }
        let claimed_at = Instant::now();
        let mut claim = with_timeout(self.store.claim_world(None)).await.ok()?;
        if let WorldClaim::HeldBy(holder) = claim
            && !self.cluster.as_ref()?.is_listed(holder).await.ok()?
        {
            claim = with_timeout(self.store.claim_world(Some(holder))).await.ok()?;
        }
        let (totals, seed, lease) = match claim {
            WorldClaim::Granted(totals, seed, lease) => (totals, seed, lease),
            WorldClaim::HeldBy(holder) => return Some(WorldOwner::Elsewhere(holder)),
        };
        let host = Arc::new(Host::new(self.store.clone(), rules, &totals, seed, claimed_at));
        let closing = self.closing.clone();
        let saver = WorldSaver { host: host.clone(), lease, saves: totals.saves, closing };
        self.tasks.spawn(savers.track_future(saver.run()));
        Some(WorldOwner::Here(host))
    }
}
