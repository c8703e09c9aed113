//! A stopwatch that reads whole milliseconds.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    banked: Duration,
    #[serde(with = "crate::support::moment::optional")]
    running_since: Option<Instant>,
}

impl Clock {
    pub fn stopped_at(banked: Duration) -> Self {
        Self { banked, running_since: None }
    }

    pub fn runs(self) -> bool {
        self.running_since.is_some()
    }

    pub fn read(self, now: Instant) -> Duration {
        let exact = self.banked + self.running_since.map_or(Duration::ZERO, |since| now - since);
        Duration::from_millis(exact.as_millis() as u64)
    }

    pub fn start(&mut self, now: Instant) {
        self.running_since.get_or_insert(now);
    }

    pub fn stop(&mut self, now: Instant) {
        self.banked += self.running_since.take().map_or(Duration::ZERO, |since| now - since);
    }
}
