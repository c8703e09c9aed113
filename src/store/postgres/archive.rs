//! Reading and filling the whole table, each in one transaction on a connection of its own.

use anyhow::ensure;
use sqlx::query_as;

use super::{
    sql_tables::{self, RowChanges},
    table,
};
use crate::{
    database::{Database, Link},
    store::{
        Result,
        operations::{Pair, RecordKey},
    },
};

pub struct PostgresSnapshot {
    link: Link,
    next: RecordKey,
}

impl PostgresSnapshot {
    pub async fn begin(database: &Database) -> Result<Self> {
        let mut link = database.link();
        link.script(
            "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
             SET LOCAL idle_in_transaction_session_timeout = '5min'; SELECT 1",
        )
        .await?;
        Ok(Self { link, next: RecordKey::default() })
    }

    /// The next records; none at the end. Must not be called again after an error.
    pub async fn read(&mut self, limit: usize) -> Result<Vec<Pair>> {
        let found = table::read_on(&mut self.link, self.next.clone(), limit).await?;
        if let Some((last, _)) = found.last() {
            self.next = last.successor();
        }
        Ok(found)
    }
}

/// Changes nothing unless it is committed.
pub struct Restoration(Link);

impl Restoration {
    pub async fn begin(database: &Database) -> anyhow::Result<Self> {
        let mut link = database.link();
        link.script(
            "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '5min';
             LOCK TABLE arcade_records, arcade_nodes",
        )
        .await?;
        let first = table::read_on(&mut link, RecordKey::players(), 1).await?;
        let has_players = first.iter().any(|(key, _)| *key < RecordKey::players().end());
        ensure!(!has_players, "the database has players already; restore into an empty one");
        let nodes: Vec<()> =
            link.fetch(query_as("SELECT 1 FROM arcade_nodes WHERE expires_at > now()")).await?;
        ensure!(nodes.is_empty(), "a node is running on the database; stop every node first");
        link.script("TRUNCATE arcade_records, arcade_players, arcade_games, arcade_backfill")
            .await?;
        Ok(Self(link))
    }

    pub async fn add(&mut self, records: Vec<Pair>) -> Result<()> {
        let mut rows = RowChanges::default();
        for (key, value) in &records {
            rows.add(key, None, Some(value));
        }
        sql_tables::write(&mut self.0, rows).await?;
        let writes = records.into_iter().map(|(key, value)| (key, Some(value))).collect();
        Ok(table::write(&mut self.0, writes).await?)
    }

    pub async fn commit(mut self) -> Result<()> {
        Ok(self.0.script("COMMIT").await?)
    }
}
