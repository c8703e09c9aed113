//! Whether this thread is so busy that it should leave animations out, and keep its time for keys.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use tokio::runtime::Handle;

/// Long enough that a few slow frames on a quiet server change nothing.
const MEASURED_OVER: Duration = Duration::from_secs(1);
/// Shares of the thread's time. They are far apart, since leaving animations out lowers the load.
const BUSY_FROM: f64 = 0.4;
const BUSY_UNTIL: f64 = 0.15;

thread_local! {
    static LATEST: Cell<Option<LoadReading>> = const { Cell::new(None) };
}

#[derive(Clone, Copy)]
struct LoadReading {
    at: Instant,
    /// For how long the thread had worked by then, in all.
    worked: Duration,
    is_busy: bool,
}

impl LoadReading {
    fn new(earlier: Option<Self>, at: Instant, worked: Duration) -> Self {
        let is_busy = earlier.is_some_and(|earlier| {
            let share = worked.saturating_sub(earlier.worked).div_duration_f64(at - earlier.at);
            share >= if earlier.is_busy { BUSY_UNTIL } else { BUSY_FROM }
        });
        Self { at, worked, is_busy }
    }
}

pub fn is_worker_busy(now: Instant) -> bool {
    let latest = LATEST.get();
    if let Some(recent) = latest.filter(|latest| now < latest.at + MEASURED_OVER) {
        return recent.is_busy;
    }
    let worked = Handle::current().metrics().worker_total_busy_duration(0);
    let reading = LoadReading::new(latest, now, worked);
    LATEST.set(Some(reading));
    reading.is_busy
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_busy_thread_stays_so_until_it_has_much_less_to_do() {
        let mut reading = LoadReading::new(None, Instant::now(), Duration::ZERO);
        for (share, is_busy) in [(0.3, false), (0.5, true), (0.3, true), (0.1, false), (0.3, false)]
        {
            let worked = reading.worked + MEASURED_OVER.mul_f64(share);
            reading = LoadReading::new(Some(reading), reading.at + MEASURED_OVER, worked);
            assert_eq!(reading.is_busy, is_busy, "at {share}");
        }
    }
}
