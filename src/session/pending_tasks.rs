//! What a part of a visit waits for. Each task is looked at only when it has news, so that a
//! keypress costs the same however many there are.

use futures_util::{
    FutureExt, Stream, StreamExt,
    stream::{self, AbortHandle, BoxStream, SelectAll},
};
use tokio::sync::watch;

use super::console::Console;

/// What part `P` does about something that it has waited for.
pub type Then<P> = Box<dyn FnOnce(&mut P, &mut Console) + Send>;

pub struct PendingTasks<P>(SelectAll<BoxStream<'static, Then<P>>>);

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

impl<P> Default for PendingTasks<P> {
    fn default() -> Self {
        Self(SelectAll::new())
    }
}

impl<P: 'static> PendingTasks<P> {
    pub fn later<T: Send + 'static>(
        &mut self,
        future: impl Future<Output = T> + Send + 'static,
        then: impl FnOnce(&mut P, &mut Console, T) + Send + 'static,
    ) {
        let bind = |value| -> Then<P> { Box::new(move |part, console| then(part, console, value)) };
        self.0.push(future.map(bind).into_stream().boxed());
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

    /// `None` at once if nothing is pending. Can be cancelled.
    pub async fn next(&mut self) -> Option<Then<P>> {
        if self.0.is_empty() { None } else { self.0.next().await }
    }
}
