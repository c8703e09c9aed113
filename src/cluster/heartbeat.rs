//! This node's lease, and the end of those that have run out. Only the database's clock counts.

use std::{
    sync::{Arc, atomic::Ordering::Relaxed},
    time::{Duration, Instant},
};

use sqlx::query_as;
use tokio::{
    task::JoinHandle,
    time::{sleep, timeout_at},
};

use super::{
    message::Cut,
    state::{ClusterEvent, NodeState},
};
use crate::{
    database::{Link, describe},
    store::NodeId,
    support::sync::lock,
};

const BEAT: Duration = Duration::from_secs(1);
const LEASE: Duration = Duration::from_secs(5);
/// Changes to the roster gather for this long.
const REST: Duration = Duration::from_millis(20);

pub struct Heartbeat {
    state: Arc<NodeState>,
    link: Link,
    beat_at: Instant,
    in_contact_since: Option<Instant>,
}

impl Heartbeat {
    /// Takes a lease.
    pub async fn begin(state: Arc<NodeState>, link: Link) -> sqlx::Result<Self> {
        let mut heartbeat = Self { state, link, beat_at: Instant::now(), in_contact_since: None };
        heartbeat.step().await.map(|()| heartbeat)
    }

    /// Keeps the lease and the roster fresh until the node leaves and `sending` has ended.
    pub async fn run(mut self, sending: JoinHandle<()>) {
        let state = self.state.clone();
        while state
            .leaving
            .run_until_cancelled(timeout_at(self.beat_at.into(), state.roster.changed.notified()))
            .await
            .is_some()
        {
            if let Err(error) = self.step().await {
                if self.in_contact_since.take().is_some() {
                    tracing::warn!(error = describe(&error), "out of contact with the other nodes");
                }
                state.roster.is_in_contact.store(false, Relaxed);
                state.roster.forget_changes();
                state.streams.cut(Cut::Broken, |_, _| true);
                state.leaving.run_until_cancelled(sleep(BEAT / 2)).await;
                self.beat_at = Instant::now();
            }
            sleep(REST).await;
        }
        sending.await.ok();
        self.link
            .execute(query_as("DELETE FROM arcade_nodes WHERE id = $1").bind(state.node.0))
            .await
            .ok();
        state.left.cancel();
    }

    async fn step(&mut self) -> sqlx::Result<()> {
        let state = self.state.clone();
        let began = Instant::now();
        let mut is_afresh = self.in_contact_since.is_none();
        if self.beat_at <= began {
            // One that was held up, as by a frozen database, says nothing about the others either.
            if began > self.beat_at + BEAT {
                self.in_contact_since = None;
            }
            self.beat_at = began + BEAT;
            is_afresh |= !self.renew().await?;
            if began.elapsed() > BEAT {
                self.in_contact_since = None;
            }
            self.survey(began).await?;
        }
        for code in state.roster.write(&mut self.link, is_afresh).await? {
            state.events.try_send(ClusterEvent::RoomTaken(code)).ok();
        }
        self.in_contact_since.get_or_insert_with(Instant::now);
        state.roster.is_in_contact.store(true, Relaxed);
        Ok(())
    }

    /// False if the node was not listed, and so has lost its visits and rooms from the roster.
    async fn renew(&mut self) -> sqlx::Result<bool> {
        let node = self.state.node.0;
        let report = lock(&self.state.report).clone();
        let with_values =
            |sql: &'static str| query_as(sql).bind(node).bind(LEASE).bind(report.clone());
        let renewed: Vec<()> = self.link.fetch(with_values("UPDATE arcade_nodes SET expires_at = now() + $2, report = $3 WHERE id = $1 RETURNING id")).await?;
        if renewed.is_empty() {
            self.link
                .execute(with_values("INSERT INTO arcade_nodes VALUES ($1, now() + $2, $3, true)"))
                .await?;
        }
        Ok(!renewed.is_empty())
    }

    async fn survey(&mut self, began: Instant) -> sqlx::Result<()> {
        // After an outage every lease has run out, and the others must have their time to return.
        if self.in_contact_since.is_some_and(|since| since.elapsed() > LEASE) {
            let expired =
                query_as("DELETE FROM arcade_nodes WHERE expires_at < now() RETURNING id");
            for (node,) in self.link.fetch::<(i64,)>(expired).await? {
                tracing::warn!(node, "another node's lease has run out");
            }
        }
        let others = query_as("SELECT id, report FROM arcade_nodes WHERE id <> $1 ORDER BY id");
        let others: Vec<(i64, String)> = self.link.fetch(others.bind(self.state.node.0)).await?;
        let is_listed = |peer: NodeId| others.iter().any(|(node, _)| *node == peer.0);
        self.state
            .streams
            .cut(Cut::NodeGone, |peer, opened_at| opened_at < began && !is_listed(peer));
        self.state.reports.send_replace(others.into_iter().map(|(_, report)| report).collect());
        Ok(())
    }
}
