//! What a client has sent and its visit has not yet taken. The sender never waits: a connection
//! whose channel is not drained would freeze.

use std::{mem, sync::Mutex, time::Instant};

use ratatui::layout::Size;
use tokio::sync::Notify;

use super::{failure::Failure, key_queue::KeyQueue};
use crate::support::sync::lock;

/// What is kept until the command says what the bytes are. What does not fit is dropped.
const EARLY_BYTES: usize = 16 << 10;
const USUAL_WINDOW: Size = Size::new(80, 24);
const LARGEST_WINDOW: Size = Size::new(400, 150);

#[derive(Default)]
pub struct Inbox {
    mail: Mutex<Mail>,
    changed: Notify,
}

/// What an inbox holds.
#[derive(Default)]
pub struct Mail {
    pub bytes: Vec<u8>,
    /// Takes the place of `bytes` in a visit with a screen.
    pub keys: Option<KeyQueue>,
    pub window: Option<Size>,
    pub has_overflowed: bool,
    /// No more bytes will come.
    pub is_complete: bool,
    pub is_closed: bool,
    room: Option<usize>,
}

impl Inbox {
    fn change(&self, change: impl FnOnce(&mut Mail)) {
        change(&mut lock(&self.mail));
        self.changed.notify_one();
    }

    pub fn receive(&self, bytes: &[u8]) {
        self.change(|mail| {
            if let Some(keys) = &mut mail.keys {
                return keys.receive(bytes, Instant::now());
            }
            // In a file or a script, what came after a gap would be misread.
            let has_gap = mail.has_overflowed && mail.room.is_some();
            if !has_gap && mail.bytes.len() + bytes.len() <= mail.room.unwrap_or(EARLY_BYTES) {
                mail.bytes.extend(bytes);
            } else {
                mail.has_overflowed = true;
            }
        });
    }

    pub fn resize(&self, columns: u32, rows: u32) {
        let side = |side: u32, usual, most: u16| {
            if side == 0 { usual } else { side.min(most.into()) as u16 }
        };
        let width = side(columns, USUAL_WINDOW.width, LARGEST_WINDOW.width);
        let height = side(rows, USUAL_WINDOW.height, LARGEST_WINDOW.height);
        self.change(|mail| mail.window = Some(Size::new(width, height)));
    }

    pub fn complete(&self) {
        self.change(|mail| mail.is_complete = true);
    }

    pub fn close(&self) {
        self.change(|mail| mail.is_closed = true);
    }

    /// For a client that sends keys and clicks.
    pub fn expect_keys(&self) {
        let mut mail = lock(&self.mail);
        let early = mem::take(&mut mail.bytes);
        mail.keys.get_or_insert_default().receive(&early, Instant::now());
    }

    pub fn has_ctrl_c(&self) -> bool {
        self.with(|mail| mail.keys.as_ref().is_some_and(KeyQueue::is_interrupted))
    }

    /// For a client that sends a file or a script, and not keys.
    pub fn widen(&self, bytes: usize) {
        lock(&self.mail).room = Some(bytes);
    }

    /// Has the visit look around, as a change does.
    pub fn wake(&self) {
        self.changed.notify_one();
    }

    pub async fn changed(&self) {
        self.changed.notified().await;
    }

    pub fn with<T>(&self, read: impl FnOnce(&mut Mail) -> T) -> T {
        read(&mut lock(&self.mail))
    }

    pub async fn closed(&self) {
        while !self.with(|mail| mail.is_closed) {
            self.changed().await;
        }
    }

    /// Drops the work, and so stops it, once the client has gone.
    pub async fn unless_closed<T>(
        &self,
        work: impl Future<Output = Result<T, Failure>>,
    ) -> Result<T, Failure> {
        tokio::select! {
            biased;
            result = work => result,
            () = self.closed() => Err(Failure::Gone),
        }
    }

    /// All that the client sends; `None` if it is too much, or the client leaves first.
    pub async fn upload(&self) -> Option<Vec<u8>> {
        while !self.with(|mail| mail.is_complete || mail.is_closed || mail.has_overflowed) {
            self.changed().await;
        }
        self.with(|mail| {
            (mail.is_complete && !mail.has_overflowed).then(|| mem::take(&mut mail.bytes))
        })
    }
}
