//! Where the solver runs: a few threads, and never an async worker.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::{sync::Semaphore, task::spawn_blocking, time::timeout};

use crate::{config::Limit, games::Refusal, limits::Allowance, store::PlayerId};

const LONGEST_WAIT: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Pool {
    threads: Arc<Semaphore>,
    seconds: Arc<Allowance<PlayerId>>,
}

impl Pool {
    pub fn new(seconds_per_minute: Limit) -> Self {
        // Twice the cores, so that a few long searches do not hold up everybody's first click.
        let threads = 2 * std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            threads: Arc::new(Semaphore::new(threads)),
            seconds: Arc::new(Allowance::new(seconds_per_minute)),
        }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        player: PlayerId,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        if !self.seconds.has_some(&player, Instant::now()) {
            return Err(Refusal::new(
                "You have had your share of the solver for now. Wait a moment.",
            ));
        }
        let Ok(Ok(thread)) = timeout(LONGEST_WAIT, self.threads.clone().acquire_owned()).await
        else {
            return Err(Refusal::new("The solver is busy. Try again in a moment."));
        };
        let seconds = self.seconds.clone();
        let timed = move || {
            let (started, _thread) = (Instant::now(), thread);
            let result = work();
            seconds.spend(player, started.elapsed().as_secs_f64(), started);
            result
        };
        spawn_blocking(timed).await.map_err(|_| Refusal::new("The solver hit a fault."))
    }
}
