//! The one thread that holds the database.
//!
//! sled's `flush_async` hangs under concurrency, its batches take a global lock, and a write error
//! stays until the database is reopened. So one owner runs the queue, flushes once for each batch
//! of operations, answers after that, and reopens after a failure.

use std::{
    path::Path,
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread::JoinHandle,
    time::{Duration, Instant},
};

use anyhow::Context;

use super::{
    database::{Database, explain},
    folder,
};
use crate::store::{
    Error, Reply, Result,
    engine::{Urgency, answer},
    ledger::{Pair, Txn},
    promptly,
};

const QUEUE: usize = 32_768;
const BATCH: usize = 1024;
/// How long a write that nobody waits for may wait for others to share its flush.
const GATHER_FOR: Duration = Duration::from_millis(25);
const REOPEN_EVERY: Duration = Duration::from_secs(1);

/// Runs an operation, and returns its answer, which is given with the result of its flush.
type Job = (Urgency, Box<dyn FnOnce(Result<&mut Database>) -> Answer + Send>);
type Answer = Box<dyn FnOnce(Result<()>)>;

pub struct Owner {
    jobs: Option<SyncSender<Job>>,
    thread: Option<JoinHandle<()>>,
}

impl Owner {
    pub fn start(folder: &Path) -> anyhow::Result<Self> {
        let cannot_open = || format!("cannot open the data folder {}", folder.display());
        folder::check_format(folder).with_context(cannot_open)?;
        let database = Database::open(folder).map_err(explain).with_context(cannot_open)?;
        let (jobs, queue) = mpsc::sync_channel(QUEUE);
        let folder = folder.to_owned();
        let thread = std::thread::Builder::new().name("store".into());
        let thread = thread.spawn(move || serve(&queue, &folder, database))?;
        Ok(Self { jobs: Some(jobs), thread: Some(thread) })
    }

    pub fn run<T: Send + 'static, F>(
        &self,
        urgency: Urgency,
        operation: F,
    ) -> impl Reply<T> + use<T, F>
    where
        F: FnOnce(&mut Txn) -> Result<T> + Send + 'static,
    {
        self.enqueue(urgency, |database| database.run(operation))
    }

    /// Only one at a time.
    pub async fn snapshot(self: &Arc<Self>) -> Result<Reading> {
        let begin = |database: &mut Database| {
            database.begin_snapshot();
            Ok(())
        };
        let reading = Reading(self.clone());
        promptly(self.enqueue(Urgency::Write, |_| Ok(()))).await?;
        promptly(self.enqueue(Urgency::Read, begin)).await.map(|()| reading)
    }

    fn enqueue<T: Send + 'static, F>(
        &self,
        urgency: Urgency,
        operation: F,
    ) -> impl Reply<T> + use<T, F>
    where
        F: FnOnce(&mut Database) -> Result<T> + Send + 'static,
    {
        let (give, reply) = answer();
        let job: Job = (
            urgency,
            Box::new(move |database| {
                let value = database.and_then(operation);
                Box::new(move |flushed: Result<()>| give(flushed.and(value)))
            }),
        );
        _ = self.jobs.as_ref().map(|jobs| jobs.try_send(job));
        reply
    }
}

/// The store as it was at one moment.
pub struct Reading(Arc<Owner>);

impl Reading {
    /// The next records; none at the end.
    pub fn read(&self, limit: usize) -> impl Reply<Vec<Pair>> + use<> {
        self.0.enqueue(Urgency::Read, move |database| database.read_snapshot(limit))
    }
}

impl Drop for Reading {
    fn drop(&mut self) {
        let end = |database: &mut Database| {
            database.end_snapshot();
            Ok(())
        };
        drop(self.0.enqueue(Urgency::Read, end));
    }
}

impl Drop for Owner {
    /// Lets the queue run dry, so that the folder is unlocked when this returns.
    fn drop(&mut self) {
        self.jobs = None;
        self.thread.take().map(JoinHandle::join);
    }
}

/// sled's own threads may hold its lock for a moment after it has been dropped.
fn reopen(folder: &Path) -> Result<Database> {
    let retry = |result: sled::Result<Database>, _| {
        result.or_else(|_| {
            std::thread::sleep(Duration::from_millis(20));
            Database::open(folder)
        })
    };
    Ok((0..10).fold(Database::open(folder), retry)?)
}

fn serve(queue: &Receiver<Job>, folder: &Path, database: Database) {
    let (mut state, mut failed_at): (Result<Database>, _) = (Ok(database), Instant::now());
    let mut answers: Vec<Answer> = Vec::new();
    // When what is waiting has to be flushed.
    let mut due: Option<Instant> = None;
    loop {
        let first = match due {
            Some(due) => queue.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => queue.recv().map_err(RecvTimeoutError::from),
        };
        if state.is_err() && failed_at.elapsed() >= REOPEN_EVERY {
            failed_at = Instant::now();
            state = Database::open(folder).map_err(Error::from);
            state.iter().for_each(|_| tracing::info!("the store can be written again"));
        }
        let is_last = matches!(first, Err(RecvTimeoutError::Disconnected));
        let mut is_urgent = is_last || state.is_err();
        for (urgency, job) in first.into_iter().chain(queue.try_iter().take(BATCH)) {
            is_urgent |= matches!(urgency, Urgency::Write | Urgency::Ranking);
            let answer = job(state.as_mut().map_err(|error| error.clone()));
            if urgency == Urgency::Read { answer(Ok(())) } else { answers.push(answer) }
        }
        let has_waiting = !answers.is_empty() || state.as_ref().is_ok_and(Database::needs_flush);
        due = due.or(has_waiting.then(|| Instant::now() + GATHER_FOR));
        if due.take_if(|due| is_urgent || *due <= Instant::now()).is_some() {
            if let Ok(database) = &mut state
                && let Err(error) = database.flush()
            {
                tracing::error!(%error, "nothing is being saved");
                (state, failed_at) = (Err(error), Instant::now());
            }
            let flushed = state.as_ref().map(drop).map_err(Error::clone);
            answers.drain(..).for_each(|answer| answer(flushed.clone()));
        }
        if is_last {
            return;
        }
        if due.is_none() && state.as_ref().is_ok_and(Database::is_due_to_reopen) {
            drop(state);
            state = reopen(folder)
                .inspect_err(|error| tracing::error!(%error, "nothing is being saved"));
        }
    }
}
