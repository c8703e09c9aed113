//! Fills `arcade_players` and `arcade_games` from the records that older nodes have stored.

use std::time::Duration;

use sqlx::query_as;
use tokio::time::sleep;

use super::{
    locks::has_older_node,
    sql_tables::{self, RowChanges, id_text},
};
use crate::{
    database::{Database, Link, is_collision},
    store::{Result, operations::RecordKey},
};

const RECORDS_AT_ONCE: usize = 500;
const MOST_TRIES: usize = 20;
const LOOK_FOR_OLDER_NODES_EVERY: Duration = Duration::from_secs(2);

/// A backfill that has to be repeated, since an older node is still writing.
pub struct UnfinishedBackfill(Link);

/// Does nothing once a backfill has finished with no older node running.
pub async fn fill_sql_tables(database: &Database) -> Result<Option<UnfinishedBackfill>> {
    let mut link = database.link();
    let is_finished = fill_if_due(&mut link).await?;
    Ok((!is_finished).then_some(UnfinishedBackfill(link)))
}

impl UnfinishedBackfill {
    /// Waits until the last older node has gone, however long the upgrade takes.
    pub async fn finish(mut self) -> Result<()> {
        while has_older_node(&mut self.0).await? || !fill_if_due(&mut self.0).await? {
            sleep(LOOK_FOR_OLDER_NODES_EVERY).await;
        }
        Ok(())
    }
}

/// False if it will be due again.
async fn fill_if_due(link: &mut Link) -> sqlx::Result<bool> {
    let due: Vec<()> = link.fetch(query_as("SELECT 1 FROM arcade_backfill")).await?;
    if due.is_empty() {
        return Ok(true);
    }
    let is_last = !has_older_node(link).await?;
    let tables = [
        (RecordKey::players(), "DELETE FROM arcade_players WHERE id BETWEEN $1 AND $2"),
        (RecordKey::games(), "DELETE FROM arcade_games WHERE id BETWEEN $1 AND $2"),
    ];
    for (family, clear) in tables {
        let mut next = Some(0);
        while let Some(first) = next {
            next = replace_rows(link, &family, clear, first).await?.checked_add(1);
        }
    }
    if is_last {
        link.script(
            "DELETE FROM arcade_backfill
             WHERE NOT EXISTS (SELECT FROM arcade_nodes WHERE NOT locks_groups)",
        )
        .await?;
        tracing::info!("arcade_players and arcade_games are filled in");
    }
    Ok(is_last)
}

/// Replaces the rows from this id on, some at a time. Gives the last id that it has seen to.
async fn replace_rows(
    link: &mut Link,
    family: &RecordKey,
    clear: &'static str,
    first: u64,
) -> sqlx::Result<u64> {
    let mut tries = 1;
    loop {
        match try_to_replace_rows(link, family, clear, first).await {
            Err(error) if is_collision(&error) && tries < MOST_TRIES => tries += 1,
            ended => return ended,
        }
        link.script("ROLLBACK").await?;
    }
}

async fn try_to_replace_rows(
    link: &mut Link,
    family: &RecordKey,
    clear: &'static str,
    first: u64,
) -> sqlx::Result<u64> {
    // With one snapshot, the rows that a node adds meanwhile are not cleared. A record that it
    // changes meanwhile is a collision.
    link.script("BEGIN ISOLATION LEVEL REPEATABLE READ").await?;
    let read = query_as(
        "SELECT key, value FROM arcade_records WHERE key >= $1 AND key < $2
         ORDER BY key LIMIT $3 FOR SHARE",
    );
    let read = read.bind(family.clone().number(first).0).bind(family.end().0);
    let records: Vec<(Vec<u8>, Vec<u8>)> = link.fetch(read.bind(RECORDS_AT_ONCE as i64)).await?;
    let last = match records.last().and_then(|(key, _)| key.last_chunk()) {
        // A match's two records share the even id, and so must not be parted.
        Some(&id) if records.len() == RECORDS_AT_ONCE => {
            (u64::from_be_bytes(id) & !1).saturating_sub(1).max(first)
        }
        _ => u64::MAX,
    };
    let mut rows = RowChanges::default();
    for (key, value) in records {
        rows.add(&RecordKey(key), None, Some(&value));
    }
    link.execute(query_as(clear).bind(id_text(first)).bind(id_text(last))).await?;
    sql_tables::write(link, rows).await?;
    link.script("COMMIT").await?;
    Ok(last)
}
