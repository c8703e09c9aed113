//! One piece of work on its thread, from turn to turn.

use std::{
    cell::RefCell,
    rc::Rc,
    sync::Arc,
    time::{Duration, Instant},
};

use rustix::time::{ClockId, clock_gettime};
use tokio::{runtime::Handle, time::timeout};
use tokio_util::sync::CancellationToken;

use super::{
    lane::Permit,
    lanes::{LONGEST_WAIT, Lanes},
    places::Place,
    requester::Requester,
};
use crate::support::{interrupt, priority};

pub const SLICE: Duration = Duration::from_millis(10);

/// In steps of `nice`: work in the slow lane gets a third as much of a contested core. The quick
/// lane keeps its priority, since keys wait for it.
const SLOW_PRIORITY: i32 = 5;

/// The lane in which a job begins.
pub enum FirstLane {
    Quick(Permit),
    Spare(Place),
}

enum CurrentLane {
    Quick,
    Slow { _place: Place },
    Spare { _place: Place },
}

pub struct Job {
    lanes: Arc<Lanes>,
    requester: Requester,
    abandoned: CancellationToken,
    lane: CurrentLane,
    /// `None` once the job has been stopped.
    turn: Option<Permit>,
    slice_began: Instant,
    /// The thread's processor time up to which the player has paid.
    paid_until: Duration,
}

fn processor_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

impl Job {
    /// On the thread that is to run it.
    pub fn begin(
        lanes: Arc<Lanes>,
        requester: Requester,
        abandoned: CancellationToken,
        first_lane: FirstLane,
    ) -> Self {
        let mut job = Self {
            lanes,
            requester,
            abandoned,
            lane: CurrentLane::Quick,
            turn: None,
            slice_began: Instant::now(),
            paid_until: processor_time(),
        };
        match first_lane {
            FirstLane::Quick(turn) => job.turn = Some(turn),
            FirstLane::Spare(_place) => {
                priority::use_only_idle_cores();
                job.lane = CurrentLane::Spare { _place };
                job.begin_slice();
            }
        }
        job
    }

    /// `None` if it was stopped.
    pub fn run<T>(self, work: impl FnOnce() -> T) -> Option<T> {
        self.turn.as_ref()?;
        let job = Rc::new(RefCell::new(self));
        let asked = job.clone();
        let result = interrupt::checked_by(move || asked.borrow_mut().should_stop(), work);
        job.borrow_mut().end_slice().then_some(result)
    }

    fn should_stop(&mut self) -> bool {
        if self.slice_began.elapsed() >= SLICE && self.end_slice() {
            self.begin_slice();
        }
        self.turn.is_none()
    }

    fn begin_slice(&mut self) {
        self.turn = self.next_turn();
        self.slice_began = Instant::now();
    }

    /// False if the job had been stopped before.
    fn end_slice(&mut self) -> bool {
        let Some(_turn) = self.turn.take() else { return false };
        let used = processor_time().saturating_sub(self.paid_until);
        self.paid_until += used;
        self.lanes.seconds.spend(self.requester.player, used.as_secs_f64(), self.slice_began);
        true
    }

    fn next_turn(&mut self) -> Option<Permit> {
        let lane = match self.lane {
            CurrentLane::Quick => {
                self.lane =
                    CurrentLane::Slow { _place: self.lanes.slow.places.take(self.requester)? };
                priority::yield_to_others(SLOW_PRIORITY);
                &self.lanes.slow
            }
            CurrentLane::Slow { .. } => &self.lanes.slow,
            CurrentLane::Spare { .. } => &self.lanes.spare,
        };
        Handle::current().block_on(async {
            tokio::select! {
                // First, since the timer panics once the runtime is stopping.
                biased;
                () = self.abandoned.cancelled() => None,
                turn = timeout(LONGEST_WAIT, lane.turns.turn(self.requester)) => turn.ok()?,
            }
        })
    }
}
