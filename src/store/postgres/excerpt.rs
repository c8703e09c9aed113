//! The part of the table that a transaction has fetched.

use std::{collections::BTreeMap, ops::Range};

use rangemap::RangeSet;
use rustc_hash::FxHashMap;

use crate::store::operations::{Order, Pair, RecordKey};

/// The first so many records of a range, from one of its ends.
#[derive(Clone, Debug)]
pub struct Scan {
    pub range: Range<RecordKey>,
    pub order: Order,
    pub limit: usize,
}

#[derive(Default)]
pub struct Excerpt {
    /// `None` for a key that has no record.
    looked_up: FxHashMap<RecordKey, Option<Vec<u8>>>,
    /// Every record of the ranges in `complete`.
    scanned: BTreeMap<RecordKey, Vec<u8>>,
    complete: RangeSet<RecordKey>,
}

impl Excerpt {
    /// The outer `None` is for a key that has not been fetched.
    pub fn get(&self, key: &RecordKey) -> Option<Option<&Vec<u8>>> {
        match self.looked_up.get(key) {
            Some(value) => Some(value.as_ref()),
            None => self.complete.contains(key).then(|| self.scanned.get(key)),
        }
    }

    /// What is known of a scan's records from its start, and the scan that would bring the rest.
    pub fn scan(&self, scan: &Scan) -> (Vec<Pair>, Option<Scan>) {
        let Scan { range, order, limit } = scan;
        if range.is_empty() || *limit == 0 {
            return (Vec::new(), None);
        }
        let mut overlapping = self.complete.overlapping(range);
        let (known, rest) = match order {
            Order::Rising => {
                let first = overlapping.next().filter(|first| first.start <= range.start);
                let border = first.map_or(&range.start, |first| (&first.end).min(&range.end));
                (&range.start..border, border..&range.end)
            }
            Order::Falling => {
                let last = overlapping.next_back().filter(|last| last.end >= range.end);
                let border = last.map_or(&range.end, |last| (&last.start).max(&range.start));
                (border..&range.end, &range.start..border)
            }
        };
        let records = self.scanned.range::<RecordKey, _>(known);
        let owned = |(key, value): (&RecordKey, &Vec<u8>)| (key.clone(), value.clone());
        let found: Vec<Pair> = match order {
            Order::Rising => records.take(*limit).map(owned).collect(),
            Order::Falling => records.rev().take(*limit).map(owned).collect(),
        };
        if found.len() == *limit || rest.is_empty() {
            return (found, None);
        }
        let range = rest.start.clone()..rest.end.clone();
        let limit = limit - found.len();
        (found, Some(Scan { range, order: *order, limit }))
    }

    /// `found` has those of the keys that have a record.
    pub fn add_lookups(&mut self, keys: Vec<RecordKey>, found: Vec<Pair>) {
        self.looked_up.extend(keys.into_iter().map(|key| (key, None)));
        self.looked_up.extend(found.into_iter().map(|(key, value)| (key, Some(value))));
    }

    pub fn add_scan(&mut self, Scan { mut range, order, limit }: Scan, found: Vec<Pair>) {
        // A scan that has reached its limit says nothing of what lies beyond its last record.
        if found.len() == limit {
            let keys = found.iter().map(|(key, _)| key);
            match order {
                Order::Rising => range.end = keys.max().map_or(range.end, RecordKey::successor),
                Order::Falling => range.start = keys.min().cloned().unwrap_or(range.start),
            }
        }
        self.scanned.extend(found);
        self.complete.insert(range);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn answer(table: &[Pair], scan: &Scan) -> Vec<Pair> {
        let mut found = table.to_vec();
        found.retain(|(key, _)| scan.range.contains(key));
        if scan.order == Order::Falling {
            found.reverse();
        }
        found.truncate(scan.limit);
        found
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]
        #[test]
        fn after_one_more_scan_it_answers_as_the_table_would(
            keys in prop::collection::btree_set(0..20u8, 0..12),
            scans in prop::collection::vec((0..21u8, 0..21u8, any::<bool>(), 0..6usize), 1..8),
        ) {
            let key = |byte| RecordKey(vec![byte]);
            let table: Vec<Pair> = keys.iter().map(|&byte| (key(byte), vec![byte])).collect();
            let mut excerpt = Excerpt::default();
            for (start, end, is_rising, limit) in scans {
                let order = if is_rising { Order::Rising } else { Order::Falling };
                let scan = Scan { range: key(start)..key(end), order, limit };
                if let (_, Some(rest)) = excerpt.scan(&scan) {
                    excerpt.add_scan(rest.clone(), answer(&table, &rest));
                }
                let (found, rest) = excerpt.scan(&scan);
                prop_assert!(rest.is_none());
                prop_assert_eq!(found, answer(&table, &scan));
                for byte in 0..20 {
                    let known = excerpt.get(&key(byte));
                    prop_assert!(known.is_none_or(|value| value.is_some() == keys.contains(&byte)));
                }
            }
        }
    }
}
