//! Timers for things that there are thousands of.

use std::{
    pin::Pin,
    time::{Duration, Instant},
};

use tokio::time::Sleep;

/// Has the alarm ring by then. One that will ring sooner is left alone, since setting it costs more
/// than a needless wake-up.
pub fn ring_by(alarm: Pin<&mut Sleep>, latest: Instant) {
    if alarm.is_elapsed() || alarm.deadline() > latest.into() {
        alarm.reset(latest.into());
    }
}

/// So that one change does not wake all visits at once.
pub fn random_wait(longest: Duration) -> Duration {
    longest.mul_f64(rand::random())
}
