//! Where solvers and other slow work run: a few threads, and never an async worker.
//!
//! All work begins in the quick lane. What outlasts one slice moves to the slow lane, which has half
//! the cores and goes round a slice at a time, so that long searches delay only each other.

mod lane;
mod places;
mod requester;
#[cfg(test)]
mod tests;

use std::{
    cell::RefCell,
    rc::Rc,
    sync::Arc,
    thread,
    time::{Duration, Instant},
};

pub use lane::Lane;
pub use requester::Requester;
use tokio::{runtime::Handle, sync::oneshot, time::timeout};
use tokio_util::sync::CancellationToken;

use self::{
    lane::Permit,
    places::{Place, Places},
};
use crate::{
    cabinet::Refusal,
    config::Limit,
    players::PlayerId,
    support::{interrupt, limits::Allowance, priority::yield_to_others},
};

const SLICE: Duration = Duration::from_millis(10);
const LONGEST_WAIT: Duration = Duration::from_secs(5);

/// In steps of `nice`: work in the slow lane gets a third as much of a contested core. The quick
/// lane keeps its priority, since keys wait for it.
const SLOW_PRIORITY: i32 = 5;

/// The threads for slow work, shared fairly between players.
#[derive(Clone)]
pub struct Pool(Arc<Lanes>);

struct Lanes {
    quick: Lane,
    slow: Lane,
    places: Places,
    seconds: Allowance<PlayerId>,
}

fn busy() -> Refusal {
    Refusal::new("The solver is busy. Try again in a moment.")
}

impl Pool {
    pub fn new(seconds_per_minute: Limit) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self(Arc::new(Lanes {
            quick: Lane::new(2 * cores, cores),
            slow: Lane::new(cores.div_ceil(2), 1),
            places: Places::default(),
            seconds: Allowance::new(seconds_per_minute),
        }))
    }

    /// False while the player has used up their processor time.
    pub fn has_share(&self, player: PlayerId) -> bool {
        self.0.seconds.has_some(&player, Instant::now())
    }

    /// Dropping the future stops the work, at its next call to [`interrupt::should_stop`].
    pub async fn run<T: Send + 'static>(
        &self,
        requester: Requester,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        if !self.has_share(requester.player) {
            return Err(Refusal::new(
                "You have had your share of the solver for now. Wait a moment.",
            ));
        }
        let turn = timeout(LONGEST_WAIT, self.0.quick.turn(requester)).await;
        let turn = turn.ok().flatten().ok_or_else(busy)?;
        let abandoned = CancellationToken::new();
        let _abandon_on_drop = abandoned.clone().drop_guard();
        let job = Job {
            lanes: self.0.clone(),
            requester,
            abandoned,
            turn: Some(turn),
            slice_began: Instant::now(),
            slow_place: None,
        };
        let runtime = Handle::current();
        let (sender, done) = oneshot::channel();
        let run = move || {
            let _for_timers = runtime.enter();
            sender.send(job.run(work)).ok();
        };
        // A thread for each job, since a priority that has been lowered cannot be raised again.
        thread::Builder::new().name("pool".into()).spawn(run).map_err(|_| busy())?;
        let done = done.await;
        done.map_err(|_| Refusal::new("The solver hit a fault."))?.ok_or_else(busy)
    }
}

struct Job {
    lanes: Arc<Lanes>,
    requester: Requester,
    abandoned: CancellationToken,
    /// `None` once the job has been stopped.
    turn: Option<Permit>,
    slice_began: Instant,
    slow_place: Option<Place>,
}

impl Job {
    /// `None` if it was stopped.
    fn run<T>(self, work: impl FnOnce() -> T) -> Option<T> {
        let job = Rc::new(RefCell::new(self));
        let asked = job.clone();
        let result = interrupt::checked_by(move || asked.borrow_mut().should_stop(), work);
        job.borrow_mut().end_slice().then_some(result)
    }

    fn should_stop(&mut self) -> bool {
        if self.slice_began.elapsed() >= SLICE && self.end_slice() {
            self.turn = self.next_turn();
            self.slice_began = Instant::now();
        }
        self.turn.is_none()
    }

    /// False if the job had been stopped before.
    fn end_slice(&mut self) -> bool {
        let Some(_turn) = self.turn.take() else { return false };
        let seconds = self.slice_began.elapsed().as_secs_f64();
        self.lanes.seconds.spend(self.requester.player, seconds, self.slice_began);
        true
    }

    fn next_turn(&mut self) -> Option<Permit> {
        if self.slow_place.is_none() {
            self.slow_place = Some(self.lanes.places.take(self.requester)?);
            yield_to_others(SLOW_PRIORITY);
        }
        Handle::current().block_on(async {
            tokio::select! {
                // First, since the timer panics once the runtime is stopping.
                biased;
                () = self.abandoned.cancelled() => None,
                turn = timeout(LONGEST_WAIT, self.lanes.slow.turn(self.requester)) => turn.ok()?,
            }
        })
    }
}
