//! Small helpers for locking and waiting.

use std::sync::{Mutex, MutexGuard, PoisonError};

use futures_util::{StreamExt, stream::FuturesUnordered};

/// A panic ends one visit. It must not leave a lock that ends all the others.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Gives a future a waker of its own, so that it is not polled whenever its task is.
pub fn seldom<T>(future: impl Future<Output = T>) -> impl Future<Output = T> {
    let mut alone = FuturesUnordered::from_iter([future]);
    async move { or_never(alone.next().await.map(std::future::ready)).await }
}

/// With no future, waits for ever: for a branch of `select!` that may be absent.
pub async fn or_never<T>(future: Option<impl Future<Output = T>>) -> T {
    match future {
        Some(future) => future.await,
        None => std::future::pending().await,
    }
}
