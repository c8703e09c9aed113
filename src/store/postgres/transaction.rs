//! One operation as one serializable transaction, so that many nodes together behave as sled's one
//! thread does. PostgreSQL finds the collisions, and the loser is run again.

use std::{
    cell::{Cell, RefCell},
    ops::Range,
    time::{Duration, Instant},
};

use tokio::runtime::Runtime;

use super::table;
use crate::{
    database::{Link, is_collision},
    store::{
        Error, Result,
        job::Urgency,
        operations::{Order, Pair, RecordKey, Tree, Txn, Writes},
    },
};

const BEGIN: &str = "BEGIN ISOLATION LEVEL SERIALIZABLE";
/// The lock comes before the snapshot, so those that take it cannot collide with each other. The
/// default mode would also wait for readers, and `pg_dump` reads every table for as long as it runs.
const IN_TURN: &str =
    "BEGIN ISOLATION LEVEL SERIALIZABLE; LOCK TABLE arcade_turnstile IN EXCLUSIVE MODE";
/// The last resort holds up every other writer.
const ALONE: &str = "BEGIN ISOLATION LEVEL SERIALIZABLE; LOCK TABLE arcade_turnstile, arcade_records IN EXCLUSIVE MODE";
const TRIES: [&str; 8] = [BEGIN, BEGIN, IN_TURN, IN_TURN, IN_TURN, ALONE, ALONE, ALONE];
const COMPLAIN_EVERY: Duration = Duration::from_secs(10);

/// A connection for a thread that may block.
pub struct Connection {
    link: RefCell<Link>,
    runtime: Runtime,
    /// What this transaction has read, or knows to be missing.
    known: RefCell<Writes>,
    has_collided: Cell<bool>,
    outage: Cell<Option<Error>>,
    complained_at: Cell<Option<Instant>>,
}

impl Connection {
    pub fn new(link: Link) -> std::io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        Ok(Self {
            link: link.into(),
            runtime,
            known: RefCell::default(),
            has_collided: false.into(),
            outage: None.into(),
            complained_at: None.into(),
        })
    }

    fn wait<T>(&self, statement: impl AsyncFnOnce(&mut Link) -> sqlx::Result<T>) -> Result<T> {
        let result = self.runtime.block_on(statement(&mut self.link.borrow_mut()));
        Ok(result.inspect_err(|error| self.has_collided.set(is_collision(error)))?)
    }

    /// Runs statements that take no values and give no rows.
    pub fn script(&self, sql: &'static str) -> Result<()> {
        self.wait(async |link| link.script(sql).await)
    }

    /// Why the latest operation failed, if no connection could be made.
    pub fn take_outage(&self) -> Option<Error> {
        self.outage.take()
    }

    fn is_connected(&self) -> bool {
        self.link.borrow().is_connected()
    }

    pub fn run<T>(&self, urgency: Urgency, operation: impl Fn(&mut Txn) -> Result<T>) -> Result<T> {
        // The connection may have died while it was idle. Every operation can safely be repeated.
        let mut may_be_stale = self.is_connected();
        for begin in
            TRIES.into_iter().skip_while(|&begin| urgency == Urgency::Ranking && begin == BEGIN)
        {
            if !self.is_connected() {
                self.script("SELECT 1")
                    .inspect_err(|error| self.outage.set(Some(error.clone())))?;
            }
            let result = self.attempt(begin, &operation);
            let may_retry = self.has_collided.take()
                || !self.is_connected() && std::mem::take(&mut may_be_stale);
            if result.is_err() && self.is_connected() {
                self.script("ROLLBACK").ok();
            }
            match &result {
                Err(Error::Unavailable(_)) if may_retry => continue,
                Err(error @ Error::Unavailable(_)) => self.complain(error),
                _ => {}
            }
            return result;
        }
        Err(Error::Unavailable("its transactions keep colliding".into()))
    }

    fn complain(&self, error: &Error) {
        if self.complained_at.get().is_none_or(|then| then.elapsed() > COMPLAIN_EVERY) {
            self.complained_at.set(Some(Instant::now()));
            tracing::error!(%error, "a transaction failed");
        }
    }

    fn attempt<T>(
        &self,
        begin: &'static str,
        operation: impl Fn(&mut Txn) -> Result<T>,
    ) -> Result<T> {
        self.known.take();
        self.script(begin)?;
        let (value, writes) = Txn::run(self, operation)?;
        if !writes.is_empty() {
            self.wait(async |link| table::write(link, writes).await)?;
        }
        self.script("COMMIT").map(|()| value)
    }
}

impl Tree for Connection {
    fn get(&self, key: &RecordKey) -> Result<Option<Vec<u8>>> {
        self.prefetch(&mut [key.clone()].into_iter())?;
        Ok(self.known.borrow().get(key).cloned().flatten())
    }

    fn range(&self, range: Range<RecordKey>, order: Order, limit: usize) -> Result<Vec<Pair>> {
        self.wait(async |link| table::range(link, range, order, limit).await)
    }

    fn prefetch(&self, keys: &mut dyn Iterator<Item = RecordKey>) -> Result<()> {
        let mut known = self.known.borrow_mut();
        let unknown: Vec<RecordKey> = keys.filter(|key| !known.contains_key(key)).collect();
        if !unknown.is_empty() {
            let found = self.wait(async |link| table::get(link, &unknown).await)?;
            known.extend(unknown.into_iter().map(|key| (key, None)));
            known.extend(found.into_iter().map(|(key, value)| (key, Some(value))));
        }
        Ok(())
    }
}
