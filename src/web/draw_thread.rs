//! The one thread on which everything for the web is drawn. It yields to every other, and rests for
//! as long as it works, so it never takes more than half a core.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    thread,
    time::Instant,
};

use tokio::sync::{mpsc, oneshot};

use super::error::WebError;
use crate::support::priority::yield_to_others;

const LOWEST_PRIORITY: i32 = 19;
/// Each stream and each turn has one job at a time, and more wait for room.
const MOST_QUEUED: usize = 64;

type Drawing = Box<dyn FnOnce() + Send>;

pub struct DrawThread(mpsc::Sender<Drawing>);

impl DrawThread {
    pub fn start() -> std::io::Result<Self> {
        let (sender, mut queue) = mpsc::channel::<Drawing>(MOST_QUEUED);
        thread::Builder::new().name("web-draw".into()).spawn(move || {
            yield_to_others(LOWEST_PRIORITY);
            while let Some(drawing) = queue.blocking_recv() {
                let began = Instant::now();
                catch_unwind(AssertUnwindSafe(drawing)).ok();
                thread::sleep(began.elapsed());
            }
        })?;
        Ok(Self(sender))
    }

    /// The work must take no lock that players need, since it can be kept waiting at any point.
    pub async fn draw<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, WebError> {
        let (sender, result) = oneshot::channel();
        let drawing = move || {
            if !sender.is_closed() {
                sender.send(work()).ok();
            }
        };
        self.0.send(Box::new(drawing)).await.map_err(|_| WebError::undrawable())?;
        result.await.map_err(|_| WebError::undrawable())
    }
}
