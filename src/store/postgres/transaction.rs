//! One operation as one serializable transaction, so that many nodes together behave as sled's one
//! thread does. PostgreSQL finds the collisions, and the loser is run again.

use std::{
    cell::{Cell, RefCell},
    ops::Range,
};

use tokio::runtime::Runtime;

use super::table;
use crate::{
    database::{Link, is_collision},
    store::{
        Error, Result,
        ledger::{Key, Order, Pair, Tree, Txn, Writes},
    },
};

const TRIES: usize = 10;
const BEGIN: &str = "BEGIN ISOLATION LEVEL SERIALIZABLE";
/// The lock comes before the snapshot, so those that collided cannot collide with each other again.
const BEGIN_IN_TURN: &str = "BEGIN ISOLATION LEVEL SERIALIZABLE; LOCK TABLE arcade_turnstile";

/// A connection for a thread that may block.
pub struct Connection {
    link: RefCell<Link>,
    runtime: Runtime,
    /// What this transaction has read, or knows to be missing.
    known: RefCell<Writes>,
    has_collided: Cell<bool>,
    outage: Cell<Option<Error>>,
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
        })
    }

    fn wait<T>(&self, statement: impl AsyncFnOnce(&mut Link) -> sqlx::Result<T>) -> Result<T> {
        let result = self.runtime.block_on(statement(&mut self.link.borrow_mut()));
        Ok(result.inspect_err(|error| self.has_collided.set(is_collision(error)))?)
    }

    pub fn script(&self, sql: &'static str) -> Result<()> {
        self.wait(async |link| link.script(sql).await)
    }

    /// Why the latest operation failed, if even a new connection did not help.
    pub fn take_outage(&self) -> Option<Error> {
        self.outage.take()
    }

    fn is_connected(&self) -> bool {
        self.link.borrow().is_connected()
    }

    pub fn run<T>(&self, operation: impl Fn(&mut Txn) -> Result<T>) -> Result<T> {
        // The connection may have died while it was idle. Every operation can safely be repeated.
        let (mut may_be_stale, mut begin) = (self.is_connected(), BEGIN);
        for _ in 0..TRIES {
            let result = self.attempt(begin, &operation);
            let has_collided = self.has_collided.take();
            if result.is_err() && self.is_connected() {
                self.script("ROLLBACK").ok();
            }
            match result {
                Err(Error::Unavailable(_)) if has_collided => begin = BEGIN_IN_TURN,
                Err(Error::Unavailable(_)) if std::mem::take(&mut may_be_stale) => {}
                Err(error @ Error::Unavailable(_)) => {
                    self.outage.set(Some(error.clone()));
                    return Err(error);
                }
                result => return result,
            }
        }
        Err(Error::Unavailable("its transactions keep colliding".into()))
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
    fn get(&self, key: &Key) -> Result<Option<Vec<u8>>> {
        self.expect(&mut [key.clone()].into_iter())?;
        Ok(self.known.borrow().get(key).cloned().flatten())
    }

    fn range(&self, range: Range<Key>, order: Order, limit: usize) -> Result<Vec<Pair>> {
        self.wait(async |link| table::range(link, range, order, limit).await)
    }

    fn expect(&self, keys: &mut dyn Iterator<Item = Key>) -> Result<()> {
        let mut known = self.known.borrow_mut();
        let unknown: Vec<Key> = keys.filter(|key| !known.contains_key(key)).collect();
        if !unknown.is_empty() {
            let found = self.wait(async |link| table::get(link, &unknown).await)?;
            known.extend(unknown.into_iter().map(|key| (key, None)));
            known.extend(found.into_iter().map(|(key, value)| (key, Some(value))));
        }
        Ok(())
    }
}
