//! Keys go first. Frames that no key has asked for are drawn one at a time on each thread, and
//! between two of them the thread reads its sockets and does all that is waiting.

use std::sync::Arc;

use tokio::{
    sync::{Notify, Semaphore, SemaphorePermit},
    task::yield_now,
};

thread_local! {
    static OF_THIS_THREAD: Arc<FrameTurns> = FrameTurns::start();
}

pub struct FrameTurns {
    next: Semaphore,
    taken: Notify,
}

impl FrameTurns {
    pub fn of_this_thread() -> Arc<Self> {
        OF_THIS_THREAD.with(Arc::clone)
    }

    fn start() -> Arc<Self> {
        let turns = Arc::new(Self { next: Semaphore::new(1), taken: Notify::new() });
        tokio::spawn(turns.clone().hand_out());
        turns
    }

    async fn hand_out(self: Arc<Self>) {
        loop {
            self.taken.notified().await;
            // tokio comes back here only after its other tasks and its sockets.
            yield_now().await;
            self.next.add_permits(1);
        }
    }

    /// False if the frame has to wait.
    pub fn try_take(&self) -> bool {
        let Ok(turn) = self.next.try_acquire() else { return false };
        self.use_up(turn);
        true
    }

    /// First come, first served.
    pub async fn take(&self) {
        if let Ok(turn) = self.next.acquire().await {
            self.use_up(turn);
        }
    }

    fn use_up(&self, turn: SemaphorePermit) {
        turn.forget();
        self.taken.notify_one();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use futures_util::future::join_all;

    use super::*;

    #[tokio::test]
    async fn work_that_comes_during_a_burst_of_frames_waits_for_only_one() {
        let order = Arc::new(Mutex::new(String::new()));
        let frame = |number| {
            let order = order.clone();
            tokio::spawn(async move {
                FrameTurns::of_this_thread().take().await;
                order.lock().unwrap().push('f');
                if number == 1 {
                    tokio::spawn(async move { order.lock().unwrap().push('k') });
                }
            })
        };
        join_all((0..5).map(frame)).await;
        assert_eq!(*order.lock().unwrap(), "ffkfff");
    }
}
