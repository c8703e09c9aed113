//! The threads that serve connections, one for each core. A connection stays on its thread with its
//! visits. Handing tasks between threads, as tokio's usual runtime does, costs a wake-up and the
//! contents of a core's cache each time.

use std::{hint::black_box, io, sync::Arc, thread};

use futures_util::FutureExt;
use tokio::runtime::{Builder, Handle};

use crate::support::{cores::cores, metrics::METRICS};

/// A worker's heap is given room for this many connections at a time.
const CONNECTIONS_AT_ONCE: usize = 16;
const CONNECTION_BYTES: usize = 64 << 10;

pub struct Workers(Vec<Worker>);

struct Worker {
    runtime: Handle,
    /// Has a clone for each connection.
    connections: Arc<()>,
}

impl Worker {
    fn start() -> io::Result<Self> {
        let runtime = Builder::new_current_thread().enable_all().build()?;
        let handle = runtime.handle().clone();
        let serve = move || runtime.block_on(std::future::pending::<()>());
        thread::Builder::new().name("worker".into()).spawn(serve)?;
        METRICS.count_tasks_of(&handle);
        Ok(Self { runtime: handle, connections: Arc::default() })
    }
}

impl Workers {
    /// They last as long as the process.
    pub fn start() -> io::Result<Self> {
        (0..cores()).map(|_| Worker::start()).collect::<io::Result<_>>().map(Self)
    }

    /// Runs a connection on the thread that has the fewest.
    pub fn spawn(&self, connection: impl Future<Output = ()> + Send + 'static) {
        let idlest = self.0.iter().min_by_key(|worker| Arc::strong_count(&worker.connections));
        let Some(Worker { runtime, connections }) = idlest else { return };
        if Arc::strong_count(connections).is_multiple_of(CONNECTIONS_AT_ONCE) {
            runtime.spawn(async { widen_heap() });
        }
        let connections = connections.clone();
        runtime.spawn(connection.map(|()| drop(connections)));
    }
}

/// glibc widens a thread's heap by no more than it needs, with a system call each time. This has it
/// make one for many logins. The room takes no memory until it is used, but from then on glibc keeps
/// up to twice as much free in each heap.
fn widen_heap() {
    black_box(Vec::<u8>::with_capacity(CONNECTIONS_AT_ONCE * CONNECTION_BYTES));
}
