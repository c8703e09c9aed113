//! A few connections, each with a thread and a queue. All of one player's or room's operations go
//! through the same one, because they have to keep their order; a pool that lends out whichever
//! connection is free would not.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Receiver, SyncSender},
    },
    thread,
    time::Duration,
};

use futures_util::future::try_join_all;

use super::transaction::Connection;
use crate::{
    database::Database,
    store::{
        Error, Reply, Result,
        job::{Operation, Queue, Urgency, answer},
    },
};

const CONNECTIONS: usize = 8;
const QUEUE: usize = 4096;
const RECONNECT_EVERY: Duration = Duration::from_millis(500);

type QueryJob = Box<dyn FnOnce(Result<&Connection>) + Send>;

/// The threads that run the store's operations on PostgreSQL.
pub struct QueryThreads {
    pub database: Database,
    queues: Vec<SyncSender<QueryJob>>,
    turn: AtomicUsize,
}

impl QueryThreads {
    pub fn start(database: Database) -> std::io::Result<Self> {
        let is_away = Arc::new(AtomicBool::new(false));
        let start = |_| {
            let (jobs, queue) = mpsc::sync_channel(QUEUE);
            let database = database.clone();
            let is_away = is_away.clone();
            let connection = Connection::new(database.link())?;
            thread::Builder::new()
                .name("store".into())
                .spawn(move || serve(&queue, &connection, &database, &is_away))?;
            Ok(jobs)
        };
        let queues = (0..CONNECTIONS).map(start).collect::<std::io::Result<_>>()?;
        Ok(Self { database, queues, turn: AtomicUsize::new(0) })
    }

    pub fn run<T: Send + 'static, F: Operation<T>>(
        &self,
        queue: Queue,
        urgency: Urgency,
        operation: F,
    ) -> impl Reply<T> + use<T, F> {
        let index = match queue {
            Queue::Of(owner) => owner as usize,
            Queue::Any => self.turn.fetch_add(1, Relaxed),
        };
        self.enqueue(index % CONNECTIONS, move |connection| connection.run(urgency, operation))
    }

    /// Resolves once all that is queued now has been done.
    pub fn drain(&self) -> impl Reply<()> + use<> {
        let all = try_join_all(
            (0..CONNECTIONS).map(|index| self.enqueue(index, |_| Ok(()))).collect::<Vec<_>>(),
        );
        async { all.await.map(drop) }
    }

    fn enqueue<T: Send + 'static, F>(&self, index: usize, work: F) -> impl Reply<T> + use<T, F>
    where
        F: FnOnce(&Connection) -> Result<T> + Send + 'static,
    {
        let (give, reply) = answer();
        _ = self.queues[index].try_send(Box::new(|connection| give(connection.and_then(work))));
        reply
    }
}

/// While the database is away everything fails at once, so that nobody queues behind a time-out.
fn serve(
    queue: &Receiver<QueryJob>,
    connection: &Connection,
    database: &Database,
    is_away: &Arc<AtomicBool>,
) {
    for job in queue {
        if is_away.load(Relaxed) {
            job(Err(Error::Unavailable("the database is away".into())));
            continue;
        }
        job(Ok(connection));
        if let Some(error) = connection.take_outage()
            && !is_away.swap(true, Relaxed)
        {
            tracing::error!(%error, "saving is delayed");
            let database = database.clone();
            let flag = is_away.clone();
            if thread::Builder::new().spawn(move || await_return(&database, &flag)).is_err() {
                is_away.store(false, Relaxed);
            }
        }
    }
}

fn await_return(database: &Database, is_away: &Arc<AtomicBool>) {
    let answers =
        || Connection::new(database.link()).is_ok_and(|probe| probe.script("SELECT 1").is_ok());
    // The other holders are the pool's threads.
    while Arc::strong_count(is_away) > 1 {
        thread::sleep(RECONNECT_EVERY);
        if answers() {
            tracing::info!("the database answers again");
            return is_away.store(false, Relaxed);
        }
    }
}
