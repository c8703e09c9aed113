//! What this node tells the other nodes, and what it does about their news and calls.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};
use tokio::{sync::mpsc, time::timeout};

use super::{arcade::Arcade, notices::Notice, save_lock::SaveLock};
use crate::{
    cabinet::LevelId,
    cluster::{Cluster, ClusterEvent, Cut, PeerStream},
    players::{Player, PlayerId},
    presence::{Crowd, WatchRequest, serve_watchers},
    rooms::{RoomRequest, serve_member},
    store::{self, NodeId, Taken, with_timeout},
};

/// A node that takes longer over its last save is fenced off without it.
const LAST_SAVE_WITHIN: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
enum PeerRequest {
    /// The caller wants this save. Hanging up says that it is in the store.
    Yield(PlayerId, LevelId),
    #[serde(untagged)]
    Room(RoomRequest),
    #[serde(untagged)]
    Watch(WatchRequest),
}

#[derive(Serialize, Deserialize)]
struct NodeReport {
    crowd: Crowd,
    host_key: String,
}

impl Arcade {
    /// Takes a level's save over from whichever visit has it, here or on another node.
    pub async fn take_save(
        &self,
        player: &Player,
        level: &LevelId,
    ) -> (SaveLock, store::Result<Taken>) {
        let mut save_lock = self.save_locks.take(player.id, level.clone()).await;
        self.recall(player, level).await;
        let mut taken = self.retry_queue.take(player, level).await;
        // A visit from before a key was linked has the game under another player's id.
        if let Ok(Taken { saved: Some((save, _)), .. }) = &taken
            && save_lock.take_game(save.id).await
        {
            timeout(LAST_SAVE_WITHIN, self.retry_queue.until_stored(player.id, Some(save.id)))
                .await
                .ok();
            taken = self.retry_queue.take(player, level).await;
        }
        (save_lock, taken)
    }

    /// Has the node that holds a save write its latest moves, and let go.
    async fn recall(&self, player: &Player, level: &LevelId) {
        if let Some(cluster) = &self.cluster
            && let Ok(holder) = with_timeout(self.store.holder(player, level.clone())).await
            && ![NodeId::ALONE, cluster.node].contains(&holder)
            && cluster.is_listed(holder).await != Ok(false)
        {
            let owner = with_timeout(self.store.id_of(player)).await.unwrap_or(player.id);
            let mut line = cluster.call(holder, &PeerRequest::Yield(owner, level.clone()));
            // A line breaks just after an outage, when the holder's waiting saves are about to land.
            let handed_over = async {
                if line.hear::<()>().await == Err(Cut::Broken) {
                    std::future::pending().await
                }
            };
            timeout(LAST_SAVE_WITHIN, handed_over).await.ok();
        }
    }

    async fn answer(self: Arc<Self>, call: PeerRequest, line: PeerStream) {
        match call {
            PeerRequest::Room(RoomRequest::Join(code, player, ticket)) => {
                serve_member(&self.rooms, code, &player, ticket, line).await
            }
            PeerRequest::Watch(WatchRequest::Watch(visit)) => {
                serve_watchers(self.presence.broadcast_of(visit), line).await
            }
            PeerRequest::Yield(player, level) => {
                let mut save_lock = self.save_locks.take(player, level.clone()).await;
                let game = with_timeout(self.store.saved_game(player, level)).await.ok().flatten();
                if let Some(game) = game {
                    save_lock.take_game(game).await;
                }
                drop(save_lock);
                timeout(LAST_SAVE_WITHIN, self.retry_queue.until_stored(player, game)).await.ok();
            }
        }
    }

    pub async fn attend_to_peers(
        self: Arc<Self>,
        cluster: Arc<Cluster>,
        mut events: mpsc::Receiver<ClusterEvent>,
    ) {
        let mut leaderboard_changes = self.store.leaderboard_changes();
        let mut reports = cluster.reports.subscribe();
        let mut has_warned = false;
        reports.mark_changed();
        loop {
            tokio::select! {
                Some(event) = events.recv() => match event {
                    ClusterEvent::Call(call, line) => {
                        _ = PeerRequest::deserialize(call).map(|call| self.tasks.spawn(self.clone().answer(call, line)));
                    }
                    ClusterEvent::News(news) => _ = Notice::deserialize(news).map(|notice| self.apply(notice)),
                    ClusterEvent::RoomTaken(code) => _ = code.parse().map(|code| self.rooms.give_up(code)),
                },
                // One that has fallen behind no longer knows which boards.
                leaderboards = leaderboard_changes.recv() => cluster.announce(&Notice::Boards(leaderboards.unwrap_or(None))),
                // With every heartbeat.
                Ok(()) = reports.changed() => {
                    let others: Vec<NodeReport> = reports.borrow().iter().filter_map(|report| serde_json::from_str(report).ok()).collect();
                    if others.iter().any(|other| other.host_key != self.fingerprint) && !std::mem::replace(&mut has_warned, true) {
                        tracing::error!("another node has a different host key, so players will be warned of an attack; give every node the same host_key file");
                    }
                    self.presence.set_elsewhere(others.into_iter().map(|other| other.crowd).collect());
                    cluster.report(&NodeReport { crowd: self.presence.survey(), host_key: self.fingerprint.clone() });
                    if cluster.take_missed_news() {
                        self.bans_changed.notify_one();
                        self.store.notify_boards(&None);
                    }
                }
            }
        }
    }
}
