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
const SHORTEST_PAUSE: Duration = Duration::from_millis(1);
const LONGEST_PAUSE: Duration = Duration::from_millis(250);

/// The operations of one lane can share a transaction.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Lane {
    Reads,
    Writes,
    Saves,
    Leaderboard(LeaderboardId),
    /// For one queue's operation, after its batch has failed on a lock.
    Apart(u64),
    WholeStore,
}

/// Why an operation could not be done in its batch.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    /// It writes, and its transaction only reads.
    ReadOnly,
    /// Another transaction holds a group of records that it needs.
    Busy,
    NeedsWholeStore,
    /// The transaction failed on a lock, for any one of its operations.
    Collision,
}

/// What a batch has made of an operation.
#[derive(Clone)]
pub enum Fate {
    Done(Result<()>),
    Held(Obstacle),
}

/// An operation with its caller, and without the type of its value.
pub trait QueryWork: Send {
    /// Keeps the value for the answer.
    fn run(&mut self, txn: &mut Txn) -> Result<()>;

    fn answer(self: Box<Self>, done: Result<()>);
}

struct TypedWork<T, F, G> {
    operation: F,
    value: Result<T>,
    give: G,
}

impl<T: Send, F: Operation<T>, G: FnOnce(Result<T>) + Send> QueryWork for TypedWork<T, F, G> {
    fn run(&mut self, txn: &mut Txn) -> Result<()> {
        self.value = Ok((self.operation)(txn)?);
        Ok(())
    }

    fn answer(self: Box<Self>, done: Result<()>) {
        (self.give)(done.and(self.value));
    }
}

pub struct QueryJob {
    /// The jobs of one queue are done one at a time, in their order.
    pub queue: u64,
    pub lane: Lane,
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
            Urgency::Read | Urgency::DurableRead => (Lane::Reads, Duration::ZERO),
            Urgency::Write => (Lane::Writes, Duration::ZERO),
            Urgency::Ranking(board) => (Lane::Leaderboard(board), Duration::ZERO),
            Urgency::Background => (Lane::Saves, GATHER_FOR),
        };
        let (give, reply) = answer();
        let value = Err(Error::Unavailable(String::new()));
        let work = Box::new(TypedWork { operation, value, give });
        (Self { queue, lane, due: Instant::now() + wait, work, held_since: None }, reply)
    }

    /// Gives it the lane and the time of its next try. An error if it has been held for too long.
    pub fn put_off(&mut self, obstacle: Obstacle) -> Result<()> {
        let now = Instant::now();
        self.due = now;
        match obstacle {
            Obstacle::ReadOnly => self.lane = Lane::Writes,
            Obstacle::NeedsWholeStore => self.lane = Lane::WholeStore,
            Obstacle::Busy => self.pause(now)?,
            Obstacle::Collision => {
                self.lane = Lane::Apart(self.queue);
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
