//! What this node tells the other nodes, and what it does about their news and calls.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;

use super::{
    notices::{Notice, NoticeBoard},
    saves::{SaveRequest, Saves},
};
use crate::{
    cluster::{Cluster, ClusterEvent, PeerStream},
    games::catalogue,
    presence::{Crowd, WatchRequest, serve_watchers},
    rooms::{RoomRequest, Rooms, Services, serve_member},
    store::Matches,
    world::{WorldCall, Worlds},
};

#[derive(Deserialize)]
#[serde(untagged)]
enum PeerRequest {
    Save(SaveRequest),
    Room(RoomRequest),
    Watch(WatchRequest),
    World(WorldCall),
}

#[derive(Serialize, Deserialize)]
struct NodeReport {
    crowd: Crowd,
    host_key: String,
}

#[derive(Clone)]
pub struct Peers {
    pub cluster: Arc<Cluster>,
    pub services: Services,
    pub notices: Arc<NoticeBoard>,
    pub rooms: Rooms,
    pub worlds: Worlds,
    pub saves: Saves,
    pub matches: Matches,
    /// Of this node's host key.
    pub fingerprint: String,
}

impl Peers {
    pub async fn attend(self, mut events: mpsc::Receiver<ClusterEvent>) {
        let mut leaderboard_changes = self.services.store.leaderboard_changes();
        let mut match_changes = self.matches.own_changes();
        let mut reports = self.cluster.reports.subscribe();
        let mut has_warned = false;
        reports.mark_changed();
        loop {
            tokio::select! {
                Some(event) = events.recv() => self.handle(event),
                // A receiver that has fallen behind no longer knows what has changed.
                changed = leaderboard_changes.recv() => self.cluster.announce(&Notice::Boards(changed.unwrap_or(None))),
                changed = match_changes.recv() => self.cluster.announce(&Notice::Match(changed.ok())),
                // With every heartbeat.
                Ok(()) = reports.changed() => self.exchange_reports(&mut has_warned),
            }
        }
    }

    /// What this version does not understand is from a newer one, and is ignored.
    fn handle(&self, event: ClusterEvent) {
        match event {
            ClusterEvent::Call(request, stream) => {
                if let Ok(request) = PeerRequest::deserialize(request) {
                    self.services.tasks.spawn(self.clone().answer(request, stream));
                }
            }
            ClusterEvent::News(news) => {
                if let Ok(notice) = Notice::deserialize(news) {
                    self.notices.apply(notice);
                }
            }
            ClusterEvent::RoomTaken(code) => {
                if let Ok(code) = code.parse() {
                    self.rooms.give_up(code);
                }
            }
        }
    }

    async fn answer(self, request: PeerRequest, stream: PeerStream) {
        match request {
            PeerRequest::Room(RoomRequest::Join(code, player, ticket)) => {
                serve_member(&self.rooms, code, &player, ticket, stream).await;
            }
            PeerRequest::Watch(WatchRequest::Watch(visit)) => {
                serve_watchers(self.services.presence.broadcast_of(visit), stream).await;
            }
            PeerRequest::World(call) => {
                if let Some(game) = catalogue::world_level().and_then(|level| level.world) {
                    self.worlds.answer(game.rules, call, stream).await;
                }
            }
            PeerRequest::Save(SaveRequest::Yield(player, level)) => {
                self.saves.give_up(player, level).await
            }
        }
    }

    fn exchange_reports(&self, has_warned: &mut bool) {
        let read = |report: &String| serde_json::from_str(report).ok();
        let others: Vec<NodeReport> =
            self.cluster.reports.borrow().iter().filter_map(read).collect();
        if !*has_warned && others.iter().any(|other| other.host_key != self.fingerprint) {
            *has_warned = true;
            tracing::error!(
                "another node has a different host key, so players will be warned of an attack; give every node the same host_key file"
            );
        }
        let presence = &self.services.presence;
        presence.set_elsewhere(others.into_iter().map(|other| other.crowd).collect());
        self.cluster
            .report(&NodeReport { crowd: presence.survey(), host_key: self.fingerprint.clone() });
        if self.cluster.take_missed_news() {
            for notice in [Notice::Bans, Notice::Boards(None), Notice::Match(None)] {
                self.notices.apply(notice);
            }
        }
    }
}
