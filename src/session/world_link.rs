//! A visit's stay in the shared world.

use std::{sync::Arc, time::Duration};

use futures_util::{Stream, stream};
use tokio::{
    sync::watch,
    time::{Instant, sleep},
};

use super::{
    console::Console,
    pending_tasks::{PendingTasks, Subscription},
};
use crate::{
    cabinet::{Level, world::WorldGame},
    screens::{News, WorldScreen},
    store::{Hands, MapRequest, Store},
    world::{Sight, Stay, WorldAnswer, WorldRequest},
};

/// In a crowd, a window shows this many changes a second at once, and the rest together.
const QUICK_SIGHTS: u32 = 30;
const REST_IN_A_CROWD: Duration = Duration::from_millis(100);
const MAP_EVERY: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct WorldLink {
    entered: Option<EnteredWorld>,
    pub tasks: PendingTasks<Self>,
}

struct EnteredWorld {
    stay: Stay,
    /// How many screens deep the world's screen is.
    depth: usize,
    _sights: Subscription,
    map: Option<(MapRequest, Subscription)>,
}

impl WorldLink {
    /// Leaves the world if its screen has closed.
    pub fn release_above(&mut self, depth: usize) {
        self.entered.take_if(|entered| entered.depth > depth);
    }

    pub async fn enter(
        &mut self,
        console: &mut Console,
        level: Level,
        game: &'static WorldGame,
    ) -> Result<(), String> {
        let stay = console.arcade.enter_world(game, console.player(), Hands::Person).await?;
        console.note_enrolled();
        let depth = console.open(WorldScreen::new(level, game, console.cx.now));
        let _sights = self.tasks.follow(changes_of(stay.sight.clone()), |link, console, ()| {
            if let Some(entered) = &link.entered {
                let sight = Arc::new(entered.stay.sight.borrow().clone());
                console.news(News::Sight(sight));
            }
        });
        self.entered = Some(EnteredWorld { stay, depth, _sights, map: None });
        Ok(())
    }

    pub fn ask(&mut self, request: WorldRequest) {
        let Some(entered) = &self.entered else { return };
        let answer = entered.stay.ask(request);
        self.tasks.later(answer, |_, console, answer| console.news(News::WorldAnswer(answer)));
    }

    /// Follows where the screen looks, and the map that it wants.
    pub fn update(&mut self, console: &Console) {
        let Some(entered) = &mut self.entered else { return };
        if let Some(gaze) = console.screens.gaze(&console.cx) {
            entered.stay.look(gaze);
        }
        let wanted = console.screens.top().wants_map();
        if wanted == entered.map.as_ref().map(|(request, _)| *request) {
            return;
        }
        entered.map = wanted.map(|request| {
            let maps = maps(console.arcade.store.clone(), entered.stay.clone(), request);
            (request, self.tasks.follow(maps, |_, console, news| console.news(news)))
        });
    }
}

fn changes_of(sight: watch::Receiver<Sight>) -> impl Stream<Item = ()> {
    stream::unfold((sight, Instant::now(), 0), |(mut sight, mut since, mut count)| async move {
        sight.changed().await.ok()?;
        if since.elapsed() > Duration::from_secs(1) {
            since = Instant::now();
            count = 0;
        }
        if count >= QUICK_SIGHTS {
            sleep(REST_IN_A_CROWD).await;
            sight.mark_unchanged();
        }
        Some(((), (sight, since, count + 1)))
    })
}

fn maps(store: Store, stay: Stay, request: MapRequest) -> impl Stream<Item = News> {
    stream::unfold((store, stay, true), move |(store, stay, is_first)| async move {
        if !is_first {
            sleep(MAP_EVERY).await;
        }
        let map = loop {
            match store.world_map(request).await {
                Ok(map) => break map,
                Err(_) => sleep(MAP_EVERY).await,
            }
        };
        let people = match stay.ask(WorldRequest::People(request.middle)).await {
            WorldAnswer::People(people) => people,
            _ => Vec::new(),
        };
        Some((News::WorldMap(map.into(), people), (store, stay, false)))
    })
}
