//! How many visits a connection has. A `watch` channel would take six times the memory.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use tokio::sync::Notify;

#[derive(Default)]
pub struct VisitCount {
    count: AtomicUsize,
    changed: Notify,
}

impl VisitCount {
    pub fn note_start(&self) {
        self.count.fetch_add(1, Relaxed);
        self.changed.notify_one();
    }

    pub fn note_end(&self) {
        self.count.fetch_sub(1, Relaxed);
        self.changed.notify_one();
    }

    /// For one waiter at a time.
    pub async fn until(&self, is_reached: fn(usize) -> bool) {
        while !is_reached(self.count.load(Relaxed)) {
            self.changed.notified().await;
        }
    }
}
