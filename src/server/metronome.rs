//! One timer for all the clocks that a thread keeps on players' screens. A tick does not wake its visit.

use std::{
    collections::BTreeMap,
    pin::pin,
    sync::{Arc, Mutex, Weak},
    time::{Duration, Instant},
};

use tokio::{sync::Notify, task::yield_now, time::sleep};

use crate::support::{alarm::ring_by, sync::lock};

/// After this many, the keys that have come meanwhile go first. Ticks are not gathered into larger
/// batches: that saves processor time while nobody types, but slows the keys that meet a batch.
const TICKS_AT_ONCE: usize = 2;

/// The wait is shorter on a quiet server, since it makes a clock's seconds a little uneven.
const PATIENCE_PER_CLOCK: Duration = Duration::from_micros(80);
const LONGEST_PATIENCE: Duration = Duration::from_millis(400);
const SHORTEST_PATIENCE: Duration = Duration::from_millis(50);

thread_local! {
    /// Its task is on the thread's first runtime, which a worker keeps for good.
    static OF_THIS_THREAD: Arc<Metronome> = Metronome::start();
}

pub trait Ticking: Send + Sync {
    /// Must be quick, since all other clocks wait. Gives the time of its next tick, if it has one.
    fn tick(&self, due: Instant, patience: Duration) -> Option<Instant>;
}

#[derive(Default)]
pub struct Metronome {
    schedule: Mutex<TickSchedule>,
    /// Has the task look at the schedule before its timer does.
    nudge: Notify,
}

#[derive(Default)]
struct TickSchedule {
    /// By their time, and a number that keeps equal times apart.
    ticks: BTreeMap<(Instant, u64), Weak<dyn Ticking>>,
    count: u64,
}

impl TickSchedule {
    fn add(&mut self, due: Instant, clock: Weak<dyn Ticking>) {
        self.count += 1;
        self.ticks.insert((due, self.count), clock);
    }

    fn first_due(&self) -> Option<Instant> {
        self.ticks.first_key_value().map(|(&(due, _), _)| due)
    }

    fn take_due(&mut self, now: Instant) -> Option<(Instant, Weak<dyn Ticking>)> {
        let first = self.ticks.first_entry().filter(|first| first.key().0 <= now)?;
        let ((due, _), clock) = first.remove_entry();
        Some((due, clock))
    }
}

impl Metronome {
    /// So that a tick wakes no other thread.
    pub fn of_this_thread() -> Arc<Self> {
        OF_THIS_THREAD.with(Arc::clone)
    }

    fn start() -> Arc<Self> {
        let metronome = Arc::<Self>::default();
        tokio::spawn(metronome.clone().run());
        metronome
    }

    /// How long a new second waits for a key's frame to carry it, which saves a packet.
    pub fn patience(&self) -> Duration {
        let clocks = lock(&self.schedule).ticks.len() as u32;
        (PATIENCE_PER_CLOCK * clocks).clamp(SHORTEST_PATIENCE, LONGEST_PATIENCE)
    }

    /// The clock is ticked from then on, for as long as it gives a next time and has an owner.
    pub fn add(&self, due: Instant, clock: Weak<dyn Ticking>) {
        let mut schedule = lock(&self.schedule);
        if schedule.first_due().is_none_or(|first| due < first) {
            self.nudge.notify_one();
        }
        schedule.add(due, clock);
    }

    /// For ever.
    async fn run(self: Arc<Self>) {
        let mut alarm = pin!(sleep(Duration::ZERO));
        loop {
            let first_due = lock(&self.schedule).first_due();
            if let Some(due) = first_due {
                ring_by(alarm.as_mut(), due);
            }
            tokio::select! {
                () = self.nudge.notified() => {}
                () = alarm.as_mut(), if first_due.is_some() => {}
            }
            let now = Instant::now();
            let patience = self.patience();
            while (0..TICKS_AT_ONCE).all(|_| self.tick_one(now, patience)) {
                yield_now().await;
            }
        }
    }

    /// False if none was due.
    fn tick_one(&self, now: Instant, patience: Duration) -> bool {
        let Some((due, clock)) = lock(&self.schedule).take_due(now) else { return false };
        if let Some(next) = clock.upgrade().and_then(|clock| clock.tick(due, patience)) {
            lock(&self.schedule).add(next, clock);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

    use super::*;

    /// Tells of each tick, and asks for another until its end.
    struct TestClock {
        ticked: UnboundedSender<Instant>,
        end: Instant,
    }

    const STEP: Duration = Duration::from_millis(15);

    impl Ticking for TestClock {
        fn tick(&self, due: Instant, _: Duration) -> Option<Instant> {
            assert!(due <= Instant::now());
            self.ticked.send(due).unwrap();
            (due < self.end).then_some(due + STEP)
        }
    }

    #[tokio::test]
    async fn a_sooner_clock_does_not_wait_for_the_alarm_of_a_later_one() {
        let metronome = Metronome::start();
        let start = Instant::now();
        let (ticked, mut ticks) = unbounded_channel();
        let clock: Arc<dyn Ticking> = Arc::new(TestClock { ticked, end: start + 2 * STEP });
        metronome.add(start + Duration::from_hours(1), Arc::downgrade(&clock));
        yield_now().await;
        metronome.add(start, Arc::downgrade(&clock));
        for count in 0..=2 {
            let tick = tokio::time::timeout(Duration::from_secs(30), ticks.recv()).await;
            assert_eq!(tick, Ok(Some(start + count * STEP)));
        }
    }
}
