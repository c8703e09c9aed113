//! Saving the world, and letting go of what nobody is near.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use tokio::{
    task::spawn_blocking,
    time::{sleep, sleep_until},
};
use tokio_util::sync::CancellationToken;

use super::host::Host;
use crate::store::{Error, Lease, WorldState};

const SAVE_EVERY: Duration = Duration::from_millis(500);
/// Also how long a chunk outside every view is kept at least, and a world that nobody is in.
const SWEEP_EVERY: Duration = Duration::from_secs(5);

pub struct WorldSaver {
    pub host: Arc<Host>,
    pub lease: Lease,
    /// The number of the latest save.
    pub saves: u64,
    /// The server's.
    pub closing: CancellationToken,
}

impl WorldSaver {
    /// Ends with the host: when the world is empty, ended or another node's, or the server stops.
    pub async fn run(mut self) {
        let host = self.host.clone();
        let _close_on_any_end = host.closed.clone().drop_guard();
        let mut swept_at = Instant::now();
        loop {
            let due = *host.saved_until.borrow() + SAVE_EVERY;
            if self.closing.run_until_cancelled(sleep_until(due.into())).await.is_none() {
                break;
            }
            match self.save().await {
                Some(WorldState::Current) => {}
                Some(WorldState::Ended) => break,
                None => return,
            }
            let saved_until = *host.saved_until.borrow();
            if saved_until > swept_at + SWEEP_EVERY {
                let state = &mut *host.state();
                state.cache.sweep(swept_at, |chunk| state.audience.is_in_view(chunk));
                state.residents.sweep(swept_at);
                swept_at = saved_until;
                if state.residents.is_empty() {
                    break;
                }
            }
        }
        host.closed.cancel();
        self.save().await;
    }

    /// Tries until the store takes it, unless it is empty. `None` if it never will.
    async fn save(&mut self) -> Option<WorldState> {
        let began_at = Instant::now();
        let draft = {
            let state = &mut *self.host.state();
            state.unsaved.take(&state.cache.land, state.east)
        };
        let Host { rules, world, .. } = *self.host;
        let lease = self.lease;
        let number = self.saves.wrapping_add(1);
        let save = spawn_blocking(move || draft.finish(rules, world, lease, number));
        let save = Arc::new(save.await.ok()?);
        loop {
            match self.host.store.save_world(save.clone()).await {
                Ok(state) => {
                    if !save.is_empty() {
                        self.saves = number;
                    }
                    self.host.saved_until.send_replace(began_at);
                    return Some(state);
                }
                Err(Error::Superseded) => {
                    tracing::warn!("another node has taken the world over");
                    return None;
                }
                Err(Error::Unavailable(_)) => sleep(SAVE_EVERY).await,
                Err(error) => {
                    tracing::error!(%error, "the world's latest moves cannot be saved");
                    return None;
                }
            }
            // An empty save is not retried, so that newer moves can be saved instead.
            if save.is_empty() {
                return Some(WorldState::Current);
            }
        }
    }
}
