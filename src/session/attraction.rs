//! Finds the game for the lobby's attract mode, without making the visit wait.

use std::{sync::Arc, time::Duration};

use futures_util::FutureExt;

use super::{
    console::Console,
    pending_tasks::{PendingTasks, Subscription},
};
use crate::{
    cabinet::{Level, LevelId, Measure, world::Point},
    leaderboards::Ladder,
    players::Profile,
    pool::Requester,
    screens::{Attraction, News},
    server::Arcade,
    store::{MapRequest, WorldMap, Zoom, with_timeout},
};

/// A shorter record would be over before anybody had looked.
const SHORTEST_RUN: Duration = Duration::from_secs(4);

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
        return match whole_world(&arcade).await {
            Some(map) => News::WorldAttraction(level.cabinet, map.into()),
            None => News::NoAttraction(level.cabinet),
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

/// At the finest zoom at which a square of its area fits the smallest machine.
async fn whole_world(arcade: &Arcade) -> Option<WorldMap> {
    const DOTS_ACROSS: u64 = 30;
    let world = with_timeout(arcade.store.worlds()).await.ok()?.into_iter().next()?;
    let fits = |zoom: &Zoom| world.cleared().isqrt() <= DOTS_ACROSS * zoom.cells() as u64;
    let mut zooms = std::iter::successors(Some(Zoom::FINEST), |zoom| zoom.wider());
    let zoom = zooms.find(fits).unwrap_or(Zoom::WIDEST);
    let request =
        MapRequest { world: world.number, zoom, middle: Point::ORIGIN, width: 110, height: 80 };
    with_timeout(arcade.store.world_map(request)).await.ok()
}

async fn record_run(arcade: &Arcade, level: &Level, requester: Requester) -> Option<Attraction> {
    let board = level.leaderboards.first().filter(|board| board.measure != Measure::Rating)?;
    let page = with_timeout(arcade.store.scores(Ladder::records(board), 1, None)).await.ok()?;
    let best = page.rows.into_iter().next()?;
    if best.game.summary.time < SHORTEST_RUN || best.game.achievement().is_none() {
        return None;
    }
    // As a stranger, who may see nothing of an open daily.
    let (_, log) = arcade.replays.open(best.game.id, &Profile::default(), requester).await.ok()?;
    Some(Attraction { log, holder: Some(best.name) })
}
