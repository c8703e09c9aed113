//! A leaderboard that stays up to date while somebody looks at it.

use std::time::Duration;

use futures_util::{Stream, StreamExt, stream};
use tokio::{
    sync::watch,
    time::{Instant, sleep, sleep_until, timeout},
};

use super::{
    console::Console,
    pending_tasks::{PendingTasks, Subscription},
};
use crate::{
    leaderboards::{Ladder, Page},
    players::PlayerId,
    store::Store,
    support::alarm::random_wait,
};

/// A busy leaderboard is fetched no more often than this; with thousands of viewers on all the
/// leaderboards, so rarely that together they fetch about 200 pages a second.
const REST: Duration = Duration::from_millis(500);
const REST_PER_VIEWER: Duration = Duration::from_millis(5);
const FIRST_PAGE_WITHIN: Duration = Duration::from_millis(50);
const RETRY_WITHIN: Duration = Duration::from_secs(10);

/// A ladder, and how many rows of it.
type LadderTop = (Ladder, usize);

fn pages(console: &Console, (ladder, rows): LadderTop) -> impl Stream<Item = Page> + use<> {
    let store = console.arcade.store.clone();
    let changes = store.watch(&ladder.board);
    let viewer = console.player().id;
    let reader = PageReader { store, ladder, rows, viewer, changes, fetched_at: None };
    stream::unfold(Box::new(reader), |mut reader| async move {
        if let Some(fetched_at) = reader.fetched_at {
            reader.until_due(fetched_at).await;
        }
        // Boxed, since a viewer spends nearly all the time between two fetches.
        let page = Box::pin(reader.fetch()).await;
        Some((page, reader))
    })
}

struct PageReader {
    store: Store,
    ladder: Ladder,
    rows: usize,
    viewer: PlayerId,
    /// With how many are following any leaderboard.
    changes: watch::Receiver<usize>,
    fetched_at: Option<Instant>,
}

impl PageReader {
    async fn until_due(&mut self, fetched_at: Instant) {
        self.changes.changed().await.ok();
        let spread = REST_PER_VIEWER * *self.changes.borrow() as u32;
        let own_turn = Instant::now() + random_wait(spread);
        sleep_until(own_turn.max(fetched_at + REST.max(spread / 2))).await;
        self.changes.mark_unchanged();
    }

    async fn fetch(&mut self) -> Page {
        loop {
            if let Ok(page) =
                self.store.scores(self.ladder.clone(), self.rows, Some(self.viewer)).await
            {
                self.fetched_at = Some(Instant::now());
                return page;
            }
            sleep(RETRY_WITHIN.mul_f64(rand::random_range(0.5..1.0))).await;
        }
    }
}

#[derive(Default)]
pub struct ScoreFollower {
    followed: Option<(LadderTop, Subscription)>,
    pub tasks: PendingTasks<Self>,
}

impl ScoreFollower {
    /// Waits a moment for the first screen's leaderboard, so that its picture is drawn only once.
    pub async fn begin(&mut self, console: &mut Console) {
        let Some(wanted) = console.screens.top().wants_scores(&console.cx) else { return };
        let mut pages = Box::pin(pages(console, wanted.clone()));
        if let Ok(Some(page)) = timeout(FIRST_PAGE_WITHIN, pages.next()).await {
            show(console, page);
        }
        self.follow(wanted, pages);
    }

    /// Follows what the top screen wants.
    pub fn update(&mut self, console: &Console) {
        let wanted = console.screens.top().wants_scores(&console.cx);
        if wanted.as_ref() == self.followed.as_ref().map(|(followed, _)| followed) {
            return;
        }
        self.followed = None;
        if let Some(wanted) = wanted {
            self.follow(wanted.clone(), pages(console, wanted));
        }
    }

    fn follow(&mut self, wanted: LadderTop, pages: impl Stream<Item = Page> + Send + 'static) {
        let subscription = self.tasks.follow(pages, |_, console, page| show(console, page));
        self.followed = Some((wanted, subscription));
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
