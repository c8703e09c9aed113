//! What this node tells the other nodes, and what it does about their news and calls.

use std::{sync::Arc, time::Duration};

use serde::{Deserialize, Serialize};
use tokio::{sync::mpsc, time::timeout};

use super::{Arcade, bulletin::Notice, seats::Seat};
use crate::{
    cluster::{Cluster, Cut, Event, Line},
    games::LevelId,
    rooms::{self, Crowd},
    store::{self, NodeId, Player, PlayerId, Taken, promptly},
};

/// A node that takes longer over its last save is fenced off without it.
const LAST_SAVE_WITHIN: Duration = Duration::from_secs(2);

#[derive(Serialize, Deserialize)]
enum Call {
    /// The caller wants this save. Hanging up says that it is in the store.
    Yield(PlayerId, LevelId),
    #[serde(untagged)]
    Rooms(rooms::Call),
}

#[derive(Serialize, Deserialize)]
struct Report {
    crowd: Crowd,
    host_key: String,
}

impl Arcade {
    /// Takes a level's save over from whichever visit has it, here or on another node.
    pub(super) async fn take_save(
        &self,
        player: &Player,
        level: &LevelId,
    ) -> (Seat, store::Result<Taken>) {
        let mut seat = self.seats.take(player.id, level.clone()).await;
        self.recall(player, level).await;
        let mut taken = self.keeper.take(player, level).await;
        // A visit from before a key was linked has the game under another player's id.
        if let Ok(Taken { saved: Some((save, _)), .. }) = &taken
            && seat.take_game(save.id).await
        {
            timeout(LAST_SAVE_WITHIN, self.keeper.until_stored(player.id, Some(save.id)))
                .await
                .ok();
            taken = self.keeper.take(player, level).await;
        }
        (seat, taken)
    }

    /// Has the node that holds a save write its latest moves, and let go.
    async fn recall(&self, player: &Player, level: &LevelId) {
        if let Some(cluster) = &self.cluster
            && let Ok(holder) = promptly(self.store.holder(player, level.clone())).await
            && ![NodeId::ALONE, cluster.node].contains(&holder)
            && cluster.is_listed(holder).await != Ok(false)
        {
            let owner = promptly(self.store.id_of(player)).await.unwrap_or(player.id);
            let mut line = cluster.call(holder, &Call::Yield(owner, level.clone()));
            // A line breaks just after an outage, when the holder's waiting saves are about to land.
            let handed_over = async {
                if line.hear::<()>().await == Err(Cut::Broken) {
                    std::future::pending().await
                }
            };
            timeout(LAST_SAVE_WITHIN, handed_over).await.ok();
        }
    }

    async fn answer(self: Arc<Self>, call: Call, line: Line) {
        match call {
            Call::Rooms(call) => self.rooms.clone().answer(call, line).await,
            Call::Yield(player, level) => {
                let mut seat = self.seats.take(player, level.clone()).await;
                let game = promptly(self.store.saved_game(player, level)).await.ok().flatten();
                if let Some(game) = game {
                    seat.take_game(game).await;
                }
                drop(seat);
                timeout(LAST_SAVE_WITHIN, self.keeper.until_stored(player, game)).await.ok();
            }
        }
    }

    pub(super) async fn attend_to_peers(
        self: Arc<Self>,
        cluster: Arc<Cluster>,
        mut events: mpsc::Receiver<Event>,
    ) {
        let (mut stirrings, mut reports) = (self.store.stirrings(), cluster.reports.subscribe());
        let mut has_warned = false;
        reports.mark_changed();
        loop {
            tokio::select! {
                Some(event) = events.recv() => match event {
                    Event::Call(call, line) => {
                        _ = Call::deserialize(call).map(|call| self.tasks.spawn(self.clone().answer(call, line)));
                    }
                    Event::News(news) => _ = Notice::deserialize(news).map(|notice| self.apply(notice)),
                    Event::RoomTaken(code) => _ = code.parse().map(|code| self.rooms.give_up(code)),
                },
                // One that has fallen behind no longer knows which boards.
                boards = stirrings.recv() => cluster.announce(&Notice::Boards(boards.unwrap_or(None))),
                // With every heartbeat.
                Ok(()) = reports.changed() => {
                    let others: Vec<Report> = reports.borrow().iter().filter_map(|report| serde_json::from_str(report).ok()).collect();
                    if others.iter().any(|other| other.host_key != self.fingerprint) && !std::mem::replace(&mut has_warned, true) {
                        tracing::error!("another node has a different host key, so players will be warned of an attack; give every node the same host_key file");
                    }
                    self.presence.set_elsewhere(others.into_iter().map(|other| other.crowd).collect());
                    cluster.report(&Report { crowd: self.presence.survey(), host_key: self.fingerprint.clone() });
                    if cluster.take_missed_news() {
                        self.bans_changed.notify_one();
                        self.store.stir(&None);
                    }
                }
            }
        }
    }
}
