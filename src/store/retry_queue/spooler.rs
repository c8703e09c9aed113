//! Keeps the spool equal to the backlog for as long as the store keeps a write waiting.

use std::{
    io,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use tokio::{sync::Notify, task::spawn_blocking, time::sleep};

use super::{backlog::Backlog, spool::Spool};
use crate::support::sync::lock;

/// Soon enough that a result is on this disk by the time that it is shown as not saved yet.
const OVERDUE: Duration = Duration::from_millis(250);

pub struct Spooler {
    pub changed: Notify,
    backlog: Arc<Mutex<Backlog>>,
    /// With the backlog's revision that it holds; `None` if it is empty.
    spool: Mutex<(Spool, Option<u64>)>,
}

impl Spooler {
    pub fn new(spool: Spool, backlog: Arc<Mutex<Backlog>>) -> Self {
        // No write has revision 0, so whatever the spool was opened with gets replaced.
        Self { changed: Notify::new(), backlog, spool: Mutex::new((spool, Some(0))) }
    }

    pub async fn run(self: Arc<Self>) {
        let mut rest = OVERDUE;
        let mut has_complained = false;
        loop {
            if lock(&self.backlog).writes().len() == 0 {
                self.changed.notified().await;
            }
            sleep(rest).await;
            let began = Instant::now();
            let written = self.clone().write_if_waited(OVERDUE).await;
            // A large backlog is written less often.
            rest = OVERDUE.max(began.elapsed());
            if let Err(error) = &written
                && !has_complained
            {
                tracing::error!(%error, "waiting writes are in memory only, and a stop would lose them");
            }
            has_complained = written.is_err();
        }
    }

    /// Spools the whole backlog if any of it has waited so long, and otherwise empties the spool.
    pub async fn write_if_waited(self: Arc<Self>, long: Duration) -> io::Result<()> {
        let write = move || {
            let mut spool = lock(&self.spool);
            let (spool, spooled) = &mut *spool;
            let backlog = lock(&self.backlog);
            let is_due = backlog.longest_wait().is_some_and(|wait| wait >= long);
            let revision = is_due.then_some(backlog.revision);
            if revision == *spooled {
                return Ok(());
            }
            let writes = if is_due { backlog.in_order() } else { Vec::new() };
            drop(backlog);
            spool.replace(&writes)?;
            *spooled = revision;
            Ok(())
        };
        spawn_blocking(write).await?
    }
}
