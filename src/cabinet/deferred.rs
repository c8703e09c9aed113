//! Something that a view has worked out on the pool, such as a review.

use std::sync::{Arc, OnceLock};

use super::rules::Work;
use crate::support::interrupt;

/// Copies of a view share it.
#[derive(Clone)]
pub struct Deferred<T> {
    /// `None` until it is asked for.
    slot: Option<Arc<OnceLock<T>>>,
}

impl<T> Default for Deferred<T> {
    fn default() -> Self {
        Self { slot: None }
    }
}

impl<T: Send + Sync + 'static> Deferred<T> {
    /// The work that makes it from a copy of the game, unless that is done or under way.
    pub fn work<G, M>(&mut self, game: &G, make: fn(&G) -> T) -> Option<Work<M>>
    where
        G: Clone + Send + 'static,
    {
        if self.slot.is_some() {
            return None;
        }
        let slot = self.slot.insert(Arc::default()).clone();
        let game = game.clone();
        Some(Box::new(move || {
            let made = make(&game);
            if !interrupt::should_stop() {
                slot.get_or_init(|| made);
            }
            Ok(None)
        }))
    }

    /// `None` until it has been worked out.
    pub fn get(&self) -> Option<&T> {
        self.slot.as_ref()?.get()
    }

    /// Whether the pool still has the work. It drops work that it refuses or stops.
    pub fn is_working(&self) -> bool {
        self.slot.as_ref().is_some_and(|slot| slot.get().is_none() && Arc::strong_count(slot) > 1)
    }

    /// Lets work that was dropped be asked for again.
    pub fn forget_failure(&mut self) {
        if self.get().is_none() && !self.is_working() {
            self.slot = None;
        }
    }
}
