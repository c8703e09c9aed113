//! Watching a game on another node. Its moves cross once for each node that has watchers, and only
//! while it has.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use serde::{Deserialize, Serialize};
use tokio::time::sleep;

use super::broadcast::{Broadcast, Watching};
use crate::{
    cluster::{Cluster, Cut, PeerStream},
    referee::{Dispatch, Live},
    store::NodeId,
    support::sync::lock,
};

const CALL_AGAIN_AFTER: Duration = Duration::from_millis(500);

/// A node, and the number of a visit there.
type RemoteVisit = (NodeId, i64);

/// A broadcast here for each game elsewhere that is being watched.
#[derive(Clone, Default)]
pub struct Mirrors(Arc<Mutex<HashMap<RemoteVisit, Arc<Broadcast>>>>);

impl Mirrors {
    pub fn admit(&self, cluster: &Arc<Cluster>, place: RemoteVisit) -> Option<Watching> {
        let open = || {
            let broadcast = Arc::<Broadcast>::default();
            tokio::spawn(self.clone().follow(cluster.clone(), place, broadcast.clone()));
            broadcast
        };
        lock(&self.0).entry(place).or_insert_with(open).admit()
    }

    /// Takes a mirror down if that is due, with no watcher let in meanwhile.
    fn retire(&self, place: RemoteVisit, is_due: impl FnOnce(&Broadcast) -> bool) -> bool {
        let mut mirrors = lock(&self.0);
        let is_due = mirrors.get(&place).is_none_or(|broadcast| is_due(broadcast));
        if is_due && let Some(broadcast) = mirrors.remove(&place) {
            broadcast.close();
        }
        is_due
    }

    async fn follow(self, cluster: Arc<Cluster>, place: RemoteVisit, broadcast: Arc<Broadcast>) {
        let is_unwatched = || self.retire(place, |broadcast| broadcast.watchers() == 0);
        while !is_unwatched() {
            let mut stream = cluster.call(place.0, &WatchRequest::Watch(place.1));
            let mut live = None::<Live>;
            stream.send(&broadcast.watchers());
            let cut = loop {
                tokio::select! {
                    () = broadcast.audience_changed() => {
                        if is_unwatched() {
                            return;
                        }
                        stream.send(&broadcast.watchers());
                    }
                    dispatch = stream.receive::<Option<Dispatch>>() => {
                        live = match dispatch.map(|dispatch| dispatch.map(|dispatch| dispatch.open(live.as_ref()))) {
                            Ok(Some(None)) => break Cut::Broken,
                            Ok(live) => live.flatten(),
                            Err(cut) => break cut,
                        };
                        broadcast.show(|_| live.clone());
                    }
                }
            };
            if self.retire(place, |_| cut != Cut::Broken) {
                return;
            }
            drop(stream);
            sleep(CALL_AGAIN_AFTER).await;
        }
    }
}

/// Stands for another node's watchers on the player's node.
pub async fn serve_watchers(broadcast: Option<Arc<Broadcast>>, mut stream: PeerStream) {
    let Some(mut watching) = broadcast.and_then(|broadcast| broadcast.admit()) else { return };
    let mut sent = None;
    watching.live.mark_changed();
    loop {
        tokio::select! {
            changed = watching.live.changed() => {
                let Ok(live) = changed.map(|()| watching.live.borrow_and_update().clone()) else { return };
                stream.send(&live.as_ref().map(|live| Dispatch::of(live, sent.as_ref())));
                sent = live;
            }
            count = stream.receive() => match count {
                Ok(count) => watching.stand_for(count),
                Err(_) => return,
            },
        }
    }
}

/// The first message of a stream that follows a game.
#[derive(Serialize, Deserialize)]
pub enum WatchRequest {
    /// A visit, by its number on the node that is called.
    Watch(i64),
}
