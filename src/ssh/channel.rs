//! A channel as a visit sees it.
//!
//! russh's `Session::data` queues without bound, and its `Channel` deadlocks when a stalled client
//! types on. `Handle::data` waits instead, so that is the only way out that is used.

use std::{sync::Arc, time::Duration};

use futures_util::{FutureExt, future::BoxFuture};
use russh::{ChannelId, server::Handle};
use tokio::{task::coop::unconstrained, time::timeout};
use tokio_util::sync::CancellationToken;

use super::cork::Cork;
use crate::session::{Gone, Outlet, Wire};

const STANDARD_ERROR: u32 = 1;

/// A connection keeps a buffer the size of its largest write, so longer frames go in pieces. This
/// much fits the buffer that an ML-KEM key exchange has left.
const PIECE: usize = 2400;

/// The way to write to one SSH channel.
pub struct ChannelWire {
    pub handle: Handle,
    pub channel: ChannelId,
    pub patience: Duration,
    /// One stalled channel holds up all of its connection's, so the connection goes whole.
    pub evict: CancellationToken,
    pub cork: Cork,
}

impl ChannelWire {
    async fn patiently<E>(&self, write: impl Future<Output = Result<(), E>>) -> Result<(), Gone> {
        let written = timeout(self.patience, write).await.inspect_err(|_| self.evict.cancel());
        written.map_err(|_| Gone)?.map_err(|_| Gone)
    }

    /// Without an exit status, `ssh` would exit with 255.
    pub async fn close(&self, status: u32) {
        let Self { handle, channel, .. } = self;
        let close = async {
            handle.exit_status_request(*channel, status).await?;
            handle.eof(*channel).await?;
            handle.close(*channel).await
        };
        self.patiently(close).await.ok();
    }
}

impl Wire for ChannelWire {
    fn send(
        self: Arc<Self>,
        stream: Outlet,
        bytes: Vec<u8>,
    ) -> BoxFuture<'static, Result<(), Gone>> {
        Box::pin(async move {
            let Self { handle, channel, .. } = &*self;
            match stream {
                Outlet::Out => self.patiently(handle.data(*channel, bytes)).await,
                Outlet::Error => {
                    self.patiently(handle.extended_data(*channel, STANDARD_ERROR, bytes)).await
                }
            }
        })
    }

    fn send_frame(self: Arc<Self>, bytes: Vec<u8>) -> BoxFuture<'static, Result<(), Gone>> {
        Box::pin(async move {
            self.cork.expect(bytes.len());
            for piece in bytes.chunks(PIECE) {
                self.patiently(self.handle.data(self.channel, piece.to_vec())).await?;
            }
            Ok(())
        })
    }

    fn try_send(&self, bytes: &[u8]) -> bool {
        if bytes.len() > PIECE {
            return false;
        }
        // tokio would otherwise refuse it whenever this task has used up its share of work.
        let sending = unconstrained(self.handle.data(self.channel, bytes.to_vec()));
        matches!(sending.now_or_never(), Some(Ok(())))
    }

    /// A `Handle` cannot send a keepalive. This request does as well: it cancels a forwarding that
    /// never existed, and every client must answer it with a refusal (RFC 4254, 4 and 7.1).
    fn ping(&self) -> BoxFuture<'static, ()> {
        let handle = self.handle.clone();
        async move { handle.cancel_forward_tcpip(String::new(), 0).await }.map(drop).boxed()
    }
}
