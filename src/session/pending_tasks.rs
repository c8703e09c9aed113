//! What a part of a visit has begun to wait for. The visit takes it from here, and does the waiting.

use std::sync::Arc;

use futures_util::{
    FutureExt, Stream, StreamExt,
    stream::{self, AbortHandle, BoxStream},
};
use tokio::sync::{Notify, watch};

use super::console::Console;

/// What part `P` does about something that it has waited for.
pub type Then<P> = Box<dyn FnOnce(&mut P, &mut Console) + Send>;

pub struct PendingTasks<P>(Vec<BoxStream<'static, Then<P>>>);

/// Calls its task off when it is dropped.
pub struct Subscription(AbortHandle);

impl Drop for Subscription {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// An item for each change; once the sender is gone, errors without end.
pub fn changes<T: Send + Sync>(
    receiver: watch::Receiver<T>,
) -> impl Stream<Item = Result<(), watch::error::RecvError>> {
    stream::unfold(
        receiver,
        |mut receiver| async move { Some((receiver.changed().await, receiver)) },
    )
}

/// An item each time that it is notified.
pub fn notifications(notify: Arc<Notify>) -> impl Stream<Item = ()> {
    stream::unfold(notify, |notify| async move {
        notify.notified().await;
        Some(((), notify))
    })
}

impl<P> Default for PendingTasks<P> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<P: 'static> PendingTasks<P> {
    pub fn later<T: Send + 'static>(
        &mut self,
        future: impl Future<Output = T> + Send + 'static,
        then: impl FnOnce(&mut P, &mut Console, T) + Send + 'static,
    ) {
        self.later_if_some(future.map(Some), then);
    }

    /// Like `later`, but `None` leaves the visit asleep.
    pub fn later_if_some<T: Send + 'static>(
        &mut self,
        future: impl Future<Output = Option<T>> + Send + 'static,
        then: impl FnOnce(&mut P, &mut Console, T) + Send + 'static,
    ) {
        let bind = |value| -> Then<P> { Box::new(move |part, console| then(part, console, value)) };
        let bound = future.map(|value| value.map(bind));
        self.0.push(bound.into_stream().filter_map(std::future::ready).boxed());
    }

    pub fn follow<T: Send + 'static>(
        &mut self,
        stream: impl Stream<Item = T> + Send + 'static,
        each: fn(&mut P, &mut Console, T),
    ) -> Subscription {
        let bind =
            move |value| -> Then<P> { Box::new(move |part, console| each(part, console, value)) };
        let (stream, handle) = stream::abortable(stream.map(bind));
        self.0.push(stream.boxed());
        Subscription(handle)
    }

    /// Those that have been added since the last time.
    pub fn take(&mut self) -> Vec<BoxStream<'static, Then<P>>> {
        std::mem::take(&mut self.0)
    }
}
