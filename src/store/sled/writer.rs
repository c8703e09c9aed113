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
use tokio::sync::watch;

use super::{
    database::SledDb,
    error::SledError,
    folder::Folder,
    schedule::{AnswerTime, DiskState, FlushSchedule},
    snapshot::SnapshotId,
    state::WriterState,
    trial::Depth,
};
use crate::{
    players::Player,
    store::{
        Progress, Reply, Result,
        damage::Damage,
        job::{Urgency, answer},
        operations::{Pair, Txn},
        retry_queue::with_timeout,
    },
    support::priority,
};

const QUEUE: usize = 32_768;
const BATCH: usize = 1024;
const CHECKED_AT_ONCE: usize = 1000;

/// Runs an operation, and returns its answer, which is given with the result of its flush.
type WriterJob = (Urgency, Box<dyn FnOnce(Result<&mut SledDb>) -> Answer + Send>);
type Answer = Box<dyn FnOnce(Result<()>)>;

pub struct Writer {
    /// What was found after the start. From then on the database stays closed.
    pub damage: watch::Receiver<Option<Damage>>,
    /// Every record was checked before the start.
    is_checked: bool,
    jobs: Option<SyncSender<WriterJob>>,
    thread: Option<JoinHandle<()>>,
}

impl Writer {
    pub fn start(path: &Path) -> anyhow::Result<Self> {
        let cannot_open = || format!("cannot open the data folder {}", path.display());
        let folder = Folder::lock(path).with_context(cannot_open)?;
        if let Some(doubt) = folder.doubt() {
            tracing::warn!("{doubt}");
        }
        let depth = Depth::at_start(&folder).with_context(cannot_open)?;
        let database = SledDb::check_and_open(&folder, depth)
            .map_err(SledError::into_error)
            .with_context(cannot_open)?;
        let is_checked = database.is_checked;
        let (found, damage) = watch::channel(None);
        let state = WriterState::new(folder, database, found);
        let (jobs, queue) = mpsc::sync_channel(QUEUE);
        let thread = std::thread::Builder::new().name("store".into());
        let thread = thread.spawn(move || serve(&queue, state))?;
        Ok(Self { damage, is_checked, jobs: Some(jobs), thread: Some(thread) })
    }

    pub fn run<T: Send + 'static, F>(
        &self,
        urgency: Urgency,
        operation: F,
    ) -> impl Reply<T> + use<T, F>
    where
        F: Fn(&mut Txn) -> Result<T> + Send + 'static,
    {
        self.enqueue(urgency, |database| database.run(operation))
    }

    pub fn save(&self, player: Player, progress: Progress) -> impl Reply<()> + use<> {
        self.enqueue(Urgency::Background, move |database| database.save(&player, progress))
    }

    pub async fn snapshot(self: &Arc<Self>) -> Result<SnapshotReader> {
        let id = SnapshotId(rand::random());
        let begin = move |database: &mut SledDb| {
            // PostgreSQL and earlier releases would not read a journal from a backup.
            database.empty_journal()?;
            database.begin_snapshot(id);
            Ok(())
        };
        let reading = SnapshotReader { owner: self.clone(), id };
        with_timeout(self.enqueue(Urgency::Write, begin)).await.map(|()| reading)
    }

    /// Reads every record between the other operations, unless that was done before the start. After
    /// a failure the reopening checks them all again, and reports any damage.
    pub async fn finish_checking(self: &Arc<Self>) -> Result<()> {
        if !self.is_checked {
            let reading = self.snapshot().await?;
            while !reading.read(CHECKED_AT_ONCE).await?.is_empty() {}
            tracing::info!("every record of the store has been checked");
        }
        Ok(())
    }

    fn enqueue<T: Send + 'static, F>(
        &self,
        urgency: Urgency,
        operation: F,
    ) -> impl Reply<T> + use<T, F>
    where
        F: FnOnce(&mut SledDb) -> Result<T> + Send + 'static,
    {
        let (give, reply) = answer();
        let can_wait = matches!(urgency, Urgency::Background);
        let job: WriterJob = (
            urgency,
            Box::new(move |database| {
                let value = database.and_then(operation);
                Box::new(move |flushed: Result<()>| give(flushed.and(value)))
            }),
        );
        if let Some(jobs) = &self.jobs {
            jobs.try_send(job).ok();
        }
        if let Some(thread) = self.thread.as_ref().filter(|_| !can_wait) {
            thread.thread().unpark();
        }
        reply
    }
}

/// The store as it was at one moment.
pub struct SnapshotReader {
    owner: Arc<Writer>,
    id: SnapshotId,
}

impl SnapshotReader {
    /// The next records; none at the end.
    pub fn read(&self, limit: usize) -> impl Reply<Vec<Pair>> + use<> {
        let id = self.id;
        self.owner.enqueue(Urgency::Read, move |database| database.read_snapshot(id, limit))
    }
}

impl Drop for SnapshotReader {
    fn drop(&mut self) {
        let id = self.id;
        let end = move |database: &mut SledDb| {
            database.end_snapshot(id);
            Ok(())
        };
        drop(self.owner.enqueue(Urgency::Read, end));
    }
}

impl Drop for Writer {
    /// Lets the queue run dry, so that the folder is unlocked when this returns.
    fn drop(&mut self) {
        self.jobs = None;
        self.thread.take().map(JoinHandle::join);
    }
}

/// Sleeps this long, or until a job comes that cannot wait. Waking for each save would cost about as
/// much as the save.
fn gather(queue: &Receiver<WriterJob>, longest: Duration) -> Result<WriterJob, RecvTimeoutError> {
    queue.try_recv().or_else(|_| {
        std::thread::park_timeout(longest);
        queue.recv_timeout(Duration::ZERO)
    })
}

fn writing_operations(state: &mut WriterState) -> Option<u64> {
    state.database().ok().map(|open| open.writing_operations)
}

/// `before` is the count of writing operations before the latest one.
fn disk_state(state: &mut WriterState, before: Option<u64>) -> DiskState {
    if writing_operations(state) != before {
        DiskState::OwnUnflushed
    } else if state.database().is_ok_and(|open| !open.needs_flush()) {
        DiskState::AllOnDisk
    } else {
        DiskState::OthersUnflushed
    }
}

fn serve(queue: &Receiver<WriterJob>, mut state: WriterState) {
    priority::never_interrupt_others();
    let mut answers: Vec<Answer> = Vec::new();
    let mut schedule = FlushSchedule::default();
    loop {
        let now = Instant::now();
        let first = match (schedule.longest_sleep(now), state.reopen_at()) {
            (Some(longest), _) => gather(queue, longest),
            (None, Some(then)) => queue.recv_timeout(then.saturating_duration_since(now)),
            (None, None) => queue.recv().map_err(RecvTimeoutError::from),
        };
        state.reopen_if_due();
        let now = Instant::now();
        let is_last = matches!(first, Err(RecvTimeoutError::Disconnected));
        for (urgency, job) in first.into_iter().chain(queue.try_iter().take(BATCH)) {
            let before = writing_operations(&mut state);
            let answer = job(state.database());
            let disk = disk_state(&mut state, before);
            match schedule.answer_time(&urgency, disk) {
                AnswerTime::AtOnce => answer(Ok(())),
                AnswerTime::AfterFlush => answers.push(answer),
            }
            schedule.plan(&urgency, disk, now);
        }
        if schedule.is_planned() && (is_last || state.database().is_err()) {
            schedule.hurry(now);
        }
        if schedule.take_due(Instant::now()) {
            let flushed = state.flush();
            for answer in answers.drain(..) {
                answer(flushed.clone());
            }
        }
        if is_last {
            return state.stop();
        }
        if !schedule.is_planned() {
            state.renew_if_due();
        }
    }
}
