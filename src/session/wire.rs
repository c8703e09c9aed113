//! The way to the client.

use std::sync::Arc;

use futures_util::future::BoxFuture;

/// The way to the client.
pub trait Wire: Send + Sync {
    /// Fails if the client is gone, or has stalled for so long that it was dropped.
    fn send(
        self: Arc<Self>,
        stream: Outlet,
        bytes: Vec<u8>,
    ) -> BoxFuture<'static, Result<(), Gone>>;

    /// To standard output, for bytes that should arrive together.
    fn send_frame(self: Arc<Self>, bytes: Vec<u8>) -> BoxFuture<'static, Result<(), Gone>> {
        self.send(Outlet::Out, bytes)
    }

    /// To standard output. False if that would have to wait, or the client is gone.
    fn try_send(&self, bytes: &[u8]) -> bool;

    /// Resolves once the client has had all that was sent before, and has answered.
    fn ping(&self) -> BoxFuture<'static, ()>;
}

/// Standard output or standard error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outlet {
    Out,
    Error,
}

/// The client has left.
pub struct Gone;
