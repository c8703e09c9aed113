//! Fewer frames for animations while a thread is busy, which leaves it time for keys.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use tokio::runtime::Handle;

const MEASURED_OVER: Duration = Duration::from_millis(100);
/// Shares of a thread's time. Between them the rest grows from nothing to its longest.
const EASY_LOAD: f64 = 0.2;
const HEAVY_LOAD: f64 = 0.5;
const LONGEST_REST: Duration = Duration::from_millis(250);

thread_local! {
    static LATEST: Cell<Option<LoadReading>> = const { Cell::new(None) };
}

#[derive(Clone, Copy)]
struct LoadReading {
    at: Instant,
    /// For how long the thread had been busy by then, in all.
    busy: Duration,
    rest: Duration,
}

impl LoadReading {
    fn after(earlier: Option<Self>, now: Instant) -> Self {
        let busy = Handle::current().metrics().worker_total_busy_duration(0);
        let rest = earlier.map_or(Duration::ZERO, |earlier| {
            rest_at(busy.saturating_sub(earlier.busy).div_duration_f64(now - earlier.at))
        });
        Self { at: now, busy, rest }
    }
}

/// For a thread that is busy for this share of its time.
fn rest_at(load: f64) -> Duration {
    LONGEST_REST.mul_f64(((load - EASY_LOAD) / (HEAVY_LOAD - EASY_LOAD)).clamp(0.0, 1.0))
}

/// The least time from one frame of an animation to the next.
pub fn rest_between_frames(now: Instant) -> Duration {
    let latest = LATEST.get();
    let recent = latest.filter(|latest| now < latest.at + MEASURED_OVER);
    let reading = recent.unwrap_or_else(|| LoadReading::after(latest, now));
    LATEST.set(Some(reading));
    reading.rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_busy_thread_rests_and_never_for_long() {
        let rests = [0.0, EASY_LOAD, HEAVY_LOAD, 3.0].map(rest_at);
        assert_eq!(rests, [Duration::ZERO, Duration::ZERO, LONGEST_REST, LONGEST_REST]);
    }
}
