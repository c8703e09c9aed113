//! How long a text player's link takes there and back.

use std::{
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use tokio::time::timeout;

use crate::{matches::MOST_LAG, session::Wire, support::sync::lock};

#[derive(Clone)]
pub struct LagMeter {
    wire: Arc<dyn Wire>,
    latest: Arc<Mutex<Duration>>,
}

impl LagMeter {
    pub fn new(wire: Arc<dyn Wire>) -> Self {
        Self { wire, latest: Arc::default() }
    }

    /// Measures in the background. An answer that never comes changes nothing.
    pub fn measure(&self) {
        let sent = Instant::now();
        let answer = timeout(10 * MOST_LAG, self.wire.ping());
        let latest = self.latest.clone();
        tokio::spawn(async move {
            if answer.await.is_ok() {
                *lock(&latest) = sent.elapsed();
            }
        });
    }

    pub fn latest(&self) -> Duration {
        *lock(&self.latest)
    }
}
