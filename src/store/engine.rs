//! The two databases that can run the store's operations.

use std::sync::Arc;

use futures_util::future::Either;

use super::{
    error::Reply,
    job::{Operation, Queue, Urgency},
    lease::NodeId,
    operations::{Txn, saves},
    payloads::Progress,
    postgres::QueryThreads,
    sled::Writer,
};
use crate::players::Player;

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

    /// A game's save, which a lone server on sled makes more cheaply than other operations.
    pub fn save(&self, node: NodeId, player: Player, progress: Progress) -> impl Reply<()> + use<> {
        if let (Self::Sled(owner), NodeId::ALONE) = (self, node) {
            return Either::Left(owner.save(player, progress));
        }
        let queue = Queue::Of(player.id.0);
        let save = move |txn: &mut Txn| saves::write_save(txn, node, &player, &progress);
        Either::Right(self.run(queue, Urgency::Background, save))
    }

    /// Resolves once every queue has come to this point. sled's one queue needs no such wait.
    pub fn drain(&self) -> impl Reply<()> + use<> {
        match self {
            Self::Sled(_) => Either::Left(std::future::ready(Ok(()))),
            Self::Postgres(pool) => Either::Right(pool.drain()),
        }
    }
}
