//! Threads that are used again, since starting one costs more than most jobs.

use std::{
    io,
    sync::{
        Arc, Mutex, Weak,
        mpsc::{self, SyncSender},
    },
    thread,
};

use crate::support::{priority, sync::lock};

pub type ThreadJob = Box<dyn FnOnce() + Send>;
type IdleThreads = Mutex<Vec<SyncSender<ThreadJob>>>;

/// The lanes bound how many there are. They end when this is dropped.
#[derive(Default)]
pub struct Threads(Arc<IdleThreads>);

impl Threads {
    pub fn run(&self, job: ThreadJob) -> io::Result<()> {
        let waiting = lock(&self.0).pop();
        match waiting {
            Some(thread) => thread.send(job).map_err(|_| io::ErrorKind::BrokenPipe.into()),
            None => self.run_on_new(job),
        }
    }

    /// For a job that is sure to lower its thread's priority.
    pub fn run_on_new(&self, job: ThreadJob) -> io::Result<()> {
        let idle = Arc::downgrade(&self.0);
        thread::Builder::new().name("pool".into()).spawn(move || serve(job, &idle)).map(drop)
    }
}

fn serve(first: ThreadJob, idle: &Weak<IdleThreads>) {
    first();
    // A priority that has been lowered cannot be raised again.
    while !priority::is_lowered()
        && let Some(job) = wait_for_job(idle)
    {
        job();
    }
}

fn wait_for_job(idle: &Weak<IdleThreads>) -> Option<ThreadJob> {
    let (sender, job) = mpsc::sync_channel(1);
    lock(&*idle.upgrade()?).push(sender);
    job.recv().ok()
}
