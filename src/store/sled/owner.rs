//! The one thread that holds the database.
//!
//! sled's `flush_async` hangs under concurrency, its batches take a global lock, and a write error
//! stays until the database is reopened. So one owner runs the queue, flushes once for each batch
//! of operations, answers after that, and reopens after a failure.

use std::{
    fs::File,
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, SyncSender},
    thread::JoinHandle,
    time::{Duration, Instant},
};

use anyhow::Context;
use tokio::sync::oneshot;

use super::{Pair, Txn, folder, snapshot::Snapshot};
use crate::{
    metrics::METRICS,
    paths,
    store::{Error, Reply, Result},
};

const QUEUE: usize = 32_768;
const BATCH: usize = 1024;
/// sled's default is 1 GiB.
const CACHE_BYTES: u64 = 16 << 20;
const REOPEN_EVERY: Duration = Duration::from_secs(1);

/// Runs an operation. A write returns its answer, to be given once the flush has its result.
type Job = Box<dyn FnOnce(Result<&mut Database>) -> Option<Answer> + Send>;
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
        let thread = thread.spawn(move || serve(&queue, folder, database))?;
        Ok(Self { jobs: Some(jobs), thread: Some(thread) })
    }

    /// Answers at once. Whatever the operation writes reaches the disk with the next flush.
    pub fn read<T: Send + 'static, F>(&self, operation: F) -> impl Reply<T> + use<T, F>
    where
        F: FnOnce(&mut Txn) -> Result<T> + Send + 'static,
    {
        self.enqueue(Answering::AtOnce, |database| database.run(operation))
    }

    pub fn write<T: Send + 'static, F>(&self, operation: F) -> impl Reply<T> + use<T, F>
    where
        F: FnOnce(&mut Txn) -> Result<T> + Send + 'static,
    {
        self.enqueue(Answering::OnceFlushed, |database| database.run(operation))
    }

    pub fn begin_snapshot(&self) -> impl Reply<()> + use<> {
        self.enqueue(Answering::AtOnce, |database| {
            database.snapshot = Some(Snapshot::default());
            Ok(())
        })
    }

    /// The next records; none at the end.
    pub fn read_snapshot(&self, limit: usize) -> impl Reply<Vec<Pair>> + use<> {
        self.enqueue(Answering::AtOnce, move |database| {
            Snapshot::read(database.snapshot.as_mut(), &database.tree, limit)
        })
    }

    pub fn end_snapshot(&self) {
        drop(self.enqueue(Answering::AtOnce, |database| Ok(database.snapshot.take().is_some())));
    }

    fn enqueue<T: Send + 'static, F>(
        &self,
        answering: Answering,
        operation: F,
    ) -> impl Reply<T> + use<T, F>
    where
        F: FnOnce(&mut Database) -> Result<T> + Send + 'static,
    {
        let ((sender, reply), asked_at) = (oneshot::channel(), Instant::now());
        let job: Job = Box::new(move |database| {
            let value = database.and_then(operation);
            let answer = move |flushed: Result<()>| {
                METRICS.store_answered_after(asked_at.elapsed());
                sender.send(flushed.and(value)).ok();
            };
            match answering {
                Answering::OnceFlushed => return Some(Box::new(answer)),
                Answering::AtOnce => answer(Ok(())),
            }
            None
        });
        // A job that does not fit in the queue is dropped, which its reply will tell.
        _ = self.jobs.as_ref().map(|jobs| jobs.try_send(job));
        async { reply.await.unwrap_or_else(|_| Err(Error::Unavailable("it is overloaded".into()))) }
    }
}

enum Answering {
    AtOnce,
    OnceFlushed,
}

impl Drop for Owner {
    /// Lets the queue run dry, so that the folder is unlocked when this returns.
    fn drop(&mut self) {
        self.jobs = None;
        self.thread.take().map(JoinHandle::join);
    }
}

fn serve(queue: &Receiver<Job>, folder: PathBuf, database: Database) {
    let mut state: Result<Database> = Ok(database);
    let mut failed_at = Instant::now();
    while let Ok(first) = queue.recv() {
        if state.is_err() && failed_at.elapsed() >= REOPEN_EVERY {
            failed_at = Instant::now();
            state = Database::open(&folder).map_err(Error::from);
            state.iter().for_each(|_| tracing::info!("the store can be written again"));
        }
        let jobs = [first].into_iter().chain(queue.try_iter().take(BATCH));
        let answers: Vec<Answer> =
            jobs.filter_map(|job| job(state.as_mut().map_err(|error| error.clone()))).collect();
        if let Ok(database) = &mut state
            && let Err(error) = database.settle(!answers.is_empty())
        {
            tracing::error!(%error, "nothing is being saved");
            (state, failed_at) = (Err(error), Instant::now());
        }
        let flushed = state.as_ref().map(drop).map_err(Error::clone);
        answers.into_iter().for_each(|answer| answer(flushed.clone()));
    }
}

struct Database {
    tree: sled::Db,
    file: File,
    fault: Option<Error>,
    snapshot: Option<Snapshot>,
}

impl Database {
    fn open(folder: &Path) -> sled::Result<Self> {
        let path = folder::database(folder);
        let tree = sled::Config::new()
            .path(&path)
            .cache_capacity(CACHE_BYTES)
            .flush_every_ms(Some(2000))
            .open()?;
        Ok(Self { tree, file: File::open(path.join("db"))?, fault: None, snapshot: None })
    }

    fn run<T>(&mut self, operation: impl FnOnce(&mut Txn) -> Result<T>) -> Result<T> {
        let mut txn = Txn::new(&self.tree);
        let result = catch_unwind(AssertUnwindSafe(|| operation(&mut txn)))
            .unwrap_or_else(|_| Err(Error::Refused("the store could not do that".into())))
            .and_then(|value| {
                if let Some(snapshot) = &mut self.snapshot
                    && !snapshot.preserve(&self.tree, &txn.writes)?
                {
                    self.snapshot = None;
                }
                txn.commit().map(|()| value)
            });
        if let Err(error @ Error::Unavailable(_)) = &result {
            self.fault = Some(error.clone());
        }
        result
    }

    fn settle(&mut self, must_flush: bool) -> Result<()> {
        self.fault.take().map_or(Ok(()), Err)?;
        if must_flush {
            self.tree.flush()?;
            // sled's own flush does not fsync.
            self.file.sync_data().map_err(sled::Error::Io)?;
        }
        Ok(())
    }
}

impl From<sled::Error> for Error {
    fn from(error: sled::Error) -> Self {
        Self::Unavailable(error.to_string())
    }
}

fn explain(error: sled::Error) -> anyhow::Error {
    match error {
        sled::Error::Io(error) if error.to_string().contains("could not acquire lock") => {
            anyhow::anyhow!(
                "another ssh-arcade is using it; stop that one, or choose another --data-dir"
            )
        }
        sled::Error::Io(error) => paths::explain(error),
        error => error.into(),
    }
}
