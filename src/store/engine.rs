//! The two databases that can run the store's operations.

use std::{sync::Arc, time::Instant};

use futures_util::future::Either;
use tokio::sync::oneshot;

use super::{Error, Reply, Result, operations::Txn, postgres::QueryThreads, sled::Writer};
use crate::support::metrics::METRICS;

pub enum Engine {
    Sled(Arc<Writer>),
    Postgres(Box<QueryThreads>),
}

/// May be run more than once, though only one run's writes are kept.
pub trait Operation<T>: Fn(&mut Txn) -> Result<T> + Send + 'static {}
impl<T, F: Fn(&mut Txn) -> Result<T> + Send + 'static> Operation<T> for F {}

/// When an operation is answered. PostgreSQL always answers after its commit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Urgency {
    /// At once. Whatever it writes reaches the disk a moment later.
    Read,
    /// Once it is on disk, which is seen to at once.
    Write,
    /// The same, for a write to the leaderboards, which is likely to collide with another.
    Ranking,
    /// Once it is on disk, which may wait a moment for company.
    Background,
}

/// Operations in the same queue keep their order. sled has only one.
#[derive(Clone, Copy)]
pub enum Queue {
    Of(u64),
    Any,
}

impl Engine {
    pub fn run<T: Send + 'static, F: Operation<T>>(
        &self,
        queue: Queue,
        urgency: Urgency,
        operation: F,
    ) -> impl Reply<T> + use<T, F> {
        match self {
            Self::Sled(owner) => Either::Left(owner.run(urgency, operation)),
            Self::Postgres(pool) => Either::Right(pool.run(queue, urgency, operation)),
        }
    }

    /// Resolves once every queue has come to this point. sled's one queue needs no such wait.
    pub fn drain(&self) -> impl Reply<()> + use<> {
        match self {
            Self::Sled(_) => Either::Left(std::future::ready(Ok(()))),
            Self::Postgres(pool) => Either::Right(pool.drain()),
        }
    }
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
