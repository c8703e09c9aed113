//! Watching a game on another node. Its moves cross once for each node that has watchers, and only
//! while it has.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use tokio::time::sleep;

use super::Call;
use crate::{
    cluster::{Cluster, Cut, Line},
    play::{Dispatch, Live},
    rooms::stage::{Stage, Watching},
    store::NodeId,
    sync::lock,
};

const CALL_AGAIN_AFTER: Duration = Duration::from_millis(500);

/// A node, and the number of a visit there.
type Place = (NodeId, i64);

/// A stage here for each game elsewhere that is being watched.
#[derive(Clone, Default)]
pub struct Mirrors(Arc<Mutex<HashMap<Place, Arc<Stage>>>>);

impl Mirrors {
    pub fn admit(&self, cluster: &Arc<Cluster>, place: Place) -> Option<Watching> {
        let open = || {
            let stage = Arc::<Stage>::default();
            tokio::spawn(self.clone().follow(cluster.clone(), place, stage.clone()));
            stage
        };
        lock(&self.0).entry(place).or_insert_with(open).admit()
    }

    /// Takes a mirror down if that is due, with no watcher let in meanwhile.
    fn retire(&self, place: Place, is_due: impl FnOnce(&Stage) -> bool) -> bool {
        let mut mirrors = lock(&self.0);
        let is_due = mirrors.get(&place).is_none_or(|stage| is_due(stage));
        if is_due && let Some(stage) = mirrors.remove(&place) {
            stage.close();
        }
        is_due
    }

    async fn follow(self, cluster: Arc<Cluster>, place: Place, stage: Arc<Stage>) {
        let is_unwatched = || self.retire(place, |stage| stage.watchers() == 0);
        while !is_unwatched() {
            let (mut line, mut live) = (cluster.call(place.0, &Call::Watch(place.1)), None::<Live>);
            line.say(&stage.watchers());
            let cut = loop {
                tokio::select! {
                    () = stage.audience_changed() => match is_unwatched() {
                        true => return,
                        false => line.say(&stage.watchers()),
                    },
                    dispatch = line.hear::<Option<Dispatch>>() => {
                        live = match dispatch.map(|dispatch| dispatch.map(|dispatch| dispatch.open(live.as_ref()))) {
                            Ok(Some(None)) => break Cut::Broken,
                            Ok(live) => live.flatten(),
                            Err(cut) => break cut,
                        };
                        stage.show(|_| live.clone());
                    }
                }
            };
            if self.retire(place, |_| cut != Cut::Broken) {
                return;
            }
            drop(line);
            sleep(CALL_AGAIN_AFTER).await;
        }
    }
}

/// Stands for another node's watchers on the player's node.
pub async fn stand_in(stage: Option<Arc<Stage>>, mut line: Line) {
    let (Some(mut watching), mut sent) = (stage.and_then(|stage| stage.admit()), None) else {
        return;
    };
    watching.live.mark_changed();
    loop {
        tokio::select! {
            changed = watching.live.changed() => {
                let Ok(live) = changed.map(|()| watching.live.borrow_and_update().clone()) else { return };
                line.say(&live.as_ref().map(|live| Dispatch::of(live, sent.as_ref())));
                sent = live;
            }
            count = line.hear() => match count {
                Ok(count) => watching.stand_for(count),
                Err(_) => return,
            },
        }
    }
}
