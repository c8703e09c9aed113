//! One transaction: what it has locked and fetched, and what it fetches next.

use rangemap::RangeSet;

use super::{
    connection::{Connection, Setback},
    excerpt::{Excerpt, Scan},
    locks::Locks,
    query_job::{JobLane, Obstacle},
    sql_tables::{self, RowChanges},
    table,
};
use crate::store::operations::{Order, RecordGroup, RecordKey, Writes};

/// What an operation lacks.
pub enum Need {
    Lookup(RecordKey),
    Scan(Scan),
}

pub struct Transaction<'a> {
    connection: &'a mut Connection,
    pub locks: Locks,
    /// Has only records that nobody else can change before the commit.
    pub excerpt: Excerpt,
    needs: Vec<(RecordGroup, Need)>,
}

impl<'a> Transaction<'a> {
    pub fn begin(connection: &'a mut Connection, lane: &JobLane) -> Result<Self, Setback> {
        let locks = Locks::begin(connection, lane)?;
        Ok(Self { connection, locks, excerpt: Excerpt::default(), needs: Vec::new() })
    }

    /// Notes it for the next `fetch`.
    pub fn want(&mut self, need: Need) -> Result<(), Obstacle> {
        let group = match &need {
            Need::Lookup(key) => RecordGroup::of(key),
            Need::Scan(scan) => RecordGroup::of_range(&scan.range),
        };
        self.locks.want_to_read(group)?;
        self.needs.push((group, need));
        Ok(())
    }

    /// Takes the locks that are wanted, and reads what is wanted of the groups that it holds.
    pub fn fetch(&mut self) -> Result<(), Setback> {
        self.locks.take_wanted(self.connection)?;
        let mut keys = Vec::new();
        let mut scans = Vec::new();
        // Ranks on one leaderboard read much the same counts, which are fetched only once.
        let mut whole_ranges = RangeSet::new();
        for (group, need) in self.needs.drain(..) {
            match need {
                _ if self.locks.want_to_read(group) != Ok(true) => {}
                Need::Lookup(key) => keys.push(key),
                Need::Scan(scan) if scan.limit >= table::NO_LIMIT => {
                    whole_ranges.insert(scan.range)
                }
                Need::Scan(scan) => scans.push(scan),
            }
        }
        let whole = |range| Scan { range, order: Order::Rising, limit: table::NO_LIMIT };
        scans.extend(whole_ranges.into_iter().map(whole));
        keys.sort_unstable();
        keys.dedup();
        if !keys.is_empty() {
            let found = self.connection.wait(async |link| table::get(link, &keys).await)?;
            self.excerpt.add_lookups(keys, found);
        }
        if !scans.is_empty() {
            let found = self.connection.wait(async |link| table::scan(link, &scans).await)?;
            for (scan, records) in scans.into_iter().zip(found) {
                self.excerpt.add_scan(scan, records);
            }
        }
        Ok(())
    }

    pub fn commit(self, mut writes: Writes) -> Result<(), Setback> {
        writes.retain(|key, value| self.excerpt.get(key) != Some(value.as_ref()));
        if !writes.is_empty() {
            let mut rows = RowChanges::default();
            for (key, value) in &writes {
                rows.add(key, self.excerpt.get(key).flatten(), value.as_ref());
            }
            self.connection.wait(async |link| {
                table::write(link, writes).await?;
                sql_tables::write(link, rows).await
            })?;
        }
        self.connection.script("COMMIT")
    }
}
