//! A leaderboard that stays up to date while somebody looks at it.

use std::time::Duration;

use futures_util::{
    StreamExt,
    stream::{self, BoxStream},
};
use tokio::time::{Instant, sleep_until};

use crate::store::{Ladder, Page, PlayerId, Store};

/// A busy leaderboard is fetched no more often than this.
const REST: Duration = Duration::from_millis(500);

pub struct LiveScores {
    pub wanted: (Ladder, usize),
    pages: BoxStream<'static, Option<Page>>,
}

impl LiveScores {
    pub fn new(store: Store, wanted: (Ladder, usize), viewer: PlayerId) -> Self {
        let (ladder, rows) = wanted.clone();
        let mut changes = store.watch(&ladder.board);
        changes.mark_changed();
        let pages = stream::unfold(
            (store, ladder, changes, None),
            move |(store, ladder, mut changes, rested)| async move {
                changes.changed().await.ok();
                if let Some(rested) = rested {
                    sleep_until(rested).await;
                }
                let page = store.scores(ladder.clone(), rows, Some(viewer)).await.ok();
                Some((page, (store, ladder, changes, Some(Instant::now() + REST))))
            },
        );
        Self { wanted, pages: pages.boxed() }
    }

    /// `None` if the store is away.
    pub async fn next(&mut self) -> Option<Page> {
        self.pages.next().await.flatten()
    }
}
