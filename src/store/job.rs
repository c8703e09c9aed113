//! An operation on its way to an engine, and its answer on the way back.

use std::time::Instant;

use tokio::sync::oneshot;

use super::{
    error::{Error, Reply, Result},
    operations::Txn,
};
use crate::{cabinet::LeaderboardId, support::metrics::METRICS};

/// May be run more than once, though only one run's writes are kept.
pub trait Operation<T>: Fn(&mut Txn) -> Result<T> + Send + 'static {}
impl<T, F: Fn(&mut Txn) -> Result<T> + Send + 'static> Operation<T> for F {}

/// When an operation is answered. PostgreSQL always answers after its commit.
#[derive(Clone, PartialEq, Eq)]
pub enum Urgency {
    /// At once. Whatever it writes reaches the disk a moment later.
    Read,
    /// Once all that it has read is on disk, which is not hurried.
    DurableRead,
    /// Once it is on disk, which is seen to at once.
    Write,
    /// The same, but on sled it may wait a few milliseconds to share another's flush.
    UnhurriedWrite,
    /// Like `Write` if it writes. If not, it leaves saves in mid-game to gather, and so must read none.
    WriteIfChanged,
    /// Like `Write`, for a result on this leaderboard.
    Ranking(LeaderboardId),
    /// Once it is on disk, which may wait a moment for other writes to share that.
    Background,
}

/// Operations in the same queue keep their order. sled has only one.
#[derive(Clone, Copy)]
pub enum Queue {
    Of(u64),
    Any,
}

/// The two ends of an operation's answer. One that does not fit in its queue is dropped, which its
/// reply will tell.
pub fn answer<T: Send + 'static>() -> (impl FnOnce(Result<T>) + Send, impl Reply<T>) {
    let (sender, reply) = oneshot::channel();
    let asked_at = Instant::now();
    let give = move |result| {
        METRICS.store_answered_after(asked_at.elapsed());
        sender.send(result).ok();
    };
    (give, async {
        reply.await.unwrap_or_else(|_| Err(Error::Unavailable("it is overloaded".into())))
    })
}
