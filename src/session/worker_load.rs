//! How busy this thread is. A busy one draws fewer frames that no key has asked for, which leaves
//! it time for keys.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use tokio::runtime::Handle;

/// Long enough that one slow frame on a quiet server changes nothing.
const MEASURED_OVER: Duration = Duration::from_millis(250);

/// Shares of the thread's time. Between them the delay grows from nothing to its longest.
const EASY: f64 = 0.2;
const HEAVY: f64 = 0.4;
const LONGEST_DELAY: Duration = Duration::from_millis(250);

thread_local! {
    static LATEST: Cell<Option<LoadReading>> = const { Cell::new(None) };
}

/// The share of its time for which the thread has been busy of late.
#[derive(Clone, Copy)]
pub struct WorkerLoad(f64);

#[derive(Clone, Copy)]
struct LoadReading {
    at: Instant,
    /// For how long the thread had been busy by then, in all.
    busy: Duration,
    load: WorkerLoad,
}

impl LoadReading {
    fn after(earlier: Option<Self>, now: Instant) -> Self {
        let busy = Handle::current().metrics().worker_total_busy_duration(0);
        let share = earlier.map_or(0.0, |earlier| {
            let passed = now - earlier.at;
            let busy_since = busy.saturating_sub(earlier.busy);
            // Frames that are left out lower the next reading, so alone it would swing.
            let busy_before = MEASURED_OVER.mul_f64(earlier.load.0);
            (busy_before + busy_since).div_duration_f64(MEASURED_OVER + passed)
        });
        Self { at: now, busy, load: WorkerLoad(share) }
    }
}

impl WorkerLoad {
    pub fn at(now: Instant) -> Self {
        let latest = LATEST.get();
        let recent = latest.filter(|latest| now < latest.at + MEASURED_OVER);
        let reading = recent.unwrap_or_else(|| LoadReading::after(latest, now));
        LATEST.set(Some(reading));
        reading.load
    }

    pub fn rules_out_animations(self) -> bool {
        self.0 >= HEAVY
    }

    /// For how long a picture that has gone out of date by itself waits for a key's frame.
    pub fn frame_delay(self) -> Duration {
        LONGEST_DELAY.mul_f64(((self.0 - EASY) / (HEAVY - EASY)).clamp(0.0, 1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_busy_thread_delays_frames_and_never_for_long() {
        let delays = [0.0, EASY, HEAVY, 3.0].map(|share| WorkerLoad(share).frame_delay());
        assert_eq!(delays, [Duration::ZERO, Duration::ZERO, LONGEST_DELAY, LONGEST_DELAY]);
    }

    #[tokio::test]
    async fn animations_stop_on_a_thread_that_never_rests_and_return_once_it_does() {
        assert!(!WorkerLoad::at(Instant::now()).rules_out_animations());
        for _ in 0..3 {
            std::thread::sleep(MEASURED_OVER);
            // tokio adds up its busy time when it parks.
            tokio::time::sleep(Duration::from_millis(1)).await;
            WorkerLoad::at(Instant::now());
        }
        assert!(WorkerLoad::at(Instant::now()).rules_out_animations());
        let later = Instant::now() + Duration::from_secs(60);
        assert_eq!(WorkerLoad::at(later).frame_delay(), Duration::ZERO);
    }
}
