//! Whether the store can write.

use std::time::{Duration, Instant};

use tokio::sync::Mutex;

use crate::store::{Store, with_timeout};

/// Anybody may ask, so the store is really tried no more often than this.
const TRY_EVERY: Duration = Duration::from_secs(1);

pub struct Health {
    store: Store,
    /// The latest check, and when it was made.
    latest: Mutex<Option<(bool, Instant)>>,
}

impl Health {
    pub fn new(store: Store) -> Self {
        Self { store, latest: Mutex::default() }
    }

    pub async fn is_good(&self) -> bool {
        let mut latest = self.latest.lock().await;
        if latest.is_none_or(|(_, at)| at.elapsed() > TRY_EVERY) {
            *latest = Some((with_timeout(self.store.probe()).await.is_ok(), Instant::now()));
        }
        latest.is_some_and(|(is_good, _)| is_good)
    }
}
