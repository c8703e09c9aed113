//! Keys go first. Frames that no key has asked for wait in a queue on each worker, and between two
//! of them the worker reads its sockets and does all that is waiting.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use tokio::{
    sync::{Notify, oneshot},
    task::yield_now,
};

use crate::support::sync::lock;

/// For each such time that the first frame has waited, one more is called with it. So a worker
/// that has no time to spare still keeps games moving.
const ONE_MORE_AFTER: Duration = Duration::from_millis(10);

thread_local! {
    /// Its task is on the thread's first runtime, which a worker keeps for good.
    static OF_THIS_THREAD: Arc<FrameQueue> = FrameQueue::start();
}

#[derive(Default)]
pub struct FrameQueue {
    /// `None` while a frame may be drawn at once.
    waiting: Mutex<Option<VecDeque<WaitingFrame>>>,
    has_begun: Notify,
}

struct WaitingFrame {
    since: Instant,
    call: oneshot::Sender<()>,
}

impl FrameQueue {
    /// Gives what to wait for, unless the frame may be drawn at once. Nobody waits for a frame that
    /// has been called, so a visit that is busy holds up no other.
    pub fn join() -> Option<oneshot::Receiver<()>> {
        OF_THIS_THREAD.with(|queue| queue.add())
    }

    fn start() -> Arc<Self> {
        let queue = Arc::<Self>::default();
        tokio::spawn(queue.clone().run());
        queue
    }

    fn add(&self) -> Option<oneshot::Receiver<()>> {
        let mut waiting = lock(&self.waiting);
        let Some(frames) = &mut *waiting else {
            *waiting = Some(VecDeque::new());
            self.has_begun.notify_one();
            return None;
        };
        let (call, called) = oneshot::channel();
        frames.push_back(WaitingFrame { since: Instant::now(), call });
        Some(called)
    }

    async fn run(self: Arc<Self>) {
        loop {
            self.has_begun.notified().await;
            // tokio comes back from this only after its other tasks and its sockets.
            yield_now().await;
            while self.call_next() {
                yield_now().await;
            }
        }
    }

    /// False if nobody was waiting.
    fn call_next(&self) -> bool {
        let mut waiting = lock(&self.waiting);
        waiting.take_if(|frames| frames.is_empty());
        let Some(frames) = &mut *waiting else { return false };
        let waited = frames.front().map_or(Duration::ZERO, |first| first.since.elapsed());
        let count = 1 + waited.div_duration_f64(ONE_MORE_AFTER) as usize;
        for frame in frames.drain(..count.min(frames.len())) {
            frame.call.send(()).ok();
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn frames_are_called_in_order_and_one_that_nobody_draws_holds_up_none() {
        assert!(FrameQueue::join().is_none());
        let mut unheeded = FrameQueue::join().unwrap();
        drop(FrameQueue::join().unwrap());
        let last = FrameQueue::join().unwrap();
        assert!(unheeded.try_recv().is_err());
        last.await.unwrap();
        assert!(unheeded.try_recv().is_ok());
    }

    #[tokio::test]
    async fn all_other_work_is_done_before_the_next_frame() {
        assert!(FrameQueue::join().is_none());
        let next = FrameQueue::join().unwrap();
        let key = tokio::spawn(async { tokio::spawn(async {}).await.unwrap() });
        next.await.unwrap();
        assert!(key.is_finished());
    }
}
