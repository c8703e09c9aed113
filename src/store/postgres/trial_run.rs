//! One run of an operation on what its transaction has fetched so far.

use std::{
    cell::{Cell, RefCell},
    ops::Range,
};

use super::{
    connection::Setback,
    excerpt::Scan,
    query_job::{Fate, Obstacle, QueryWork},
    transaction::{Need, Transaction},
};
use crate::store::{
    Error, Result,
    operations::{Order, Overlay, Pair, RecordGroup, RecordKey, Tree, Txn, Writes},
};

/// What a run does when it needs something that has not been fetched or locked. The first two
/// note the need, and the run does not count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnMiss {
    Stop,
    /// It goes on as if there were no such record, to find out what else it needs.
    Guess,
    Fetch,
}

/// `None` if it has to be run again after a fetch. If it is done, its writes join the batch's.
pub fn try_operation(
    transaction: &mut Transaction,
    batch_writes: &mut Writes,
    work: &mut dyn QueryWork,
    on_miss: OnMiss,
) -> Result<Option<Fate>, Setback> {
    let run = TrialRun {
        transaction: RefCell::new(transaction),
        on_miss,
        has_missed: Cell::new(false),
        obstacle: Cell::new(None),
        setback: Cell::new(None),
    };
    let ran = Txn::run(&Overlay { tree: &run, writes: batch_writes }, |txn| work.run(txn));
    let ran = ran.and_then(|((), writes)| run.lock_for_writing(&writes).map(|()| writes));
    if let Some(setback) = run.setback.take() {
        return Err(setback);
    }
    if let Some(obstacle) = run.obstacle.get() {
        return Ok(Some(Fate::PutOff(obstacle)));
    }
    if run.has_missed.get() {
        return Ok(None);
    }
    match ran {
        Ok(writes) => batch_writes.extend(writes),
        Err(refusal) => return Ok(Some(Fate::Done(Err(refusal)))),
    }
    Ok(Some(Fate::Done(Ok(()))))
}

struct TrialRun<'a, 'b> {
    transaction: RefCell<&'a mut Transaction<'b>>,
    on_miss: OnMiss,
    has_missed: Cell<bool>,
    obstacle: Cell<Option<Obstacle>>,
    setback: Cell<Option<Setback>>,
}

/// Ends the operation. Its caller never sees this error.
fn stop<T>() -> Result<T> {
    Err(Error::Unavailable(String::new()))
}

impl TrialRun<'_, '_> {
    /// After a guess the operation may be on a wrong path, so an obstacle there does not count yet.
    fn stop_at<T>(&self, obstacle: Obstacle) -> Result<T> {
        if !self.has_missed.get() {
            self.obstacle.set(Some(obstacle));
        }
        stop()
    }

    /// For something that has just been noted as wanted. True if it is worth looking again.
    fn miss(&self) -> Result<bool> {
        if self.on_miss != OnMiss::Fetch {
            self.has_missed.set(true);
            return if self.on_miss == OnMiss::Guess { Ok(false) } else { stop() };
        }
        match self.transaction.borrow_mut().fetch() {
            Ok(()) => Ok(true),
            Err(setback) => {
                self.setback.set(Some(setback));
                stop()
            }
        }
    }

    fn need(&self, need: Need) -> Result<bool> {
        self.transaction.borrow_mut().want(need).or_else(|obstacle| self.stop_at(obstacle))?;
        self.miss()
    }

    fn lock_for_writing(&self, writes: &Writes) -> Result<()> {
        loop {
            let mut holds_all = true;
            for key in writes.keys() {
                let held = self.transaction.borrow_mut().locks.want_to_write(RecordGroup::of(key));
                holds_all &= held.or_else(|obstacle| self.stop_at(obstacle))?;
            }
            if holds_all || !self.miss()? {
                return Ok(());
            }
        }
    }
}

impl Tree for TrialRun<'_, '_> {
    fn get(&self, key: &RecordKey) -> Result<Option<Vec<u8>>> {
        loop {
            if let Some(value) = self.transaction.borrow().excerpt.get(key) {
                return Ok(value.cloned());
            }
            if !self.need(Need::Lookup(key.clone()))? {
                return Ok(None);
            }
        }
    }

    fn range(&self, range: Range<RecordKey>, order: Order, limit: usize) -> Result<Vec<Pair>> {
        let scan = Scan { range, order, limit };
        loop {
            let (found, rest) = self.transaction.borrow().excerpt.scan(&scan);
            let Some(rest) = rest else { return Ok(found) };
            if !self.need(Need::Scan(rest))? {
                return Ok(found);
            }
        }
    }

    /// They come with the next fetch. One that cannot be had is no obstacle until it is read.
    fn prefetch(&self, keys: &mut dyn Iterator<Item = RecordKey>) -> Result<()> {
        let mut transaction = self.transaction.borrow_mut();
        for key in keys {
            if transaction.excerpt.get(&key).is_none() {
                transaction.want(Need::Lookup(key)).ok();
            }
        }
        Ok(())
    }

    fn will_run_again(&self) -> bool {
        self.has_missed.get()
    }
}
