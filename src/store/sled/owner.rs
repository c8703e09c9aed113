//! The one thread that holds the database.
//!
//! sled's `flush_async` hangs under concurrency, its batches take a global lock, and a write error
//! stays until the database is reopened. So one owner runs the queue, flushes once for each batch
//! of operations, answers after that, and reopens after a failure.

use std::{
    path::Path,
    sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    thread::JoinHandle,
    time::{Duration, Instant},
};

use anyhow::Context;
use tokio::sync::oneshot;

use super::{
    database::{Database, explain},
    folder,
};
use crate::{
    metrics::METRICS,
    store::{
        Error, Reply, Result, Urgency,
        ledger::{Pair, Txn},
    },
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

    pub async fn begin_snapshot(&self) -> Result<()> {
        self.enqueue(Urgency::Write, |_| Ok(())).await?;
        let begin = |database: &mut Database| {
            database.begin_snapshot();
            Ok(())
        };
        self.enqueue(Urgency::Read, begin).await
    }

    /// The next records; none at the end.
    pub fn read_snapshot(&self, limit: usize) -> impl Reply<Vec<Pair>> + use<> {
        self.enqueue(Urgency::Read, move |database| database.read_snapshot(limit))
    }

    pub fn end_snapshot(&self) {
        drop(self.enqueue(Urgency::Read, |database| {
            database.end_snapshot();
            Ok(())
        }));
    }

    fn enqueue<T: Send + 'static, F>(
        &self,
        urgency: Urgency,
        operation: F,
    ) -> impl Reply<T> + use<T, F>
    where
        F: FnOnce(&mut Database) -> Result<T> + Send + 'static,
    {
        let ((sender, reply), asked_at) = (oneshot::channel(), Instant::now());
        let job: Job = (
            urgency,
            Box::new(move |database| {
                let value = database.and_then(operation);
                Box::new(move |flushed: Result<()>| {
                    METRICS.store_answered_after(asked_at.elapsed());
                    sender.send(flushed.and(value)).ok();
                })
            }),
        );
        // A job that does not fit in the queue is dropped, which its reply will tell.
        _ = self.jobs.as_ref().map(|jobs| jobs.try_send(job));
        async { reply.await.unwrap_or_else(|_| Err(Error::Unavailable("it is overloaded".into()))) }
    }
}

impl Drop for Owner {
    /// Lets the queue run dry, so that the folder is unlocked when this returns.
    fn drop(&mut self) {
        self.jobs = None;
        self.thread.take().map(JoinHandle::join);
    }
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
            is_urgent |= urgency == Urgency::Write;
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
    }
}
