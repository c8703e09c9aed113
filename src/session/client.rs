//! The far end of a visit: its keys, its answers to pings, and why it is ending.

use std::{
    pin::pin,
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use super::{inbox::Inbox, keyboard::Keyboard, pending_tasks::PendingTasks, wire::Wire};
use crate::{
    screens::News,
    server::{Arcade, SaveLock},
};

/// Slow work looks this often whether anybody still waits for it.
const LOOK_UP_EVERY: Duration = Duration::from_millis(100);

pub struct Client {
    pub inbox: Arc<Inbox>,
    pub keyboard: Keyboard,
    pub end: Option<End>,
    pub tasks: PendingTasks<Self>,
    closing: CancellationToken,
    is_pinging: bool,
}

/// Why a visit ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Left,
    Idle,
    Restart,
    Deleted,
    Gone,
}

impl Client {
    /// For slow work that `unless_leaving` gave up.
    pub const STOPPED: &str = "that was stopped before it was ready";

    pub fn new(arcade: &Arcade, inbox: Arc<Inbox>) -> Self {
        let mut tasks: PendingTasks<Self> = PendingTasks::default();
        tasks.later(arcade.closing.clone().cancelled_owned(), |client, _, ()| {
            client.end = Some(End::Restart)
        });
        let keyboard = Keyboard::new(arcade.limits.inputs_per_second);
        Self {
            inbox,
            keyboard,
            end: None,
            tasks,
            closing: arcade.closing.clone(),
            is_pinging: false,
        }
    }

    /// Waits for slow work. `None` if the visit is ending, or another wants the save that `lock`
    /// holds; that stops the work.
    pub async fn unless_leaving<T>(
        &mut self,
        lock: Option<&SaveLock>,
        work: impl Future<Output = T>,
    ) -> Option<T> {
        let mut work = pin!(work);
        loop {
            if let Ok(result) = timeout(LOOK_UP_EVERY, &mut work).await {
                return Some(result);
            }
            if self.inbox.with(|mail| mail.is_closed) {
                self.end = Some(End::Gone);
            } else if self.inbox.has_ctrl_c() {
                self.end = Some(End::Left);
            } else if self.closing.is_cancelled() {
                self.end = Some(End::Restart);
            }
            if self.end.is_some() || lock.is_some_and(SaveLock::is_claimed) {
                return None;
            }
        }
    }

    /// One at a time: the answer to an earlier one does as well.
    pub fn ping(&mut self, wire: &dyn Wire) {
        if self.is_pinging {
            return;
        }
        self.is_pinging = true;
        let sent = Instant::now();
        self.tasks.later(wire.ping(), move |client, console, ()| {
            client.is_pinging = false;
            console.news(News::Answered(sent.elapsed()));
        });
    }
}
