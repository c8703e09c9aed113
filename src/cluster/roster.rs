//! Which visits and rooms are on which node. Each node writes its own, and they go with its lease.

use std::{
    collections::{HashMap, HashSet},
    hash::Hash,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use sqlx::{FromRow, postgres::PgRow, query_as};
use tokio::{sync::Notify, time::timeout};

use super::message::json;
use crate::{
    cabinet::LevelId,
    database::{Database, Link, Statement},
    players::{Name, PlayerId},
    store::{Error, NodeId, Result},
    support::sync::lock,
};

const MOST_LISTED: i64 = 100_000;
const ANSWER_WITHIN: Duration = Duration::from_secs(3);

/// What other nodes know of a visit.
#[derive(Clone, PartialEq, Eq)]
pub struct VisitEntry {
    pub name: Name,
    pub level: Option<LevelId>,
    pub is_watchable: bool,
}

/// What other nodes know of a room.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct RoomEntry {
    /// The level of a public race that is waiting for racers.
    pub seeking: Option<LevelId>,
    /// Those who have a seat to come back to.
    pub seated: Vec<PlayerId>,
}

/// This node's entries, and the way to look up those of the others.
pub struct Roster {
    node: NodeId,
    connections: Connections,
    /// The latest heartbeat reached the database.
    pub is_in_contact: AtomicBool,
    visits: Mutex<Entries<i64, VisitEntry>>,
    rooms: Mutex<Entries<String, RoomEntry>>,
    /// Notified when there is something to write.
    pub changed: Notify,
}

/// This node's entries, and which of them the database has not been told of.
struct Entries<K, V> {
    all: HashMap<K, V>,
    unwritten: HashSet<K>,
}

impl<K, V> Default for Entries<K, V> {
    fn default() -> Self {
        Self { all: HashMap::new(), unwritten: HashSet::new() }
    }
}

impl<K: Clone + Hash + Eq, V: Clone> Entries<K, V> {
    fn set(&mut self, key: K, entry: Option<V>) {
        self.unwritten.insert(key.clone());
        match entry {
            Some(entry) => self.all.insert(key, entry),
            None => self.all.remove(&key),
        };
    }

    /// The keys to remove, and the entries to write.
    fn take(&mut self, is_afresh: bool) -> (Vec<K>, Vec<(K, V)>) {
        if is_afresh {
            self.unwritten.extend(self.all.keys().cloned());
        }
        let (present, gone): (Vec<K>, _) =
            self.unwritten.drain().partition(|key| self.all.contains_key(key));
        (gone, present.into_iter().map(|key| (key.clone(), self.all[&key].clone())).collect())
    }
}

/// Connections for questions: one for the long list of everybody, so that it holds up no other.
struct Connections {
    quick: tokio::sync::Mutex<Link>,
    slow: tokio::sync::Mutex<Link>,
}

impl Connections {
    fn new(database: &Database) -> Self {
        Self { quick: database.link().into(), slow: database.link().into() }
    }
}

type VisitRow = (i64, i64, String, Option<String>, bool);

fn visits(rows: Vec<VisitRow>) -> Vec<(NodeId, i64, VisitEntry)> {
    let visit = |(node, number, name, level, is_watchable): VisitRow| {
        Some((
            NodeId(node),
            number,
            VisitEntry { name: name.parse().ok()?, level: level.map(LevelId), is_watchable },
        ))
    };
    rows.into_iter().filter_map(visit).collect()
}

impl Roster {
    pub fn new(node: NodeId, database: &Database) -> Self {
        Self {
            node,
            connections: Connections::new(database),
            is_in_contact: false.into(),
            visits: Mutex::default(),
            rooms: Mutex::default(),
            changed: Notify::new(),
        }
    }

    /// For an outage, after which everything is written afresh.
    pub fn forget_changes(&self) {
        lock(&self.visits).unwritten.clear();
        lock(&self.rooms).unwritten.clear();
    }

    /// `None` takes it off the roster.
    pub fn list_visit(&self, number: i64, entry: Option<VisitEntry>) {
        lock(&self.visits).set(number, entry);
        self.changed.notify_one();
    }

    pub fn list_room(&self, code: String, entry: Option<RoomEntry>) {
        lock(&self.rooms).set(code, entry);
        self.changed.notify_one();
    }

    /// Writes what has changed, or everything. Returns the codes of the rooms that turn out to be
    /// another node's.
    pub async fn write(&self, link: &mut Link, is_afresh: bool) -> sqlx::Result<Vec<String>> {
        let (gone, visits) = lock(&self.visits).take(is_afresh);
        if is_afresh || !gone.is_empty() || !visits.is_empty() {
            let statement = query_as(
                "WITH gone AS (DELETE FROM arcade_visits WHERE node = $1 AND number = ANY(CASE WHEN $2
                    THEN ARRAY(SELECT number FROM arcade_visits WHERE node = $1 EXCEPT SELECT unnest($4::bigint[])) ELSE $3 END))
                 INSERT INTO arcade_visits SELECT $1, * FROM unnest($4::bigint[], $5::text[], $6::text[], $7::boolean[])
                 ON CONFLICT (node, number) DO UPDATE
                 SET (name, level, is_watchable) = (excluded.name, excluded.level, excluded.is_watchable)",
            );
            let columns =
                visits.into_iter().map(|(number, VisitEntry { name, level, is_watchable })| {
                    (number, name.to_string(), level.map(|level| level.0), is_watchable)
                });
            let (numbers, names, levels, watchable): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) =
                columns.collect();
            let statement = statement.bind(self.node.0).bind(is_afresh).bind(gone);
            link.execute(statement.bind(numbers).bind(names).bind(levels).bind(watchable)).await?;
        }

        let (gone, rooms) = lock(&self.rooms).take(is_afresh);
        if is_afresh || !gone.is_empty() || !rooms.is_empty() {
            let statement = query_as(
                "WITH gone AS (DELETE FROM arcade_rooms WHERE node = $1 AND CASE WHEN $2 THEN code <> ALL($4) ELSE code = ANY($3) END)
                 INSERT INTO arcade_rooms SELECT code, $1, seeking, seated::jsonb
                 FROM unnest($4::text[], $5::text[], $6::text[]) AS own (code, seeking, seated)
                 ON CONFLICT (code) DO UPDATE SET (seeking, seated) = (excluded.seeking, excluded.seated)
                 WHERE arcade_rooms.node = $1 RETURNING code",
            );
            let columns = rooms.into_iter().map(|(code, RoomEntry { seeking, seated })| {
                (code, seeking.map(|level| level.0), json(&seated).to_string())
            });
            let (codes, seeking, seated): (Vec<_>, Vec<_>, Vec<_>) = columns.collect();
            let statement = statement.bind(self.node.0).bind(is_afresh).bind(gone);
            let kept: Vec<(String,)> =
                link.fetch(statement.bind(codes.clone()).bind(seeking).bind(seated)).await?;
            let is_taken = |code: &String| kept.iter().all(|(own,)| own != code);
            return Ok(codes.into_iter().filter(is_taken).collect());
        }
        Ok(Vec::new())
    }

    async fn ask<'q, Row>(
        &self,
        link: &tokio::sync::Mutex<Link>,
        statement: impl Fn() -> Statement<'q, Row>,
    ) -> Result<Vec<Row>>
    where
        Row: for<'r> FromRow<'r, PgRow> + Send + Unpin,
    {
        let asking = async {
            let mut link = link.lock().await;
            match link.fetch(statement()).await {
                // The connection may have died while it was idle.
                Err(_) => link.fetch(statement()).await,
                rows => rows,
            }
        };
        let away = || Error::Unavailable("the database is away".into());
        if !self.is_in_contact.load(Relaxed) {
            return Err(away());
        }
        Ok(timeout(ANSWER_WITHIN, asking).await.map_err(|_| away())??)
    }

    /// Whether the node has a lease.
    pub async fn is_listed(&self, node: NodeId) -> Result<bool> {
        let statement = || query_as("SELECT 1 FROM arcade_nodes WHERE id = $1").bind(node.0);
        Ok(!self.ask::<()>(&self.connections.quick, statement).await?.is_empty())
    }

    pub async fn visits_elsewhere(&self) -> Result<Vec<(NodeId, i64, VisitEntry)>> {
        let sql = "SELECT node, number, name, level, is_watchable FROM arcade_visits WHERE node <> $1 LIMIT $2";
        self.ask(&self.connections.slow, || query_as(sql).bind(self.node.0).bind(MOST_LISTED))
            .await
            .map(visits)
    }

    pub async fn visits_elsewhere_of(&self, name: &Name) -> Result<Vec<(NodeId, i64, VisitEntry)>> {
        let sql = r#"SELECT node, number, name, level, is_watchable FROM arcade_visits
                     WHERE node <> $1 AND lower(name COLLATE "C") = $2 LIMIT 100"#;
        self.ask(&self.connections.quick, || query_as(sql).bind(self.node.0).bind(name.folded()))
            .await
            .map(visits)
    }

    /// The node that runs the room with this code.
    pub async fn host_of(&self, code: &str) -> Result<Option<NodeId>> {
        let statement =
            || query_as("SELECT node FROM arcade_rooms WHERE code = $1").bind(code.to_owned());
        Ok(self.ask(&self.connections.quick, statement).await?.pop().map(|(node,)| NodeId(node)))
    }

    /// The code of a room that keeps a seat for the player.
    pub async fn room_holding(&self, player: PlayerId) -> Result<Option<String>> {
        let statement = || {
            query_as("SELECT code FROM arcade_rooms WHERE seated @> $1::jsonb LIMIT 1")
                .bind(json(&[player]).to_string())
        };
        Ok(self.ask(&self.connections.quick, statement).await?.pop().map(|(code,)| code))
    }

    /// Makes this node the host of a room, unless one with that code, or one that seeks the same
    /// racers, has a host already. Returns the room that stands.
    pub async fn claim_room(
        &self,
        code: &str,
        seeking: Option<&LevelId>,
    ) -> Result<(String, NodeId)> {
        let statement = || {
            query_as("SELECT code, node FROM arcade_claim_room($1, $2, $3)")
                .bind(code.to_owned())
                .bind(self.node.0)
                .bind(seeking.map(|level| level.0.clone()))
        };
        let standing = self.ask(&self.connections.quick, statement).await?.pop();
        standing.map(|(code, node)| (code, NodeId(node))).ok_or(Error::Superseded)
    }
}
