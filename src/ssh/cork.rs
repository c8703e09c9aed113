//! Joins the pieces of a frame into one write to the socket. That saves system calls, and a terminal
//! is not shown half a frame.

use std::{
    io,
    pin::Pin,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    task::{Context, Poll, ready},
    time::Duration,
};

use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    time::{Sleep, sleep},
};

/// The rest of a frame may be waiting for the client, which in turn waits for its beginning.
const LONGEST_HOLD: Duration = Duration::from_millis(5);
const MOST_HELD: usize = 32 << 10;

/// How many bytes of a frame are still to be written.
#[derive(Clone, Default)]
pub struct Cork(Arc<AtomicUsize>);

impl Cork {
    pub fn expect(&self, bytes: usize) {
        self.0.store(bytes, Relaxed);
    }

    fn left(&self) -> usize {
        self.0.load(Relaxed)
    }

    /// Counts a write, and says whether more is to come.
    fn count(&self, bytes: usize) -> bool {
        let less = |left: usize| (left > 0).then(|| left.saturating_sub(bytes));
        self.0.fetch_update(Relaxed, Relaxed, less).is_ok_and(|left| left > bytes)
    }
}

pub struct Corked<S> {
    socket: S,
    cork: Cork,
    held: Option<HeldBytes>,
}

struct HeldBytes {
    bytes: Vec<u8>,
    /// `None` once they are due to be written.
    deadline: Option<Pin<Box<Sleep>>>,
}

impl<S: AsyncWrite + Unpin> Corked<S> {
    pub fn new(socket: S, cork: Cork) -> Self {
        Self { socket, cork, held: None }
    }

    fn poll_write_due(&mut self, context: &mut Context) -> Poll<io::Result<()>> {
        while let Some(HeldBytes { bytes, deadline: None }) = &mut self.held {
            let count = ready!(Pin::new(&mut self.socket).poll_write(context, bytes))?;
            if count == 0 {
                return Poll::Ready(Err(io::ErrorKind::WriteZero.into()));
            }
            bytes.drain(..count);
            self.held.take_if(|held| held.bytes.is_empty());
        }
        Poll::Ready(Ok(()))
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> AsyncRead for Corked<S> {
    /// russh is always reading while it waits, so this is where the deadline is kept.
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        if let Some(held) = &mut self.held {
            held.deadline.take_if(|deadline| deadline.as_mut().poll(context).is_ready());
            // If the socket is full, it wakes this task when it has room.
            let _ = self.poll_write_due(context)?;
        }
        Pin::new(&mut self.socket).poll_read(context, buffer)
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Corked<S> {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        ready!(self.poll_write_due(context))?;
        let has_more = self.cork.count(bytes.len());
        if bytes.is_empty() || !has_more && self.held.is_none() {
            return Pin::new(&mut self.socket).poll_write(context, bytes);
        }
        // With room to spare for the later packets' headers.
        let room = (2 * bytes.len() + self.cork.left()).min(MOST_HELD);
        let first = || HeldBytes {
            bytes: Vec::with_capacity(room),
            deadline: Some(Box::pin(sleep(LONGEST_HOLD))),
        };
        let held = self.held.get_or_insert_with(first);
        held.bytes.extend(bytes);
        if !has_more || held.bytes.len() >= MOST_HELD {
            held.deadline = None;
        }
        Poll::Ready(Ok(bytes.len()))
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        ready!(self.poll_write_due(context))?;
        Pin::new(&mut self.socket).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        if let Some(held) = &mut self.held {
            held.deadline = None;
        }
        ready!(self.poll_write_due(context))?;
        Pin::new(&mut self.socket).poll_shutdown(context)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, duplex};

    use super::*;

    async fn write(socket: &mut Corked<DuplexStream>, bytes: &[u8]) {
        socket.write_all(bytes).await.unwrap();
        socket.flush().await.unwrap();
    }

    fn received(client: &mut DuplexStream) -> Vec<u8> {
        let mut bytes = Vec::new();
        client.read_buf(&mut bytes).now_or_never();
        bytes
    }

    #[tokio::test]
    async fn a_frame_arrives_only_whole_and_other_writes_at_once() {
        let (near, mut client) = duplex(64);
        let cork = Cork::default();
        let mut socket = Corked::new(near, cork.clone());
        cork.expect(6);
        for (piece, arrived) in [("ab", ""), ("cd", ""), ("ef", "abcdef"), ("g", "g")] {
            write(&mut socket, piece.as_bytes()).await;
            assert_eq!(received(&mut client), arrived.as_bytes());
        }
    }

    #[tokio::test]
    async fn the_start_of_a_frame_goes_out_if_the_rest_never_comes_even_through_a_narrow_socket() {
        let (near, mut client) = duplex(2);
        let cork = Cork::default();
        let mut socket = Corked::new(near, cork.clone());
        cork.expect(100);
        write(&mut socket, b"abcde").await;
        let mut start = [0; 5];
        tokio::select! {
            _ = socket.read_u8() => panic!("the client has sent nothing"),
            _ = client.read_exact(&mut start) => assert_eq!(&start, b"abcde"),
        }
    }
}
