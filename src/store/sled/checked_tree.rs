//! A tree that notes when an operation reads a save whose latest moves are still in the journal.
//!
//! Logs are not checked, since they are reached through saves. The exception is a result for a game
//! that is also saved under another account: it is compared with the moves that the log has so far.

use std::{cell::RefCell, ops::Range};

use super::journal::Journal;
use crate::store::{
    Result,
    operations::{Order, Pair, RecordKey, Tree},
};

pub struct CheckedTree<'a> {
    tree: &'a dyn Tree,
    journal: &'a Journal,
    stale_saves: RefCell<Vec<RecordKey>>,
}

impl<'a> CheckedTree<'a> {
    pub fn new(tree: &'a dyn Tree, journal: &'a Journal) -> Self {
        Self { tree, journal, stale_saves: RefCell::default() }
    }

    pub fn into_stale_saves(self) -> Vec<RecordKey> {
        self.stale_saves.into_inner()
    }
}

impl Tree for CheckedTree<'_> {
    fn get(&self, key: &RecordKey) -> Result<Option<Vec<u8>>> {
        if self.journal.has_moves_for(key) {
            self.stale_saves.borrow_mut().push(key.clone());
        }
        self.tree.get(key)
    }

    fn range(&self, range: Range<RecordKey>, order: Order, limit: usize) -> Result<Vec<Pair>> {
        let stale = self.journal.saves_with_moves(range.clone());
        self.stale_saves.borrow_mut().extend(stale.cloned());
        self.tree.range(range, order, limit)
    }

    fn will_run_again(&self) -> bool {
        !self.stale_saves.borrow().is_empty()
    }
}
