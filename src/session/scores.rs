//! A leaderboard that stays up to date while somebody looks at it.

use std::time::Duration;

use futures_util::{Stream, stream};
use tokio::time::{Instant, sleep, sleep_until};

use super::{
    console::Console,
    pending_tasks::{PendingTasks, Subscription},
};
use crate::{
    leaderboards::{Ladder, Page},
    players::PlayerId,
    store::Store,
};

/// A busy leaderboard is fetched no more often than this; with thousands of viewers on all the
/// leaderboards, so rarely that together they fetch about 200 pages a second.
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

#[derive(Default)]
pub struct ScoreFollower {
    /// The leaderboard on show, and how many rows of it.
    followed: Option<((Ladder, usize), Subscription)>,
    pub tasks: PendingTasks<Self>,
}

impl ScoreFollower {
    /// Follows what the top screen wants.
    pub fn update(&mut self, console: &Console) {
        let wanted = console.screens.top().wants_scores(&console.cx);
        if wanted.as_ref() == self.followed.as_ref().map(|(followed, _)| followed) {
            return;
        }
        self.followed = wanted.map(|(ladder, rows)| {
            let pages =
                pages(console.arcade.store.clone(), ladder.clone(), rows, console.player().id);
            ((ladder, rows), self.tasks.follow(pages, |_, console, page| show(console, page)))
        });
    }

    /// A player who has just finished should not wait their turn to see where it put them.
    pub fn refetch(&mut self) {
        self.followed = None;
    }
}

fn show(console: &mut Console, page: Page) {
    if console.cx.scores.as_deref() != Some(&page) {
        console.cx.scores = Some(page.into());
        console.redraw();
    }
}
