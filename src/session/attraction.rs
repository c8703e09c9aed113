//! Finds the game for the lobby's attract mode, without making the visit wait.

use std::sync::Arc;

use futures_util::FutureExt;

use super::{
    console::Console,
    pending_tasks::{PendingTasks, Subscription},
};
use crate::{
    cabinet::{Level, LevelId},
    leaderboards::Ladder,
    players::Profile,
    pool::Requester,
    screens::{Attraction, News},
    server::Arcade,
    store::with_timeout,
};

/// What the smallest machine holds.
const DOTS_ACROSS: u64 = 30;

#[derive(Default)]
pub struct AttractionLink {
    wanted: Option<(LevelId, Subscription)>,
    pub tasks: PendingTasks<Self>,
}

impl AttractionLink {
    /// Follows what the top screen wants.
    pub fn update(&mut self, console: &Console) {
        let wanted = console.screens.top().wants_attraction(&console.cx);
        if wanted.as_ref().map(|level| &level.id) == self.wanted.as_ref().map(|(id, _)| id) {
            return;
        }
        self.wanted = wanted.map(|level| {
            let id = level.id.clone();
            let found = find(console.arcade.clone(), level, console.requester()).into_stream();
            let show = |_: &mut Self, console: &mut Console, news: News| console.news(news);
            (id, self.tasks.follow(found, show))
        });
    }
}

async fn find(arcade: Arc<Arcade>, level: Level, requester: Requester) -> News {
    if level.world.is_some() {
        return match with_timeout(arcade.store.whole_world(DOTS_ACROSS)).await {
            Ok(Some(map)) => News::WorldAttraction(level.cabinet, map.into()),
            _ => News::NoAttraction(level.cabinet),
        };
    }
    if let Some(record) = record_run(&arcade, &level, requester).await {
        return News::Attraction(record);
    }
    match arcade.replays.demo(level.cabinet, requester).await {
        Some(log) => News::Attraction(Attraction { log, holder: None }),
        None => News::NoAttraction(level.cabinet),
    }
}

async fn record_run(arcade: &Arcade, level: &Level, requester: Requester) -> Option<Attraction> {
    let board = level.leaderboards.first()?;
    let page = with_timeout(arcade.store.scores(Ladder::records(board), 1, None)).await.ok()?;
    let best = page.rows.into_iter().next().filter(|best| best.game.is_worth_showing())?;
    // As a stranger, who may see nothing of an open daily.
    let (_, log) = arcade.replays.open(best.game.id, &Profile::default(), requester).await.ok()?;
    Some(Attraction { log, holder: Some(best.name) })
}
