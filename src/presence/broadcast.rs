//! A player's game, as their watchers get it.
//!
//! Watchers sit in rows. The player wakes the front row only, and a task of its own passes each
//! change back a row at a time, so that a thousand frames are never in the way of the player's.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use tokio::{
    sync::{Notify, watch},
    time::sleep,
};

use crate::{referee::Live, support::sync::lock};

const MOST_WATCHERS: usize = 1000;
const ROW: usize = 4;
/// The timer rounds this up to its next millisecond.
const BETWEEN_ROWS: Duration = Duration::from_micros(500);

type LiveSender = watch::Sender<Option<Live>>;

#[derive(Default)]
pub struct Broadcast {
    /// Empty until somebody watches, and again once the player has left.
    rows: Mutex<Vec<WatcherRow>>,
    watchers: AtomicUsize,
    audience_changed: Notify,
}

#[derive(Default)]
struct WatcherRow {
    view: LiveSender,
    /// Has a clone for each watcher in the row.
    seat: Arc<()>,
}

pub struct Watching {
    /// Closes when the player leaves.
    pub live: watch::Receiver<Option<Live>>,
    broadcast: Arc<Broadcast>,
    _seat: Arc<()>,
    /// How many watchers this counts as.
    weight: usize,
}

impl Broadcast {
    pub fn watchers(&self) -> usize {
        self.watchers.load(Relaxed)
    }

    /// For the player alone to wait for.
    pub async fn audience_changed(&self) {
        self.audience_changed.notified().await;
    }

    /// `live` is given the last one shown, and is called only while somebody watches.
    pub fn show(&self, live: impl FnOnce(Option<&Live>) -> Option<Live>) {
        let rows = lock(&self.rows);
        let Some(front) = rows.first() else { return };
        front.view.send_if_modified(|shown| {
            let now = (self.watchers() > 0).then(|| live(shown.as_ref())).flatten();
            std::mem::replace(shown, now) != *shown
        });
    }

    pub fn close(&self) {
        lock(&self.rows).clear();
    }

    /// `None` if there is no room.
    pub fn admit(self: &Arc<Self>) -> Option<Watching> {
        let mut rows = lock(&self.rows);
        if self.watchers() >= MOST_WATCHERS {
            return None;
        }
        let free = rows.iter().position(|row| Arc::strong_count(&row.seat) <= ROW);
        let free = free.unwrap_or_else(|| {
            if let [front] = &rows[..] {
                tokio::spawn(self.clone().pass_back(front.view.subscribe()));
            }
            let view = LiveSender::new(rows.first().and_then(|front| front.view.borrow().clone()));
            rows.push(WatcherRow { view, ..WatcherRow::default() });
            rows.len() - 1
        });
        self.watchers.fetch_add(1, Relaxed);
        self.audience_changed.notify_one();
        let WatcherRow { view, seat } = &rows[free];
        Some(Watching {
            live: view.subscribe(),
            broadcast: self.clone(),
            _seat: seat.clone(),
            weight: 1,
        })
    }

    async fn pass_back(self: Arc<Self>, mut front: watch::Receiver<Option<Live>>) {
        while front.changed().await.is_ok() {
            sleep(BETWEEN_ROWS).await;
            for row in 1.. {
                let is_taken = |WatcherRow { view, seat }: &WatcherRow| {
                    let live = front.borrow().clone();
                    view.send_if_modified(|shown| std::mem::replace(shown, live) != *shown);
                    Arc::strong_count(seat) > 1
                };
                let Some(is_taken) = lock(&self.rows).get(row).map(is_taken) else { break };
                if is_taken {
                    sleep(BETWEEN_ROWS).await;
                }
            }
        }
    }
}

impl Watching {
    pub fn stand_for(&mut self, watchers: usize) {
        let watchers = watchers.min(MOST_WATCHERS);
        self.broadcast.watchers.fetch_add(watchers, Relaxed);
        self.broadcast.watchers.fetch_sub(std::mem::replace(&mut self.weight, watchers), Relaxed);
        self.broadcast.audience_changed.notify_one();
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        self.stand_for(0);
    }
}
