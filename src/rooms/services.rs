//! The parts of the server that rooms use.

use std::sync::Arc;

use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::{
    cluster::Cluster,
    config::Limits,
    pool::Pool,
    presence::Presence,
    store::{RetryQueue, Store},
};

/// What a room's owner needs from outside.
#[derive(Clone)]
pub struct Services {
    pub limits: Limits,
    pub store: Store,
    pub retry_queue: RetryQueue,
    pub pool: Pool,
    pub cluster: Option<Arc<Cluster>>,
    pub presence: Arc<Presence>,
    pub closing: CancellationToken,
    pub tasks: TaskTracker,
}
