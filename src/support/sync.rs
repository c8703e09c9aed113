//! Small helpers for locking and waiting.

use std::{
    future::poll_fn,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::AcqRel},
    },
    task::{Context, Poll, Wake, Waker},
};

use futures_util::task::AtomicWaker;

/// A panic ends one visit. It must not leave a lock that ends all the others.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Notes that a future has been woken, and wakes its task.
struct WakeFlag {
    is_woken: AtomicBool,
    task: AtomicWaker,
}

impl Wake for WakeFlag {
    fn wake(self: Arc<Self>) {
        self.is_woken.swap(true, AcqRel);
        self.task.wake();
    }
}

/// Gives a future a waker of its own, so that it is not polled whenever its task is.
/// `FuturesUnordered` would do that too, with twice the memory and three cache misses for one.
pub fn seldom<T>(future: impl Future<Output = T>) -> impl Future<Output = T> {
    let mut future = Box::pin(future);
    let flag = Arc::new(WakeFlag { is_woken: AtomicBool::new(true), task: AtomicWaker::new() });
    poll_fn(move |context| {
        flag.task.register(context.waker());
        if !flag.is_woken.swap(false, AcqRel) {
            return Poll::Pending;
        }
        let waker = Waker::from(flag.clone());
        future.as_mut().poll(&mut Context::from_waker(&waker))
    })
}

/// With no future, waits for ever: for a branch of `select!` that may be absent.
pub async fn or_never<T>(future: Option<impl Future<Output = T>>) -> T {
    match future {
        Some(future) => future.await,
        None => std::future::pending().await,
    }
}
