//! Where solvers and other slow work run: a few threads, and never an async worker.
//!
//! Work begins in the quick lane. What outlasts one slice moves to the slow lane, which has half
//! the cores and goes round a slice at a time, so that long searches delay only each other. Work that
//! nobody has asked for goes round in a third lane, on cores that would otherwise be idle.

mod job;
mod lane;
mod lanes;
mod places;
mod requester;
#[cfg(test)]
mod tests;
mod threads;

use std::{sync::Arc, time::Instant};

use futures_util::FutureExt;
pub use lane::Lane;
pub use requester::Requester;
use tokio::{runtime::Handle, sync::oneshot, time::timeout};
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};

use self::{
    job::{FirstLane, Job},
    lanes::{LONGEST_WAIT, Lanes},
    threads::Threads,
};
use crate::{cabinet::Refusal, config::Limit, players::PlayerId};

/// The threads for slow work, shared fairly between players.
#[derive(Clone)]
pub struct Pool(Arc<Lanes>);

fn busy() -> Refusal {
    Refusal::new("The solver is busy. Try again in a moment.")
}

fn fault() -> Refusal {
    Refusal::new("The solver hit a fault.")
}

impl Pool {
    /// Jobs will wait on the runtime in which this is called, which should not be a worker's.
    pub fn new(seconds_per_minute: Limit) -> Self {
        Self(Arc::new(Lanes::new(seconds_per_minute)))
    }

    /// False while the player has used up their processor time.
    pub fn has_share(&self, player: PlayerId) -> bool {
        self.0.seconds.has_some(&player, Instant::now())
    }

    /// Dropping the future stops the work, at its next call to `interrupt::should_stop`.
    pub async fn run<T: Send + 'static>(
        &self,
        requester: Requester,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        self.check_share(requester)?;
        if let Some(Some(turn)) = self.0.quick.turn(requester).now_or_never() {
            return self.carry_out(requester, FirstLane::Quick(turn), work).await;
        }
        let pool = self.clone();
        let run = async move {
            let turn = timeout(LONGEST_WAIT, pool.0.quick.turn(requester)).await;
            let turn = turn.ok().flatten().ok_or_else(busy)?;
            pool.carry_out(requester, FirstLane::Quick(turn), work).await
        };
        // The caller and its worker may be busy when the turn comes, and would sit on it.
        AbortOnDropHandle::new(self.0.runtime.spawn(run)).await.map_err(|_| fault())?
    }

    /// Like `run`, for long work that nobody has asked for. A busy server refuses it first.
    pub async fn run_in_spare_time<T: Send + 'static>(
        &self,
        requester: Requester,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        self.check_share(requester)?;
        let place = self.0.spare.places.take(requester).ok_or_else(busy)?;
        self.carry_out(requester, FirstLane::Spare(place), work).await
    }

    fn check_share(&self, requester: Requester) -> Result<(), Refusal> {
        if self.has_share(requester.player) {
            return Ok(());
        }
        Err(Refusal::new("You have had your share of the solver for now. Wait a moment."))
    }

    async fn carry_out<T: Send + 'static>(
        &self,
        requester: Requester,
        first_lane: FirstLane,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let abandoned = CancellationToken::new();
        let _abandon_on_drop = abandoned.clone().drop_guard();
        let lanes = self.0.clone();
        let runtime = Handle::current();
        let (sender, done) = oneshot::channel();
        let start = match first_lane {
            FirstLane::Quick(_) => Threads::run,
            FirstLane::Spare(_) => Threads::run_on_new,
        };
        let run = move || {
            let _for_timers = runtime.enter();
            let job = Job::begin(lanes, requester, abandoned, first_lane);
            sender.send(job.run(work)).ok();
        };
        start(&self.0.threads, Box::new(run)).map_err(|_| busy())?;
        done.await.map_err(|_| fault())?.ok_or_else(busy)
    }
}
