//! How a transaction keeps others away from what it reads and writes.
//!
//! A writer locks each group of records before it reads it, and holds that until its commit, so
//! that many nodes together behave as sled's one thread does. If an operation's group is taken,
//! that operation is put off, and the rest of the batch goes on.

use rustc_hash::FxHashMap;
use sqlx::query_as;

use super::{
    connection::{Connection, Setback},
    query_job::{JobLane, Obstacle},
};
use crate::{
    database::Link,
    store::operations::{RecordGroup, RecordKey},
};

/// With its default settings, PostgreSQL has room for 6,400 among all its transactions.
const MOST_LOCKS_FOR_A_BATCH: usize = 512;
/// The shared world's save takes one for each player who has moved.
const MOST_LOCKS_FOR_ONE_JOB: usize = 2048;

const BEGIN_READING: &str = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY";
/// A batch must not wait long for a leaderboard, or for a row that an outsider has locked.
const BEGIN_WRITING: &str =
    "BEGIN; LOCK TABLE arcade_gate IN ROW SHARE MODE; SET LOCAL lock_timeout = '50ms'";
/// Every other writer queues behind this, so it does not wait long either. The default mode would
/// also wait for readers, and `pg_dump` reads every table for as long as it runs.
const BEGIN_WITH_WHOLE_STORE: &str = "BEGIN; SET LOCAL lock_timeout = '500ms';
    LOCK TABLE arcade_gate IN EXCLUSIVE MODE; SET LOCAL lock_timeout = '50ms'";
/// The locks come before the snapshot, so this transaction never loses a collision.
const BEGIN_BESIDE_OLDER_NODE: &str = "ROLLBACK; BEGIN ISOLATION LEVEL SERIALIZABLE;
    LOCK TABLE arcade_gate, arcade_turnstile, arcade_records IN EXCLUSIVE MODE";

pub enum Locks {
    /// It reads one snapshot, and writes nothing.
    Snapshot,
    Groups {
        locks: FxHashMap<i64, LockState>,
        is_for_one_job: bool,
    },
    WholeStore,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LockState {
    Wanted,
    Held,
    Busy,
}

/// Whether a node of schema 1 is running. It knows nothing of groups.
pub async fn has_older_node(link: &mut Link) -> sqlx::Result<bool> {
    let older: Vec<()> =
        link.fetch(query_as("SELECT 1 FROM arcade_nodes WHERE NOT locks_groups")).await?;
    Ok(!older.is_empty())
}

/// Queueing lets the nodes take turns at a busy leaderboard. It is safe only for a first lock.
fn lock_to_queue_for(lane: &JobLane) -> Option<i64> {
    match lane {
        JobLane::Single { waits_for, .. } => *waits_for,
        JobLane::Leaderboard(board) => match RecordGroup::of(&RecordKey::ladders(board)) {
            RecordGroup::Locked(number) => Some(number),
            RecordGroup::Common | RecordGroup::Several => None,
        },
        _ => None,
    }
}

impl Locks {
    /// Begins the transaction. Any lock that it waits for here is one that the whole batch needs.
    pub fn begin(connection: &mut Connection, lane: &JobLane) -> Result<Self, Setback> {
        Self::take_first(connection, lane).map_err(|setback| match setback {
            Setback::PutOff(_) => Setback::PutOff(Obstacle::Busy),
            failure => failure,
        })
    }

    fn take_first(connection: &mut Connection, lane: &JobLane) -> Result<Self, Setback> {
        connection.script(match lane {
            JobLane::Reads => BEGIN_READING,
            JobLane::WholeStore => BEGIN_WITH_WHOLE_STORE,
            _ => BEGIN_WRITING,
        })?;
        if *lane == JobLane::Reads {
            return Ok(Self::Snapshot);
        }
        if connection.wait(has_older_node)? {
            connection.script(BEGIN_BESIDE_OLDER_NODE)?;
            return Ok(Self::WholeStore);
        }
        if *lane == JobLane::WholeStore {
            return Ok(Self::WholeStore);
        }
        let mut locks = FxHashMap::default();
        if let Some(number) = lock_to_queue_for(lane) {
            let lock = query_as("SELECT 1 FROM pg_advisory_xact_lock($1)").bind(number);
            connection.wait(async |link| link.execute(lock).await)?;
            locks.insert(number, LockState::Held);
        }
        Ok(Self::Groups { locks, is_for_one_job: matches!(lane, JobLane::Single { .. }) })
    }

    /// Whether the group can be read now. If not, `take_wanted` will try for it.
    pub fn want_to_read(&mut self, group: RecordGroup) -> Result<bool, Obstacle> {
        let Self::Groups { locks, is_for_one_job } = self else { return Ok(true) };
        let number = match group {
            RecordGroup::Locked(number) => number,
            RecordGroup::Common => return Ok(true),
            RecordGroup::Several => return Err(Obstacle::NeedsWholeStore),
        };
        let (most, if_more) = match is_for_one_job {
            true => (MOST_LOCKS_FOR_ONE_JOB, Obstacle::NeedsWholeStore),
            false => (MOST_LOCKS_FOR_A_BATCH, Obstacle::Crowded),
        };
        if locks.len() >= most && !locks.contains_key(&number) {
            return Err(if_more);
        }
        match locks.entry(number).or_insert(LockState::Wanted) {
            LockState::Wanted => Ok(false),
            LockState::Held => Ok(true),
            LockState::Busy => Err(Obstacle::Taken(number)),
        }
    }

    /// The same, for writing.
    pub fn want_to_write(&mut self, group: RecordGroup) -> Result<bool, Obstacle> {
        match (&self, group) {
            (Self::Snapshot, _) => Err(Obstacle::ReadOnly),
            (Self::Groups { .. }, RecordGroup::Common) => Err(Obstacle::NeedsWholeStore),
            _ => self.want_to_read(group),
        }
    }

    /// In a statement of its own, since a statement reads what was there before its locks.
    pub fn take_wanted(&mut self, connection: &mut Connection) -> Result<(), Setback> {
        let Self::Groups { locks, .. } = self else { return Ok(()) };
        let mut wanted = Vec::new();
        for (&number, state) in locks.iter_mut().filter(|(_, state)| **state == LockState::Wanted) {
            wanted.push(number);
            *state = LockState::Held;
        }
        if wanted.is_empty() {
            return Ok(());
        }
        let statement = query_as(
            "SELECT number FROM unnest($1::bigint[]) AS number
             WHERE NOT pg_try_advisory_xact_lock(number)",
        );
        let busy: Vec<(i64,)> =
            connection.wait(async |link| link.fetch(statement.bind(wanted)).await)?;
        locks.extend(busy.into_iter().map(|(number,)| (number, LockState::Busy)));
        Ok(())
    }
}
