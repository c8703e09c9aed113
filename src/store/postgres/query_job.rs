//! An operation that waits for a transaction, and what can become of it there.

use std::time::{Duration, Instant};

use crate::{
    cabinet::LeaderboardId,
    store::{
        Error, Reply, Result,
        job::{Operation, Queue, Urgency, answer},
        operations::Txn,
    },
};

/// How long a save waits for others to share its commit.
const GATHER_FOR: Duration = Duration::from_millis(100);
/// An operation that cannot get its locks in this time fails, as it would in an outage.
const LONGEST_HELD: Duration = Duration::from_secs(5);
/// Nodes pass a busy leaderboard's lock straight to each other, so trying for it may never succeed.
const QUEUE_AFTER: Duration = Duration::from_millis(200);
const SHORTEST_PAUSE: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(250);

/// The operations of one lane can share a transaction.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum JobLane {
    Reads,
    Writes,
    Saves,
    Leaderboard(LeaderboardId),
    /// For one queue's operation, which is run by itself.
    Single {
        queue: u64,
        /// The lock that it has found taken again and again, and now queues for.
        waits_for: Option<i64>,
    },
    WholeStore,
}

/// Why an operation could not be done in its batch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    /// It writes, and its transaction only reads.
    ReadOnly,
    /// Another transaction holds a lock that its whole batch needs.
    Busy,
    /// Another transaction holds the lock with this number.
    Taken(i64),
    NeedsWholeStore,
    /// Its batch has waited too long for a row, or has too many locks, through any of its operations.
    Crowded,
}

/// What a batch has made of an operation.
#[derive(Clone)]
pub enum Fate {
    Done(Result<()>),
    PutOff(Obstacle),
}

/// An operation with its caller, and without the type of its value.
pub trait QueryWork: Send {
    /// Keeps the value for the answer.
    fn run(&mut self, txn: &mut Txn) -> Result<()>;

    fn answer(self: Box<Self>, done: Result<()>);
}

struct TypedWork<T, F, G> {
    operation: F,
    value: Option<T>,
    give: G,
}

impl<T: Send, F: Operation<T>, G: FnOnce(Result<T>) + Send> QueryWork for TypedWork<T, F, G> {
    fn run(&mut self, txn: &mut Txn) -> Result<()> {
        self.value = Some((self.operation)(txn)?);
        Ok(())
    }

    fn answer(self: Box<Self>, done: Result<()>) {
        let value = self.value.ok_or_else(|| Error::Unavailable("it was not run".into()));
        (self.give)(done.and(value));
    }
}

pub struct QueryJob {
    /// The jobs of one queue are done one at a time, in their order.
    pub queue: u64,
    pub lane: JobLane,
    /// It may go earlier, with another job of its lane.
    pub due: Instant,
    pub work: Box<dyn QueryWork>,
    held_since: Option<Instant>,
}

impl QueryJob {
    pub fn new<T: Send + 'static, F: Operation<T>>(
        queue: Queue,
        urgency: Urgency,
        operation: F,
    ) -> (Self, impl Reply<T> + use<T, F>) {
        let queue = match queue {
            Queue::Of(owner) => owner,
            Queue::Any => rand::random(),
        };
        let (lane, wait) = match urgency {
            Urgency::Read | Urgency::DurableRead => (JobLane::Reads, Duration::ZERO),
            Urgency::Write | Urgency::UnhurriedWrite | Urgency::WriteIfChanged => {
                (JobLane::Writes, Duration::ZERO)
            }
            Urgency::Ranking(board) => (JobLane::Leaderboard(board), Duration::ZERO),
            Urgency::Background => (JobLane::Saves, GATHER_FOR),
        };
        let (give, reply) = answer();
        let work = Box::new(TypedWork { operation, value: None, give });
        (Self { queue, lane, due: Instant::now() + wait, work, held_since: None }, reply)
    }

    /// For longer than any batch should hold a lock.
    pub fn is_long_held(&self) -> bool {
        self.held_since.is_some_and(|since| since.elapsed() > LONGEST_HELD / 2)
    }

    /// Gives it the lane and the time of its next try. An error if it has been held for too long.
    pub fn put_off(&mut self, obstacle: Obstacle) -> Result<()> {
        let now = Instant::now();
        self.due = now;
        match obstacle {
            Obstacle::ReadOnly => self.lane = JobLane::Writes,
            Obstacle::NeedsWholeStore => self.lane = JobLane::WholeStore,
            Obstacle::Busy => self.pause(now)?,
            Obstacle::Taken(number) => {
                if self.held_since.is_some_and(|since| now - since > QUEUE_AFTER) {
                    self.lane = JobLane::Single { queue: self.queue, waits_for: Some(number) };
                }
                self.pause(now)?;
            }
            Obstacle::Crowded => {
                self.lane = JobLane::Single { queue: self.queue, waits_for: None };
                self.pause(now)?;
            }
        }
        Ok(())
    }

    /// The longer it has been held, the less often it tries. Chance keeps two nodes out of step.
    fn pause(&mut self, now: Instant) -> Result<()> {
        let held_for = now - *self.held_since.get_or_insert(now);
        if held_for > LONGEST_HELD {
            return Err(Error::Unavailable("its records stay locked".into()));
        }
        let pause = (held_for / 8).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        self.due = now + pause.mul_f64(rand::random_range(0.5..1.5));
        Ok(())
    }
}
