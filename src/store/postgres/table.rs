//! The statements on the table of records. Each is a lookup or a range in its one index.

use std::ops::Range;

use sqlx::query_as;

use crate::{
    database::Link,
    store::operations::{Order, Pair, RecordKey, Writes},
};

fn pairs(rows: Vec<(Vec<u8>, Vec<u8>)>) -> Vec<Pair> {
    rows.into_iter().map(|(key, value)| (RecordKey(key), value)).collect()
}

pub async fn get(link: &mut Link, keys: &[RecordKey]) -> sqlx::Result<Vec<Pair>> {
    let keys: Vec<&[u8]> = keys.iter().map(|key| &key.0[..]).collect();
    let statement = query_as("SELECT key, value FROM arcade_records WHERE key = ANY($1)");
    link.fetch(statement.bind(keys)).await.map(pairs)
}

pub async fn range(
    link: &mut Link,
    range: Range<RecordKey>,
    order: Order,
    limit: usize,
) -> sqlx::Result<Vec<Pair>> {
    let statement = query_as(match order {
        Order::Rising => {
            "SELECT key, value FROM arcade_records WHERE key >= $1 AND key < $2 ORDER BY key LIMIT $3"
        }
        Order::Falling => {
            "SELECT key, value FROM arcade_records WHERE key >= $1 AND key < $2 ORDER BY key DESC LIMIT $3"
        }
    });
    let limit = i64::try_from(limit).unwrap_or(i64::MAX);
    link.fetch(statement.bind(range.start.0).bind(range.end.0).bind(limit)).await.map(pairs)
}

pub async fn write(link: &mut Link, writes: Writes) -> sqlx::Result<()> {
    let mut removed = Vec::new();
    let mut keys = Vec::new();
    let mut values = Vec::new();
    for (RecordKey(key), value) in writes {
        if value.is_some() { &mut keys } else { &mut removed }.push(key);
        values.extend(value);
    }
    let statement = query_as(
        "WITH removed AS (DELETE FROM arcade_records WHERE key = ANY($1))
         INSERT INTO arcade_records SELECT * FROM unnest($2::bytea[], $3::bytea[])
         ON CONFLICT (key) DO UPDATE SET value = excluded.value",
    );
    link.execute(statement.bind(removed).bind(keys).bind(values)).await
}
