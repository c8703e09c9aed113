//! The statements on the table of records. Each is a lookup or a range in its one index.

use sqlx::query_as;

use super::excerpt::Scan;
use crate::{
    database::Link,
    store::operations::{Order, Pair, RecordKey, Writes},
};

/// A scan with a limit this high is for all of its range.
pub const NO_LIMIT: usize = i32::MAX as usize;

/// Many keys and their values in one row, which costs far less than a row for each.
type PackedPairs = (Option<Vec<Vec<u8>>>, Option<Vec<Vec<u8>>>);

fn unpack((keys, values): PackedPairs) -> Vec<Pair> {
    keys.into_iter().flatten().map(RecordKey).zip(values.into_iter().flatten()).collect()
}

/// Those of the keys that have a record.
pub async fn get(link: &mut Link, keys: &[RecordKey]) -> sqlx::Result<Vec<Pair>> {
    let keys: Vec<&[u8]> = keys.iter().map(|key| &key.0[..]).collect();
    let statement =
        query_as("SELECT array_agg(key), array_agg(value) FROM arcade_records WHERE key = ANY($1)");
    let found = link.fetch(statement.bind(keys)).await?;
    Ok(found.into_iter().flat_map(unpack).collect())
}

/// The records of each scan, in no order.
pub async fn scan(link: &mut Link, scans: &[Scan]) -> sqlx::Result<Vec<Vec<Pair>>> {
    let starts: Vec<&[u8]> = scans.iter().map(|scan| &scan.range.start.0[..]).collect();
    let ends: Vec<&[u8]> = scans.iter().map(|scan| &scan.range.end.0[..]).collect();
    let rising: Vec<bool> = scans.iter().map(|scan| scan.order == Order::Rising).collect();
    let limits: Vec<i32> = scans.iter().map(|scan| scan.limit.min(NO_LIMIT) as i32).collect();
    let statement = query_as(
        "SELECT keys, vals
         FROM unnest($1::bytea[], $2::bytea[], $3::bool[], $4::int[])
             WITH ORDINALITY AS scan (start, stop, is_rising, most, place),
         LATERAL (
             SELECT array_agg(key) AS keys, array_agg(value) AS vals FROM (
                 (SELECT * FROM arcade_records WHERE is_rising AND key >= start AND key < stop
                  ORDER BY key LIMIT most)
                 UNION ALL
                 (SELECT * FROM arcade_records WHERE NOT is_rising AND key >= start AND key < stop
                  ORDER BY key DESC LIMIT most)
             ) AS records
         ) AS found
         ORDER BY place",
    );
    let found = link.fetch(statement.bind(starts).bind(ends).bind(rising).bind(limits)).await?;
    Ok(found.into_iter().map(unpack).collect())
}

/// The first so many records from this key on, in their order.
pub async fn read_on(link: &mut Link, from: RecordKey, limit: usize) -> sqlx::Result<Vec<Pair>> {
    let scans = [Scan { range: from.onwards(), order: Order::Rising, limit }];
    let mut records = scan(link, &scans).await?.concat();
    records.sort_unstable();
    Ok(records)
}

pub async fn write(link: &mut Link, writes: Writes) -> sqlx::Result<()> {
    let mut removed = Vec::new();
    let mut keys = Vec::new();
    let mut values = Vec::new();
    for (RecordKey(key), value) in writes {
        match value {
            Some(value) => {
                keys.push(key);
                values.push(value);
            }
            None => removed.push(key),
        }
    }
    let statement = query_as(
        "WITH removed AS (DELETE FROM arcade_records WHERE key = ANY($1))
         INSERT INTO arcade_records SELECT * FROM unnest($2::bytea[], $3::bytea[])
         ON CONFLICT (key) DO UPDATE SET value = excluded.value",
    );
    link.execute(statement.bind(removed).bind(keys).bind(values)).await
}
