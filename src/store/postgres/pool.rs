//! The threads that run batches, each on a connection of its own, and what they do in an outage.

use std::{
    fmt::Display,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

use futures_util::future::try_join_all;

use super::{
    agenda::{Agenda, ThreadRole},
    batch,
    connection::{Connection, Setback},
    query_job::{Fate, JobLane, QueryJob},
};
use crate::{
    database::Database,
    store::{
        Error, Reply,
        job::{Operation, Queue, Urgency},
    },
};

const THREADS_IN_EACH_ROLE: usize = 4;
const RECONNECT_EVERY: Duration = Duration::from_millis(500);
const COMPLAIN_EVERY: Duration = Duration::from_secs(10);

/// The threads that run the store's operations on PostgreSQL.
pub struct QueryThreads {
    pub database: Database,
    agenda: Arc<Agenda>,
}

impl QueryThreads {
    pub fn start(database: Database) -> std::io::Result<Self> {
        let pool = Self { database, agenda: Arc::default() };
        let is_away = Arc::new(AtomicBool::new(false));
        for role in [ThreadRole::Reading, ThreadRole::Writing].repeat(THREADS_IN_EACH_ROLE) {
            let own = QueryThread {
                connection: Connection::new(pool.database.link())?,
                database: pool.database.clone(),
                is_away: is_away.clone(),
                complained_at: None,
            };
            let agenda = pool.agenda.clone();
            thread::Builder::new().name("store".into()).spawn(move || own.serve(&agenda, role))?;
        }
        Ok(pool)
    }

    pub fn run<T: Send + 'static, F: Operation<T>>(
        &self,
        queue: Queue,
        urgency: Urgency,
        operation: F,
    ) -> impl Reply<T> + use<T, F> {
        let (job, reply) = QueryJob::new(queue, urgency, operation);
        self.agenda.add(job);
        reply
    }

    /// Resolves once all that is queued now has been done.
    pub fn drain(&self) -> impl Reply<()> + use<> {
        let last_in = |queue| self.run(Queue::Of(queue), Urgency::Read, |_| Ok(()));
        let replies: Vec<_> = self.agenda.queues().into_iter().map(last_in).collect();
        async { try_join_all(replies).await.map(drop) }
    }
}

impl Drop for QueryThreads {
    fn drop(&mut self) {
        self.agenda.close();
    }
}

struct QueryThread {
    connection: Connection,
    database: Database,
    is_away: Arc<AtomicBool>,
    complained_at: Option<Instant>,
}

impl QueryThread {
    fn serve(mut self, agenda: &Agenda, role: ThreadRole) {
        while let Some((lane, mut jobs)) = agenda.next_batch(role) {
            let fates = match self.run(&lane, &mut jobs) {
                Ok(fates) => fates,
                Err(Setback::PutOff(obstacle)) => vec![Fate::PutOff(obstacle); jobs.len()],
                Err(Setback::Failure(error)) => vec![Fate::Done(Err(error)); jobs.len()],
            };
            if jobs.iter().any(QueryJob::is_long_held) {
                self.complain(&"records have been locked for seconds; see pg_locks for the cause");
            }
            agenda.settle(&lane, jobs.into_iter().zip(fates));
        }
    }

    fn run(&mut self, lane: &JobLane, jobs: &mut [QueryJob]) -> Result<Vec<Fate>, Setback> {
        // While the database is away everything fails at once, so that nobody waits for a time-out.
        if self.is_away.load(Relaxed) {
            return Err(Setback::Failure(Error::Unavailable("the database is away".into())));
        }
        let was_connected = self.connection.is_connected();
        self.connect()?;
        let mut ran = batch::run(&mut self.connection, lane, jobs);
        // The connection may have died while it was idle. Every operation can safely be repeated.
        if ran.is_err() && was_connected && !self.connection.is_connected() {
            self.connect()?;
            ran = batch::run(&mut self.connection, lane, jobs);
        }
        if let Err(Setback::Failure(error)) = &ran {
            self.complain(error);
        }
        ran
    }

    fn connect(&mut self) -> Result<(), Setback> {
        if self.connection.is_connected() {
            return Ok(());
        }
        let connected = self.connection.script("SELECT 1");
        if let Err(Setback::Failure(error)) = &connected
            && !self.is_away.swap(true, Relaxed)
        {
            tracing::error!(%error, "saving is delayed");
            let database = self.database.clone();
            let is_away = self.is_away.clone();
            if thread::Builder::new().spawn(move || await_return(&database, &is_away)).is_err() {
                self.is_away.store(false, Relaxed);
            }
        }
        connected
    }

    fn complain(&mut self, error: &dyn Display) {
        if self.complained_at.is_none_or(|then| then.elapsed() > COMPLAIN_EVERY) {
            self.complained_at = Some(Instant::now());
            tracing::error!(%error, "a transaction failed");
        }
    }
}

fn await_return(database: &Database, is_away: &Arc<AtomicBool>) {
    let answers =
        || Connection::new(database.link()).is_ok_and(|mut probe| probe.script("SELECT 1").is_ok());
    // The other holders are the pool's threads.
    while Arc::strong_count(is_away) > 1 {
        thread::sleep(RECONNECT_EVERY);
        if answers() {
            tracing::info!("the database answers again");
            return is_away.store(false, Relaxed);
        }
    }
}
