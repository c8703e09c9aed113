//! What a visit waits for besides its client. Each errand is looked at only when it has news, so
//! that a keypress costs the same however many there are.

use futures_util::{
    FutureExt, Stream, StreamExt,
    stream::{self, AbortHandle, BoxStream, SelectAll},
};
use tokio::sync::watch;

use super::visit::Visit;

/// What to do about something that was waited for.
pub type Then = Box<dyn FnOnce(&mut Visit) + Send>;
pub type PendingTasks = SelectAll<BoxStream<'static, Then>>;

/// Calls its errand off when it is dropped.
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

impl Visit {
    pub fn later<T: Send + 'static>(
        &mut self,
        future: impl Future<Output = T> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let bind = |value| Box::new(move |visit: &mut Self| then(visit, value)) as Then;
        self.pending_tasks.push(future.map(bind).into_stream().boxed());
    }

    pub fn follow<T: Send + 'static>(
        &mut self,
        stream: impl Stream<Item = T> + Send + 'static,
        each: fn(&mut Self, T),
    ) -> Subscription {
        let bind = move |value| Box::new(move |visit: &mut Self| each(visit, value)) as Then;
        let (stream, handle) = stream::abortable(stream.map(bind));
        self.pending_tasks.push(stream.boxed());
        Subscription(handle)
    }
}
