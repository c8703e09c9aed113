//! A leaderboard that stays up to date while somebody looks at it.

use std::time::Duration;

use futures_util::{Stream, stream};
use tokio::time::{Instant, sleep, sleep_until};

use super::visit::Visit;
use crate::{
    leaderboards::{Ladder, Page},
    players::PlayerId,
    store::Store,
};

/// A busy leaderboard is fetched no more often than this; with thousands of viewers, so rarely that
/// together they fetch about 200 pages a second.
const REST: Duration = Duration::from_millis(500);
const REST_PER_VIEWER: Duration = Duration::from_millis(5);
const RETRY_WITHIN: Duration = Duration::from_secs(10);

fn pages(store: Store, ladder: Ladder, rows: usize, viewer: PlayerId) -> impl Stream<Item = Page> {
    let changes = store.watch(&ladder.board);
    stream::unfold(
        (store, ladder, changes, None),
        move |(store, ladder, mut changes, fetched_at)| async move {
            if let Some(fetched_at) = fetched_at {
                changes.changed().await.ok();
                // Each at a moment of their own, or one result would wake them all at once.
                let spread = REST_PER_VIEWER * *changes.borrow() as u32;
                let own_turn = Instant::now() + spread.mul_f64(rand::random());
                sleep_until(own_turn.max(fetched_at + REST.max(spread / 2))).await;
                changes.mark_unchanged();
            }
            let page = loop {
                match store.scores(ladder.clone(), rows, Some(viewer)).await {
                    Ok(page) => break page,
                    Err(_) => sleep(RETRY_WITHIN.mul_f64(rand::random_range(0.5..1.0))).await,
                }
            };
            Some((page, (store, ladder, changes, Some(Instant::now()))))
        },
    )
}

impl Visit {
    pub fn follow_scores(&mut self) {
        let wanted = self.screens.top().wants_scores(&self.cx);
        if wanted.as_ref() != self.scores.as_ref().map(|(followed, _)| followed) {
            self.scores = wanted.map(|(ladder, rows)| {
                let pages = pages(
                    self.arcade.store.clone(),
                    ladder.clone(),
                    rows,
                    self.cx.visitor.player.id,
                );
                ((ladder, rows), self.follow(pages, Self::show_scores))
            });
        }
    }

    /// A player who has just finished should not wait their turn to see where it put them.
    pub fn refetch_scores(&mut self) {
        self.scores = None;
    }

    fn show_scores(&mut self, page: Page) {
        if self.cx.scores.as_ref() != Some(&page) {
            self.cx.scores = Some(page);
            self.redraw();
        }
    }
}
