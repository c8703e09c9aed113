//! All that the operations ask of a database.

use std::{collections::BTreeMap, ops::Range};

use super::keys::RecordKey;
use crate::store::Result;

/// A record's key and value.
pub type Pair = (RecordKey, Vec<u8>);
/// `None` removes the key.
pub type Writes = BTreeMap<RecordKey, Option<Vec<u8>>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Rising,
    Falling,
}

pub trait Tree {
    fn get(&self, key: &RecordKey) -> Result<Option<Vec<u8>>>;

    fn range(&self, range: Range<RecordKey>, order: Order, limit: usize) -> Result<Vec<Pair>>;

    /// These keys will be asked for. A tree across a network fetches them in one trip.
    fn prefetch(&self, _keys: &mut dyn Iterator<Item = RecordKey>) -> Result<()> {
        Ok(())
    }

    /// Whether it has given an answer that may be wrong, such as calling a record missing that it has
    /// yet to fetch. The operation must then not log what it has found.
    fn will_run_again(&self) -> bool {
        false
    }
}

/// A tree as it would be after some writes.
pub struct Overlay<'a> {
    pub tree: &'a dyn Tree,
    pub writes: &'a Writes,
}

impl Tree for Overlay<'_> {
    fn get(&self, key: &RecordKey) -> Result<Option<Vec<u8>>> {
        self.writes.get(key).map_or_else(|| self.tree.get(key), |written| Ok(written.clone()))
    }

    fn range(&self, range: Range<RecordKey>, order: Order, limit: usize) -> Result<Vec<Pair>> {
        let written = self.writes.range(range.clone());
        let removals = written.clone().filter(|(_, value)| value.is_none()).count();
        let stored = self.tree.range(range, order, limit.saturating_add(removals))?;
        if written.clone().next().is_none() {
            return Ok(stored);
        }
        let mut found: Writes = stored.into_iter().map(|(key, value)| (key, Some(value))).collect();
        found.extend(written.map(|(key, value)| (key.clone(), value.clone())));
        let found = found.into_iter().filter_map(|(key, value)| Some((key, value?)));
        Ok(match order {
            Order::Rising => found.take(limit).collect(),
            Order::Falling => found.rev().take(limit).collect(),
        })
    }

    fn prefetch(&self, keys: &mut dyn Iterator<Item = RecordKey>) -> Result<()> {
        self.tree.prefetch(keys)
    }

    fn will_run_again(&self) -> bool {
        self.tree.will_run_again()
    }
}
