//! The two databases that can run the store's operations.

use std::sync::Arc;

use futures_util::future::Either;

use super::{
    error::Reply,
    job::{Operation, Queue, Urgency},
    postgres::QueryThreads,
    sled::Writer,
};

pub enum Engine {
    Sled(Arc<Writer>),
    Postgres(Box<QueryThreads>),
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
